package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// describe names the first of some tuples, and counts the rest.
func (p *pass) describe(tuples []*spec.Tuple) string {
	parts := make([]string, len(p.op.Symbols))
	for i, symbol := range p.op.Symbols {
		parts[i] = symbol + "=" + tuples[0].Types[i].Short()
	}
	text := "(" + strings.Join(parts, ", ") + ")"
	switch {
	case len(parts) == 0:
		return "the operator"
	case len(tuples) > 1:
		return fmt.Sprintf("%s and %s", text, phrase.Count(len(tuples)-1, "more tuple"))
	}
	return text
}

func missingType(p *pass, row *spec.Row) {
	for _, binding := range row.Bindings {
		if binding.Type == "" && binding.Set == nil {
			p.reportRow(row, "gives no value for %s", binding.Symbol)
		}
	}
}

func undeclaredType(p *pass, row *spec.Row) {
	for _, binding := range row.Undeclared {
		p.reportRow(row, "sets %s, which is not among the operator's <types>%s",
			binding.Symbol, phrase.Hint(binding.Symbol, p.op.Symbols))
	}
}

func duplicateTuple(p *pass) {
	seen := map[string][]*spec.Tuple{}
	for _, row := range p.op.Rows {
		var repeated []*spec.Tuple
		var earlier *spec.Row
		for _, tuple := range row.Tuples {
			key := tuple.String()
			i := slices.IndexFunc(seen[key], func(other *spec.Tuple) bool { return p.overlap(other, tuple) })
			if i < 0 {
				seen[key] = append(seen[key], tuple)
				continue
			}
			repeated = append(repeated, tuple)
			earlier = cmp.Or(earlier, seen[key][i].Row)
		}
		if repeated != nil && len(row.Undeclared) == 0 {
			p.reportRow(row, "repeats %s; see row %q on line %d", p.describe(repeated), earlier.Mode, earlier.Pos.Line)
		}
	}
}

// overlap reports whether an alternative of one of two equal tuples makes an alternative of the other needless.
func (p *pass) overlap(a, b *spec.Tuple) bool {
	isNeedless := func(one, other *spec.Tuple) bool {
		return slices.ContainsFunc(offers.Of(one), func(offer spec.Offer) bool {
			// One tuple under two profiles is fine, even if an extension of the one brings the other along.
			rivals := slices.DeleteFunc(offers.Of(other), func(rival spec.Offer) bool {
				return len(offer.Requires.Profiles) > 0 && !rival.Covers(offer)
			})
			return len(offers.Uncovered(p.spec, []spec.Offer{offer}, rivals)) == 0
		})
	}
	return isNeedless(a, b) || isNeedless(b, a)
}

// duplicateMode lets a label repeat under another requirement, as upstream's do, since tables show the two together.
// A row that repeats the types too is left to duplicateTuple.
func duplicateMode(p *pass) {
	type heading struct{ mode, requires string }
	first := map[heading]*spec.Row{}
	sameTypes := func(a, b *spec.Tuple) bool { return slices.Equal(a.Types, b.Types) }
	for _, row := range p.op.Rows {
		key := heading{row.Mode, row.Requires.String()}
		if earlier := first[key]; earlier == nil {
			first[key] = row
		} else if !slices.EqualFunc(earlier.Tuples, row.Tuples, sameTypes) {
			p.reportRow(row, "has the same label and requirement as the row on line %d", earlier.Pos.Line)
		}
	}
}

func accumulatorType(p *pass, row *spec.Row) {
	for _, slot := range p.op.Slots {
		enum := slot.Argument.Enum
		if enum == nil {
			continue
		}
		seen := map[spec.Type]bool{}
		for _, value := range enum.Values {
			seen[value.Type()] = true
			seen[spec.Type(strings.ToLower(value.Name)+"_t")] = true // int32_t, in old revisions
		}
		for _, tuple := range row.Tuples {
			if t := tuple.Types[slot.Symbol]; t.IsData() && !seen[t] {
				seen[t] = true
				p.reportRow(row, "gives %s the type %s, which no value of %s names",
					p.op.Symbols[slot.Symbol], t, enum.Name)
			}
		}
	}
}
