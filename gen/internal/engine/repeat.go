package engine

import (
	"regexp"
	"strings"
)

// These are sprig's functions, but that they refuse before they allocate: one wrong argument would fill the memory.

func repeat(count int, text string) (string, error) {
	if text != "" && count > maxValue/len(text) {
		return "", errLongText
	}
	return strings.Repeat(text, count), nil
}

func replace(old, with, text string) (string, error) {
	if with != "" && strings.Count(text, old) > maxValue/len(with) {
		return "", errLongText
	}
	return strings.ReplaceAll(text, old, with), nil
}

func regexReplaceAll(pattern, text, with string) (string, error) {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return "", err
	}
	if most := maxValue / max(len(with), 1); len(text) >= most && len(re.FindAllStringIndex(text, most+1)) > most {
		return "", errLongText
	}
	return re.ReplaceAllString(text, with), nil
}

// joinWith returns join, given the function that makes a text of each member of a list.
func joinWith(toStrings func(any) []string) func(string, any) (string, error) {
	return func(separator string, list any) (string, error) {
		texts := toStrings(list)
		if len(separator)*len(texts) > maxValue {
			return "", errLongText
		}
		return strings.Join(texts, separator), nil
	}
}

func indent(spaces int, text string) (string, error) {
	pad, err := repeat(spaces, " ")
	if err != nil {
		return "", err
	}
	text, err = replace("\n", "\n"+pad, text)
	return pad + text, err
}

func nindent(spaces int, text string) (string, error) {
	text, err := indent(spaces, text)
	return "\n" + text, err
}

// until counts from 0 towards end, which may be negative.
func until(end int) ([]int, error) {
	if end > maxItems || end < -maxItems {
		return nil, errLongList
	}
	numbers, step := []int{}, 1
	if end < 0 {
		step = -1
	}
	for i := 0; i != end; i += step {
		numbers = append(numbers, i)
	}
	return numbers, nil
}
