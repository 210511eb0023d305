// Package text spells TOSA's names, and quotes users' words, for each language that we write.
package text

import (
	"strings"
	"unicode"
)

// splitWords splits a name at punctuation and where a capital follows a small letter. Digits never split a word, so
// CONV2D and FP8E4M3 stay whole.
func splitWords(name string) []string {
	var words []string
	for field := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(field), 0
		for i := 1; i < len(runes); i++ {
			opensWord := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || opensWord) {
				words = append(words, string(runes[start:i]))
				start = i
			}
		}
		words = append(words, string(runes[start:]))
	}
	return words
}

// Snake returns avg_pool2d for AVG_POOL2D or AvgPool2D.
func Snake(name string) string { return strings.ToLower(strings.Join(splitWords(name), "_")) }

// Pascal returns AvgPool2D for AVG_POOL2D, FP8E4M3 for fp8e4m3, Int16 for INT16 and FFT2D for FFT2D.
func Pascal(name string) string {
	var out strings.Builder
	for _, word := range splitWords(name) {
		out.WriteString(capitalize(word))
	}
	return out.String()
}

// Camel returns avgPool2D for AVG_POOL2D, and fp8e4m3 for FP8E4M3.
func Camel(name string) string {
	words := splitWords(name)
	if len(words) == 0 {
		return ""
	}
	first := strings.ToLower(words[0])
	if letters, rest := splitAtDigit(first); len(letters) > 1 && !isAbbreviation(letters) {
		first = letters + strings.ToUpper(rest)
	}
	return first + Pascal(strings.Join(words[1:], "_"))
}

// capitalize writes an abbreviation, and all that follows a digit, in capitals.
func capitalize(word string) string {
	letters, rest := splitAtDigit(strings.ToLower(word))
	switch {
	case isAbbreviation(letters):
		return strings.ToUpper(word)
	case letters == "nan":
		return "NaN" + strings.ToUpper(rest)
	case strings.HasPrefix(letters, "mx"): // microscaling
		return "MX" + capitalize(word[len("mx"):])
	}
	runes := []rune(letters)
	return string(unicode.ToUpper(runes[0])) + string(runes[1:]) + strings.ToUpper(rest)
}

func splitAtDigit(word string) (letters, rest string) {
	if i := strings.IndexFunc(word, unicode.IsDigit); i >= 0 {
		return word[:i], word[i:]
	}
	return word, ""
}

// isAbbreviation takes a few letters with no vowel, such as fp, bf, fft and clz, for one.
func isAbbreviation(letters string) bool {
	return len(letters) <= 4 && !strings.ContainsAny(letters, "aeiouy")
}
