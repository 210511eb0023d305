package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// The functions in this file make expressions, and compute at once what needs no operation.

var always, never = &rules.Expr{Kind: rules.KindAnd}, &rules.Expr{Kind: rules.KindOr}

func number(n int64) *rules.Expr { return &rules.Expr{Kind: rules.KindNumber, Number: n} }

func variable(name string, value *rules.Expr) *rules.Expr {
	if value.IsLiteral() {
		return value
	}
	defined := &rules.Variable{Name: name, Value: value}
	return &rules.Expr{Kind: rules.KindVariable, Name: name, Variable: defined, Terms: value.Terms}
}

// over returns a sum, a product, "all" or "any" over nested loops.
func over(kind rules.Kind, loops []*rules.Loop, body *rules.Expr) *rules.Expr {
	if body == always && kind == rules.KindAll {
		return always
	}
	for _, loop := range slices.Backward(loops) {
		body = node(kind, body)
		body.Loop = loop
		body.CountTerms()
	}
	return body
}

func arithmetic(kind rules.Kind, a, b *rules.Expr) *rules.Expr {
	if a.IsLiteral() && b.IsLiteral() {
		if result := rules.Calculate(kind, a.Number, b.Number); rules.IsNumber(result) {
			return number(result)
		}
	}
	return node(kind, a, b)
}

// known returns the first of some numbers that is not Unknown.
func known(choices ...*rules.Expr) *rules.Expr {
	if len(choices) == 1 {
		return choices[0]
	}
	return node(rules.KindKnown, choices[0], known(choices[1:]...))
}

func comparison(kind rules.Kind, a, b *rules.Expr) *rules.Expr {
	switch {
	case !a.IsLiteral() || !b.IsLiteral():
		return node(kind, a, b)
	case rules.Compare(kind, a.Number, b.Number):
		return always
	}
	return never
}

func and(operands ...*rules.Expr) *rules.Expr { return connect(always, never, operands) }

func or(operands ...*rules.Expr) *rules.Expr { return connect(never, always, operands) }

// longestFlattened keeps a long chain, which grows by one operand at a time, from being copied at every step.
const longestFlattened = 64

// connect joins predicates with the kind of neutral. That operand changes nothing, and decisive gives the result.
func connect(neutral, decisive *rules.Expr, operands []*rules.Expr) *rules.Expr {
	var kept []*rules.Expr
	for _, operand := range operands {
		switch {
		case operand == decisive:
			return decisive
		case operand.Kind == neutral.Kind && len(operand.Operands) < longestFlattened && operand.Let == "":
			kept = append(kept, operand.Operands...)
		default:
			kept = append(kept, operand)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return node(neutral.Kind, kept...)
}

func fails(predicate *rules.Expr) *rules.Expr {
	switch predicate {
	case always:
		return never
	case never:
		return always
	}
	return node(rules.KindFails, predicate)
}

func meets(choice []spec.Offer) *rules.Expr {
	if len(choice) == 0 {
		return never
	}
	return &rules.Expr{Kind: rules.KindMeets, Offers: choice}
}

// predicate is a statement in both of its readings, since "may hold" and "may fail" are not each other's negation.
type predicate struct{ mayHold, mayFail *rules.Expr }

var surelyTrue, surelyFalse = predicate{always, never}, predicate{never, always}

func relation(kind rules.Kind, a, b *rules.Expr) predicate {
	return predicate{comparison(kind, a, b), comparison(kind.Opposite(), a, b)}
}

func isSet(flag *rules.Expr) predicate { return relation(rules.KindNotEqual, flag, number(0)) }

func (p predicate) not() predicate { return predicate{p.mayFail, p.mayHold} }

func (p predicate) and(other predicate) predicate {
	return predicate{and(p.mayHold, other.mayHold), or(p.mayFail, other.mayFail)}
}

func (p predicate) or(other predicate) predicate { return p.not().and(other.not()).not() }

func (p predicate) inAll(loops []*rules.Loop) predicate {
	if p == surelyTrue {
		return p
	}
	return predicate{over(rules.KindAll, loops, p.mayHold), over(rules.KindAny, loops, p.mayFail)}
}

func (p predicate) choose(a, b *rules.Expr) *rules.Expr {
	switch p {
	case surelyTrue:
		return a
	case surelyFalse:
		return b
	}
	return node(rules.KindChoose, p.mayHold, p.mayFail, a, b)
}

func node(kind rules.Kind, operands ...*rules.Expr) *rules.Expr {
	return rules.NewExpr(kind, operands...)
}
