package cases

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// Line returns the question that a probe program reads, in any language. Its words are
//
//	"check" TARGET OPERATOR COUNT VALUE…
//
// where each VALUE is
//
//	FORM CONSTANT NAME COUNT DIMENSION… COUNT NUMBER… COUNT REAL… COUNT VALUE…
//
// FORM is the number of a rules.Form, CONSTANT is 0 or 1, NAME is the type, the enum or "-", and a REAL is the bits of
// a float64 as a signed number. A value that has numbers or reals, and is no shape or enum, is a constant.
func (c Case) Line() string {
	var line strings.Builder
	fmt.Fprint(&line, "check ", c.Target, " ", c.Operator.Spec.Name)
	writeValues(&line, c.Args)
	return line.String()
}

func writeValues(line *strings.Builder, list []rules.Value) {
	fmt.Fprint(line, " ", len(list))
	for _, v := range list {
		name, constant := cmp.Or(string(v.Type), "-"), 0
		if v.Enum != nil {
			name = v.Enum.Name
		}
		if v.Constant {
			constant = 1
		}
		fmt.Fprint(line, " ", v.Form, " ", constant, " ", name)
		var reals []int64
		for _, r := range v.Reals {
			reals = append(reals, int64(math.Float64bits(r)))
		}
		for _, numbers := range [][]int64{v.Dimensions, v.Numbers, reals} {
			fmt.Fprint(line, " ", len(numbers))
			for _, n := range numbers {
				fmt.Fprint(line, " ", n)
			}
		}
		writeValues(line, v.Members)
	}
}

// Answer returns the line that a probe must print for some violations: "ok", or for each one
//
//	OPERATOR ARGUMENT: RULE: MESSAGE (VERSION;PROFILES;EXTENSIONS)…
//
// with " | " between them. The parentheses are its needs, each with its names in the order of the file, joined by "|".
func Answer(s *spec.Spec, violations []check.Violation) string {
	var texts []string
	for _, v := range violations {
		text := v.String()
		for _, need := range v.Needs {
			var profiles, extensions []string
			for _, p := range s.Profiles {
				if slices.Contains(need.Requires.Profiles, p.Name) {
					profiles = append(profiles, p.Name)
				}
			}
			for _, e := range s.Extensions {
				if slices.Contains(need.Requires.Extensions, e.Name) {
					extensions = append(extensions, e.Name)
				}
			}
			text += fmt.Sprintf(" (%s;%s;%s)", need.Version, strings.Join(profiles, "|"), strings.Join(extensions, "|"))
		}
		texts = append(texts, text)
	}
	return cmp.Or(strings.Join(texts, " | "), "ok")
}

// SmallestLine asks for the smallest targets of the case's operation. It is [Case.Line] with "smallest" for "check".
func (c Case) SmallestLine() string { return "smallest" + strings.TrimPrefix(c.Line(), "check") }

// SmallestAnswer returns the line that answers it: the targets with " " between them, or "none".
func SmallestAnswer(targets []*spec.Target) string {
	var names []string
	for _, target := range targets {
		names = append(names, target.String())
	}
	return cmp.Or(strings.Join(names, " "), "none")
}
