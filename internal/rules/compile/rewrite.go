package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// rewriter makes copies of expressions with some of their parts replaced. What holds no such part is not copied.
type rewriter struct {
	replace func(*rules.Expr) *rules.Expr // returns nil for an expression that stays
	done    map[*rules.Expr]*rules.Expr   // expressions share their parts, which are rewritten once
	loops   map[*rules.Loop]*rules.Loop
	// keepsNames is set if the copies mean what the originals did, so that they can be called the same.
	keepsNames bool
}

func newRewriter(replace func(*rules.Expr) *rules.Expr) *rewriter {
	return &rewriter{replace: replace, done: map[*rules.Expr]*rules.Expr{}, loops: map[*rules.Loop]*rules.Loop{}}
}

// atRound returns a rewriter that puts a number in place of a loop's index.
func atRound(loop *rules.Loop, index *rules.Expr) *rewriter {
	return newRewriter(func(e *rules.Expr) *rules.Expr {
		if e.Kind == rules.KindIndex && e.Loop == loop {
			return index
		}
		return nil
	})
}

func (r *rewriter) expr(e *rules.Expr) *rules.Expr {
	if e == nil {
		return nil
	}
	if r.done[e] == nil {
		r.done[e] = r.rewrite(e)
	}
	return r.done[e]
}

func (r *rewriter) rewrite(e *rules.Expr) *rules.Expr {
	if replacement := r.replace(e); replacement != nil {
		return replacement
	}
	loop := e.Loop
	if e.Kind == rules.KindIndex && r.loops[loop] != nil {
		loop = r.loops[loop]
	} else if e.Kind != rules.KindIndex && loop != nil {
		loop = r.loop(loop)
	}
	operands := make([]*rules.Expr, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i] = r.expr(operand)
	}
	if loop == e.Loop && slices.Equal(operands, e.Operands) {
		return e
	}
	changed := *e
	changed.Operands, changed.Loop = operands, loop
	changed.CountTerms()
	if !r.keepsNames && e.Kind != rules.KindIndex {
		changed.Name = ""
	}
	return &changed
}

// loop returns a new loop if its count changes. The indices that are rewritten afterwards are that one's.
func (r *rewriter) loop(loop *rules.Loop) *rules.Loop {
	if r.loops[loop] == nil {
		r.loops[loop] = loop
		if count := r.expr(loop.Count); count != loop.Count {
			r.loops[loop] = &rules.Loop{Name: loop.Name, Count: count}
		}
	}
	return r.loops[loop]
}

func (r *rewriter) allLoops(loops []*rules.Loop) []*rules.Loop {
	var rewritten []*rules.Loop
	for _, loop := range loops {
		rewritten = append(rewritten, r.loop(loop))
	}
	return rewritten
}

func (r *rewriter) message(parts []rules.Part) []rules.Part {
	rewritten := slices.Clone(parts)
	for i, part := range parts {
		rewritten[i].Expr = r.expr(part.Expr)
	}
	return rewritten
}

// withNewLoops returns a copy of a list that has loops of its own, so that it can be gone through inside itself.
func withNewLoops(list term) term {
	r := newRewriter(func(*rules.Expr) *rules.Expr { return nil })
	r.keepsNames = true
	return r.termWithNewLoops(list)
}

func (r *rewriter) termWithNewLoops(t term) term {
	t.expr, t.predicate = r.expr(t.expr), predicate{r.expr(t.predicate.mayHold), r.expr(t.predicate.mayFail)}
	t.items = slices.Clone(t.items)
	for i, item := range t.items {
		for _, loop := range item.loops {
			if r.loops[loop] == nil {
				r.loops[loop] = &rules.Loop{Name: loop.Name, Count: r.expr(loop.Count)}
			}
		}
		t.items[i] = binding{r.allLoops(item.loops), r.termWithNewLoops(item.term)}
	}
	return t
}
