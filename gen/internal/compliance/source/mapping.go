package source

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Mapping is a chain of choices that compare one number with literals, and give literals. Its value is unknown if the
// key is no number.
type Mapping struct {
	Key          *rules.Expr
	Keys, Values []*rules.Expr // no key stands twice
	Otherwise    *rules.Expr
}

// MappingOf returns the mapping that an expression is, if it is one with at least two keys.
func MappingOf(e *rules.Expr) (Mapping, bool) {
	var m Mapping
	for ; e.Kind == rules.KindChoose; e = e.Operands[3] {
		yes, no, value := e.Operands[0], e.Operands[1], e.Operands[2]
		if yes.Kind != rules.KindEqual || !AreOpposites(yes, no) {
			return m, false
		}
		if m.Key == nil {
			m.Key = yes.Operands[0]
		}
		key := yes.Operands[1]
		if !Same(m.Key, yes.Operands[0]) || !key.IsLiteral() || !rules.IsNumber(key.Number) || !value.IsLiteral() {
			return m, false
		}
		if !slices.ContainsFunc(m.Keys, func(earlier *rules.Expr) bool { return earlier.Number == key.Number }) {
			m.Keys, m.Values = append(m.Keys, key), append(m.Values, value)
		}
	}
	m.Otherwise = e
	// If every choice were the same, an unknown key would give it too.
	differs := func(value *rules.Expr) bool { return value.Number != e.Number }
	return m, len(m.Keys) >= 2 && e.IsLiteral() && slices.ContainsFunc(m.Values, differs)
}

// AreOpposites reports whether two predicates are a comparison and its opposite, of the same numbers.
func AreOpposites(a, b *rules.Expr) bool {
	return a.IsComparison() && b.Kind == a.Kind.Opposite() && slices.EqualFunc(a.Operands, b.Operands, Same)
}

// Same reports whether two expressions are equal, but for the names of their loops and parts.
func Same(a, b *rules.Expr) bool { return sameWithin(a, b, nil, nil) }

// sameWithin is Same within the loops that are open around each expression. Loops at the same depth count as equal.
func sameWithin(a, b *rules.Expr, openInA, openInB []*rules.Loop) bool {
	isNamed := a.Kind == rules.KindMaximum || a.Kind == rules.KindIsOfEnum
	switch {
	case a == b && openInA == nil:
		return true
	case a.Kind != b.Kind, a.Number != b.Number, a.Variable != b.Variable, isNamed && a.Name != b.Name:
		return false
	case a.Kind == rules.KindMeets:
		return a == b
	case a.Kind == rules.KindIndex && slices.Contains(openInA, a.Loop):
		return slices.Contains(openInB, b.Loop) && a.Loop.DepthIn(openInA) == b.Loop.DepthIn(openInB)
	case a.Kind == rules.KindIndex:
		return a.Loop == b.Loop && !slices.Contains(openInB, b.Loop)
	case a.Loop != nil:
		if !sameWithin(a.Loop.Count, b.Loop.Count, openInA, openInB) {
			return false
		}
		openInA, openInB = append(slices.Clip(openInA), a.Loop), append(slices.Clip(openInB), b.Loop)
	}
	areSame := func(x, y *rules.Expr) bool { return sameWithin(x, y, openInA, openInB) }
	return slices.EqualFunc(a.Operands, b.Operands, areSame)
}
