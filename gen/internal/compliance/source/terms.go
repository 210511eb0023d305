package source

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// term is what a function knows of an expression, and of all others that are the same.
type term struct {
	free        []*rules.Loop // the loops around it whose indices it reads
	loopDepth   int           // of the loops within it
	readsOutput bool
	size        int // its terms, of which a variable is one
	uses        int
	local       string  // while it has one
	words       string  // for that local, if its use says more than its expression
	depth       int     // of the loops around that local
	name        nameKey // of that local
}

// termKey tells terms apart. A term of several operands is found one operand at a time.
type termKey struct {
	kind     rules.Kind
	number   int64
	name     string
	variable *rules.Variable
	loop     *rules.Loop
	offers   *spec.Offer
	// For a term with operands: the term without its last, and that operand.
	without, operand *term
}

// terms finds the expressions of one function that are the same.
type terms struct {
	op        *rules.Operator
	withLoops *[]*rules.Expr // those that have loops of their own, and read no other
	byExpr    map[*rules.Expr]*term
	byKey     map[termKey]*term
}

func newTerms(op *rules.Operator) terms {
	return terms{op, new([]*rules.Expr), map[*rules.Expr]*term{}, map[termKey]*term{}}
}

func (ts terms) of(e *rules.Expr) *term {
	if t := ts.byExpr[e]; t != nil {
		return t
	}
	key := termKey{kind: e.Kind, number: e.Number, variable: e.Variable, loop: e.Loop}
	switch e.Kind {
	case rules.KindMaximum, rules.KindIsOfEnum:
		key.name = e.Name
	case rules.KindMeets:
		key.offers, key.number = &e.Offers[0], int64(len(e.Offers))
	}
	t := ts.intern(key)
	for _, operand := range e.Operands {
		t = ts.intern(termKey{without: t, operand: ts.of(operand)})
	}
	ts.describe(t, e)
	if e.Loop != nil && len(t.free) == 0 {
		if i := slices.IndexFunc(*ts.withLoops, func(other *rules.Expr) bool { return Same(e, other) }); i >= 0 {
			t = ts.of((*ts.withLoops)[i])
		} else {
			*ts.withLoops = append(*ts.withLoops, e)
		}
	}
	ts.byExpr[e] = t
	return t
}

func (ts terms) intern(key termKey) *term {
	if ts.byKey[key] == nil {
		ts.byKey[key] = &term{}
	}
	return ts.byKey[key]
}

func (ts terms) describe(t *term, e *rules.Expr) {
	t.free, t.loopDepth, t.size = nil, 0, 1
	add := func(part *term, bound *rules.Loop) {
		for _, loop := range part.free {
			if loop != bound && !slices.Contains(t.free, loop) {
				t.free = append(t.free, loop)
			}
		}
		t.size += part.size
		t.loopDepth, t.readsOutput = max(t.loopDepth, part.loopDepth), t.readsOutput || part.readsOutput
	}
	for _, operand := range e.Operands {
		add(ts.of(operand), e.Loop)
	}
	switch {
	case e.Kind == rules.KindArgument:
		t.readsOutput = ts.op.Arguments[e.Number].Category == spec.Output
	case e.Kind == rules.KindIndex:
		t.free = []*rules.Loop{e.Loop}
	case e.Loop != nil:
		t.loopDepth++
		add(ts.of(e.Loop.Count), nil)
	}
}

// count notes one use of an expression. If the expression becomes a local, its parts count only at its first use.
func (ts terms) count(e *rules.Expr) {
	t := ts.of(e)
	if t.uses++; t.uses > 1 && (e.Let != "" || isWorthSharing(e, t)) {
		return
	}
	if m, ok := MappingOf(e); ok {
		ts.count(m.Key)
		return
	}
	if number := unknownTested(e); number != nil {
		ts.count(number)
		return
	}
	if e.Kind == rules.KindVariable {
		ts.count(e.Variable.Value)
	}
	if e.Loop != nil && e.Kind != rules.KindIndex {
		ts.count(e.Loop.Count)
	}
	for _, operand := range ts.operandsOf(e) {
		ts.count(operand)
	}
}

// operandsOf returns an expression's operands. Of an "and" or an "or" it drops those that stand twice, and it puts the
// two halves of a test for the unknown together again.
func (ts terms) operandsOf(e *rules.Expr) []*rules.Expr {
	if !compliance.IsConnective(e) {
		return e.Operands
	}
	var operands []*rules.Expr
	isKept := map[*term]bool{}
	for rest := e.Operands; len(rest) > 0; {
		next, taken := rest[0], 1
		if e.Kind == rules.KindAnd && len(rest) > 1 {
			if pair := rules.NewExpr(rules.KindAnd, rest[:2]...); unknownTested(pair) != nil {
				next, taken = pair, 2
			}
		}
		if t := ts.of(next); !isKept[t] {
			operands, isKept[t] = append(operands, next), true
		}
		rest = rest[taken:]
	}
	return operands
}

// isWorthSharing reports whether an expression that is used twice reads better, or runs faster, as a local.
func isWorthSharing(e *rules.Expr, t *term) bool {
	switch e.Kind {
	case rules.KindVariable, rules.KindNamedSize, rules.KindMember, rules.KindKnown, rules.KindChoose, rules.KindRepeat,
		rules.KindLeastSign:
		return true
	case rules.KindDimension:
		return (t.uses > 2 || t.size >= 8) && !e.Operands[1].IsLiteral()
	case rules.KindFails:
		return false
	}
	if isPredicate(e) {
		// A local is computed even where a guard would have skipped it, which nested loops make too costly.
		return unknownTested(e) == nil && t.size >= 12 && t.loopDepth <= 1
	}
	return t.size >= 8 || t.loopDepth > 0 || (t.uses > 2 && e.CanFault() && len(e.Operands) == 2)
}

// unknownTested returns x if a predicate is "x == 0 && x != 0", which only an unknown number may be; or else nil.
func unknownTested(e *rules.Expr) *rules.Expr {
	x := e.Operands
	if e.Kind == rules.KindAnd && len(x) == 2 && AreOpposites(x[0], x[1]) && isKnownLiteral(x[0].Operands[1]) {
		return x[0].Operands[0]
	}
	// A named size is positive.
	if e.Kind == rules.KindEqual && x[0].Kind == rules.KindNamedSize && isZero(x[1]) {
		return x[0]
	}
	return nil
}

func isKnownLiteral(e *rules.Expr) bool { return e.IsLiteral() && rules.IsNumber(e.Number) }

func isZero(e *rules.Expr) bool { return e.Kind == rules.KindNumber && e.Number == 0 }
