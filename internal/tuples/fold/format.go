package fold

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Printer writes products. It knows a specification's block-scaled types, so that it can write all of a family as
// bs32_fp8ue8m0_*.
type Printer struct{ families map[string][]spec.Type }

// NewPrinter returns a printer for products of these specifications' types.
func NewPrinter(specs ...*spec.Spec) Printer {
	p := Printer{map[string][]spec.Type{}}
	for _, s := range specs {
		for _, t := range s.Types() {
			if name := family(t); name != "" && !slices.Contains(p.families[name], t) {
				p.families[name] = append(p.families[name], t)
			}
		}
	}
	return p
}

func family(t spec.Type) string {
	if value := t.BlockValue(); value != "" {
		return strings.TrimSuffix(string(t), string(value)) + "*"
	}
	return ""
}

// Format returns "input=output={fp16 fp32} weight=i8 input_zp=elem(input)". Columns of one type stand together.
func (p Printer) Format(columns []string, product Product) string {
	names, values := make([]string, len(product)), make([]string, len(product))
	standsAt := make([]int, len(product)) // the first column of each one's group
	isBlockScaled := func(t spec.Type) bool { return family(t) != "" }
	for i, cell := range product {
		standsAt[i] = i
		switch {
		case cell.Types == nil && !cell.Element:
			standsAt[i] = standsAt[cell.Follows]
		case cell.Types == nil:
			values[i] = "elem(" + columns[cell.Follows] + ")"
			followed := product[cell.Follows].Types
			if followed != nil && !slices.ContainsFunc(followed, isBlockScaled) {
				standsAt[i] = standsAt[cell.Follows]
			}
		default:
			values[i] = p.set(cell.Types)
			if len(cell.Types) == 1 {
				standsAt[i] = standsAt[slices.Index(values, values[i])]
			}
		}
		names[standsAt[i]] += columns[i] + "="
	}
	var parts []string
	for i, name := range names {
		if name != "" {
			parts = append(parts, name+values[i])
		}
	}
	if parts == nil {
		return "(no types)"
	}
	return strings.Join(parts, " ")
}

func (p Printer) set(types []spec.Type) string {
	var words []string
	for _, t := range types {
		word, members := t.Short(), p.families[family(t)]
		if len(members) > 1 && !slices.ContainsFunc(members, func(member spec.Type) bool { return !slices.Contains(types, member) }) {
			word = family(t)
		} else if t == "" {
			word = "?"
		}
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if len(words) == 1 {
		return words[0]
	}
	return "{" + strings.Join(words, " ") + "}"
}
