package diff

import (
	"cmp"
	"slices"
)

// A proposition is a simplified condition: a disjunction of clauses, sorted and without repeats. With no clause it is
// false.
type proposition []clause

// A clause is a part of a condition that is no disjunction.
type clause struct {
	connective connective
	text       string // of an atom
	operands   []proposition
}

type connective uint8

const (
	tautology connective = iota
	atom                 // an expression whose value is not known
	negation
	conjunction
)

func constant(holds bool) proposition {
	if holds {
		return proposition{{connective: tautology}}
	}
	return nil
}

func unknown(text string) proposition { return proposition{{connective: atom, text: text}} }

func (c clause) compare(other clause) int {
	if order := cmp.Or(cmp.Compare(c.connective, other.connective), cmp.Compare(c.text, other.text)); order != 0 {
		return order
	}
	return slices.CompareFunc(c.operands, other.operands, proposition.compare)
}

func (c clause) equals(other clause) bool { return c.compare(other) == 0 }

func (p proposition) compare(other proposition) int {
	return slices.CompareFunc(p, other, clause.compare)
}

func (p proposition) isFalse() bool { return len(p) == 0 }

func (p proposition) isTrue() bool { return len(p) == 1 && p[0].connective == tautology }

func (p proposition) or(other proposition) proposition {
	if p.isTrue() || other.isTrue() {
		return constant(true)
	}
	clauses := slices.Concat(p, other)
	slices.SortFunc(clauses, clause.compare)
	return slices.CompactFunc(clauses, clause.equals)
}

func (p proposition) and(other proposition) proposition {
	switch {
	case p.isFalse() || other.isTrue():
		return p
	case other.isFalse() || p.isTrue():
		return other
	}
	return proposition{{connective: conjunction, operands: []proposition{p, other}}}
}

func (p proposition) not() proposition {
	if p.isFalse() || p.isTrue() {
		return constant(p.isFalse())
	}
	return proposition{{connective: negation, operands: []proposition{p}}}
}
