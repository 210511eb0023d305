package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// lowerOutput adds the formulas that the XML gives an output. Its checks are those of any argument.
func (l *lowering) lowerOutput(output *rules.Argument) {
	switch output.Kind {
	case spec.KindTensor:
		l.inferType(output, output.Expr(), nil, output.Slot)
		l.inferShape(output)
	case spec.KindTensorList:
		l.inferMembers(output)
	}
}

func (l *lowering) infer(loops []*rules.Loop, subject, value *rules.Expr) {
	l.formulas = append(l.formulas, &rules.Formula{Loops: loops, Subject: subject, Value: value})
}

// inferType gives a tensor its fixed type, or that of an input which has its symbolic type.
func (l *lowering) inferType(output *rules.Argument, tensor *rules.Expr, loops []*rules.Loop, slot int) {
	subject := node(rules.KindTypeOf, tensor)
	if fixed := l.typeLiteral(output.FixedType()); fixed != nil {
		l.infer(loops, subject, fixed)
	}
	if slot < 0 {
		return
	}
	slots := l.op.Spec.Slots
	i := slices.IndexFunc(slots, func(s spec.Slot) bool {
		return s.Symbol == slots[slot].Symbol && s.Argument.Category != spec.Output
	})
	if i >= 0 {
		l.infer(loops, subject, l.typeOf(l.argument(slots[i].Argument), slots[i].Scale))
	}
}

func (l *lowering) inferShape(output *rules.Argument) {
	own := dimensionsOf(output.Expr())
	if output.Dimensions != nil {
		l.infer(nil, own.length, number(int64(len(output.Dimensions))))
	} else if rank := fixedRank(output); rank != nil {
		l.infer(nil, own.length, rank)
	}
	for axis, dimension := range output.Dimensions {
		var loops []*rules.Loop
		if size := l.number(dimension, &loops); l.reads(size, spec.Input, spec.Attribute) || size.IsLiteral() {
			l.infer(loops, own.at(number(int64(axis))), size)
		}
	}
	if output.ShapeNames() == nil {
		return
	}
	for _, arg := range l.op.Arguments {
		if arg.Category != spec.Output && arg.Kind == spec.KindTensor && arg.Shape == output.Shape {
			same := dimensionsOf(arg.Expr())
			axes := &rules.Loop{Name: "i", Count: same.length}
			l.infer(nil, own.length, same.length)
			l.infer([]*rules.Loop{axes}, own.at(axes.Index()), same.at(axes.Index()))
		}
	}
}

// fixedRank returns nil if the argument's rank can vary.
func fixedRank(arg *rules.Argument) *rules.Expr {
	if arg.Ranks == nil || arg.Ranks.Min != arg.Ranks.Max || arg.Ranks.Min.FromMaxRank {
		return nil
	}
	return number(int64(arg.Ranks.Min.Value))
}

// inferMembers fills in a list whose length the conditions or the caller give.
func (l *lowering) inferMembers(output *rules.Argument) {
	members := output.MemberLoop()
	member := func(index *rules.Expr) *rules.Expr { return node(rules.KindMember, output.Expr(), index) }
	each, loops := member(members.Index()), []*rules.Loop{members}
	if output.ScaleSlot >= 0 {
		l.inferType(output, member(number(0)), nil, output.Slot)
		l.inferType(output, member(number(1)), nil, output.ScaleSlot)
	} else {
		l.inferType(output, each, loops, output.Slot)
	}
	if rank := fixedRank(output); rank != nil {
		l.infer(loops, node(rules.KindRank, each), rank)
	}
}

// reads reports whether an expression, or a variable in it, reads an argument of one of some categories.
func (l *lowering) reads(e *rules.Expr, categories ...spec.Category) bool {
	found := false
	rules.WalkWithVariables([]*rules.Assertion{{Holds: e}}, func(part *rules.Expr) {
		isArgument := part.Kind == rules.KindArgument
		found = found || (isArgument && slices.Contains(categories, l.op.Arguments[part.Number].Category))
	})
	return found
}

// arrangeFormulas puts lengths before ranks, and ranks before all else, since each needs those before it. It writes out
// the variables that read an output, whose values would change as the formulas run.
func (l *lowering) arrangeFormulas() {
	var r *rewriter
	r = newRewriter(func(e *rules.Expr) *rules.Expr {
		if e.Kind != rules.KindVariable || !l.reads(e, spec.Output) {
			return nil
		}
		return r.expr(l.withoutOutputSizes(e.Variable.Value))
	})
	r.keepsNames = true
	for _, f := range l.formulas {
		loops := r.allLoops(f.Loops)
		l.op.Formulas = append(l.op.Formulas, &rules.Formula{
			Loops: loops, If: r.expr(f.If), Subject: r.expr(f.Subject), Value: r.expr(f.Value), Condition: f.Condition,
		})
	}
	stages := map[rules.Kind]int{rules.KindLength: -2, rules.KindRank: -1}
	slices.SortStableFunc(l.op.Formulas, func(a, b *rules.Formula) int {
		return stages[a.Subject.Kind] - stages[b.Subject.Kind]
	})
}

// withoutOutputSizes shortens a named dimension such as N, which one output and some inputs have, to the inputs'.
func (l *lowering) withoutOutputSizes(size *rules.Expr) *rules.Expr {
	var ofInputs []*rules.Expr
	ofOutputs := 0
	for rest := size; rest != nil; {
		first := rest
		if rest = nil; first.Kind == rules.KindKnown {
			first, rest = first.Operands[0], first.Operands[1]
		}
		switch {
		case first.Kind != rules.KindNamedSize:
			return size
		case l.reads(first, spec.Output):
			ofOutputs++
		default:
			ofInputs = append(ofInputs, first)
		}
	}
	if ofInputs == nil || ofOutputs > 1 {
		return size
	}
	return known(ofInputs...)
}
