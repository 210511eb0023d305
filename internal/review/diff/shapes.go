package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

var shapeWord = regexp.MustCompile(`\w+|\S`)

// shapes takes names in shapes for variables. If every old shape fits the new ones, whatever was legal still is.
func (s subject) shapes(old []*spec.Argument, after *spec.Operator) {
	var before, now, changed []string
	pos, reordered := s.pos, false
	for _, arg := range old {
		other := after.Argument(arg.Name)
		// A change of rank is already reported, and a shape that one side does not give says nothing.
		if form(arg) != form(other) || arg.Shape == "" || other.Shape == "" {
			continue
		}
		a, b := shapeWord.FindAllString(arg.Shape, -1), shapeWord.FindAllString(other.Shape, -1)
		if !slices.Equal(a, b) {
			changed, pos = append(changed, fmt.Sprintf("%s from %s to %s", arg.Name, arg.Shape, other.Shape)), other.Pos
		}
		reordered = reordered || isReordered(strings.Split(strings.Join(a, ""), ","), strings.Split(strings.Join(b, ""), ","))
		before, now = append(before, arg.Shape), append(now, other.Shape)
	}
	if changed == nil {
		return
	}
	class := Breaking
	if stillFit := !reordered && instanceOf(now, before); stillFit && instanceOf(before, now) {
		class = Editorial
	} else if stillFit {
		class = Additive
	}
	s.at(pos).add(class, "shape-changed", "the shape changed: %s", strings.Join(changed, "; "))
}

// isReordered reports whether a name has moved to another place in a list, which is no mere renaming.
func isReordered(before, now []string) bool {
	bare := func(name string) string { return strings.Trim(name, "[]") }
	for i, name := range before {
		same := func(other string) bool { return bare(other) == bare(name) }
		if isName(bare(name)) && slices.ContainsFunc(now, same) && (i >= len(now) || !same(now[i])) {
			return true
		}
	}
	return false
}

// instanceOf reports whether giving the general shapes' names values can make them the particular ones.
func instanceOf(general, particular []string) bool {
	values := map[string]string{}
	var fits func(pattern, value string) bool
	fits = func(pattern, value string) bool {
		pattern, value = strings.Join(strings.Fields(pattern), ""), strings.Join(strings.Fields(value), "")
		if isName(pattern) {
			if _, ok := values[pattern]; !ok {
				values[pattern] = value
			}
			return values[pattern] == value
		}
		if strings.Contains(pattern+value, ",") || strings.HasPrefix(pattern, "[") {
			inner := func(list string) []string { return strings.Split(strings.Trim(list, "[]"), ",") }
			return !isName(value) && slices.EqualFunc(inner(pattern), inner(value), fits)
		}
		a, b := shapeWord.FindAllString(pattern, -1), shapeWord.FindAllString(value, -1)
		return slices.EqualFunc(a, b, func(a, b string) bool { return a == b && values[a] == "" || isName(a) && fits(a, b) })
	}
	return slices.EqualFunc(general, particular, fits)
}

func isName(text string) bool {
	return shapeWord.FindString(text) == text && text >= "A" && text[0] != '[' && text[0] != ']'
}
