package rules

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// The functions in this file make expressions, and compute at once what needs no operation.

var always, never = &Expr{Kind: KindAnd}, &Expr{Kind: KindOr}

func node(kind Kind, operands ...*Expr) *Expr {
	e := &Expr{Kind: kind, Operands: operands}
	for _, operand := range operands {
		e.size = min(e.size+operand.size+1, maxNodes+1)
	}
	return e
}

func number(n int64) *Expr { return &Expr{Kind: KindNumber, Number: n} }

func (e *Expr) named(name string) *Expr {
	renamed := *e
	renamed.Name = name
	return &renamed
}

func (e *Expr) isLiteral() bool { return e.Kind == KindNumber || e.Kind == KindType }

func variable(name string, value *Expr) *Expr {
	if value.isLiteral() {
		return value
	}
	return &Expr{Kind: KindVariable, Name: name, Variable: &Variable{name, value}, size: value.size}
}

func (l *Loop) index() *Expr { return &Expr{Kind: KindIndex, Name: l.Name, Loop: l} }

// over returns a sum, a product, "all" or "any" over nested loops.
func over(kind Kind, loops []*Loop, body *Expr) *Expr {
	if body == always && kind == KindAll {
		return always
	}
	for _, loop := range slices.Backward(loops) {
		body = node(kind, body)
		body.Loop = loop
	}
	return body
}

func arithmetic(kind Kind, a, b *Expr) *Expr {
	if a.isLiteral() && b.isLiteral() {
		if result := calculate(kind, a.Number, b.Number); isNumber(result) {
			return number(result)
		}
	}
	return node(kind, a, b)
}

// known returns the first of some numbers that is not Unknown.
func known(choices ...*Expr) *Expr {
	if len(choices) == 1 {
		return choices[0]
	}
	return node(KindKnown, choices[0], known(choices[1:]...))
}

func comparison(kind Kind, a, b *Expr) *Expr {
	switch {
	case !a.isLiteral() || !b.isLiteral():
		return node(kind, a, b)
	case compare(kind, a.Number, b.Number):
		return always
	}
	return never
}

func and(operands ...*Expr) *Expr { return connect(always, never, operands) }

func or(operands ...*Expr) *Expr { return connect(never, always, operands) }

// longestFlattened keeps a long chain, which grows by one operand at a time, from being copied at every step.
const longestFlattened = 64

// connect joins truths with the kind of neutral. That operand changes nothing, and decisive settles the whole.
func connect(neutral, decisive *Expr, operands []*Expr) *Expr {
	var kept []*Expr
	for _, operand := range operands {
		switch {
		case operand == decisive:
			return decisive
		case operand.Kind == neutral.Kind && len(operand.Operands) < longestFlattened:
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

func fails(truth *Expr) *Expr {
	switch truth {
	case always:
		return never
	case never:
		return always
	}
	return node(KindFails, truth)
}

func meets(choice []spec.Offer) *Expr {
	if len(choice) == 0 {
		return never
	}
	return &Expr{Kind: KindMeets, Offers: choice}
}

// truth is a statement in both of its readings, since "may hold" and "may fail" are not each other's negation.
type truth struct{ mayHold, mayFail *Expr }

var surelyTrue, surelyFalse = truth{always, never}, truth{never, always}

var opposites = map[Kind]Kind{
	KindEqual: KindNotEqual, KindNotEqual: KindEqual,
	KindLess: KindGreaterOrEqual, KindGreaterOrEqual: KindLess,
	KindGreater: KindLessOrEqual, KindLessOrEqual: KindGreater,
}

func relation(kind Kind, a, b *Expr) truth {
	return truth{comparison(kind, a, b), comparison(opposites[kind], a, b)}
}

func isSet(flag *Expr) truth { return relation(KindNotEqual, flag, number(0)) }

func (t truth) not() truth { return truth{t.mayFail, t.mayHold} }

func (t truth) and(other truth) truth {
	return truth{and(t.mayHold, other.mayHold), or(t.mayFail, other.mayFail)}
}

func (t truth) or(other truth) truth { return t.not().and(other.not()).not() }

func (t truth) inAll(loops []*Loop) truth {
	if t == surelyTrue {
		return t
	}
	return truth{over(KindAll, loops, t.mayHold), over(KindAny, loops, t.mayFail)}
}

func (t truth) choose(a, b *Expr) *Expr {
	switch t {
	case surelyTrue:
		return a
	case surelyFalse:
		return b
	}
	return node(KindChoose, t.mayHold, t.mayFail, a, b)
}
