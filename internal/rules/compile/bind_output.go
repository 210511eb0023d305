package compile

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A rule with "output" and "equals" says one thing, from which come both a formula and the check of a given output.

// equation says that one fact of an output has a value, or with loops, one fact for each of their rounds.
type equation struct {
	loops   []*rules.Loop
	subject *rules.Expr // as a formula's
	read    *rules.Expr // the subject as the rule names it, such as OH
	value   *rules.Expr
	excused *rules.Expr // true where another equation reports the cause; nil for never
}

// expectedName stands, in the message of a rule about an output, for the value of "equals".
const expectedName = "expected"

// bindOutput returns the equations of a rule for one item of its loops, and what its message calls expected.
func (b *binder) bindOutput(c *condition) ([]equation, term) {
	output, value := b.term(c.output), b.term(c.equals)
	if arg := b.argumentOf(output); arg == nil || arg.Category != spec.Output {
		return nil, b.failf("%s is no output, nor a rank, a length, a dimension or a type of one", c.output.Text)
	}
	switch {
	case output.sort == sortType:
		return []equation{b.equate(output, b.asType(value).expr)}, value
	case output.sort == sortShape:
		return b.equateRows(dimensionsOf(output.expr), value), value
	case output.isTensor():
		types := b.equate(b.typeTerm(output), b.typeTerm(value).expr)
		return append(b.equateRows(dimensionsOf(output.expr), b.shape(value)), types), value
	case output.sort == sortValue && output.kind == spec.KindShape:
		return b.equateRows(numbersOf(output.expr), value), value
	}
	value = term{sort: sortNumber, name: value.name, expr: b.asNumber(value)}
	if output.sort == sortNumber && output.expr.Kind == rules.KindVariable {
		value.expr = variable(expectedName+"_"+output.name, value.expr)
	}
	return []equation{b.equate(output, value.expr)}, value
}

// subjectKinds are what a formula can give.
var subjectKinds = []rules.Kind{
	rules.KindLength, rules.KindRank, rules.KindTypeOf, rules.KindDimension, rules.KindElement,
}

// argumentOf returns the argument that a term is, or is a fact of; or else nil.
func (b *binder) argumentOf(t term) *rules.Argument {
	if t.sort == sortNumber && slices.Contains(subjectKinds, t.expr.Kind) {
		return b.op.Arguments[t.expr.RootArgument()]
	}
	return t.argument
}

// equate returns the equation of a number or a type.
func (b *binder) equate(output term, value *rules.Expr) equation {
	subject := output.expr
	if subject != nil && subject.Kind == rules.KindVariable {
		subject = dimensionNamed(output.argument, output.name)
	}
	if subject == nil || !slices.Contains(subjectKinds, subject.Kind) {
		subject = b.failf("%s is no rank, length, dimension or type of an output", output.name).expr
	}
	return equation{subject: subject, read: output.expr, value: value}
}

// dimensionNamed returns nil if the argument's shape has no such name.
func dimensionNamed(arg *rules.Argument, name string) *rules.Expr {
	axis := slices.IndexFunc(arg.Dimensions, func(dimension *spec.Expr) bool { return dimension.Text == name })
	if axis < 0 {
		return nil
	}
	return node(rules.KindDimension, arg.Expr(), number(int64(axis)))
}

// equateRows returns the equation of a row's length, and then those of its numbers.
func (b *binder) equateRows(output sequence, value term) []equation {
	if value.sort != sortList {
		value = b.asNumbers(value).list()
	}
	runs, length := b.runs(value)
	equations := []equation{{subject: output.length, read: output.length, value: length}}
	hasOtherLength := fails(comparison(rules.KindEqual, output.length, length))
	for _, run := range runs {
		subject := output.at(run.index())
		equations = append(equations, equation{run.loops, subject, subject, run.number, hasOtherLength})
	}
	return equations
}

// holds returns the check of an equation.
func (e equation) holds() *rules.Expr {
	holds := comparison(rules.KindEqual, e.read, e.value)
	switch {
	case e.subject.Kind == rules.KindDimension && !isPositive(e.value):
		// No dimension could have a smaller value, so an unknown one fails too.
		return and(holds, comparison(rules.KindGreaterOrEqual, e.value, number(1)))
	case e.subject.Kind == rules.KindElement:
		// A value that overflows or divides by zero breaks a rule about the inputs, which says it better.
		return or(isUnknown(e.read).mayHold, holds)
	}
	return holds
}

// isPositive reports whether a number is at least 1 whenever all dimensions are.
func isPositive(e *rules.Expr) bool {
	isNotPositive := func(operand *rules.Expr) bool { return !isPositive(operand) }
	switch e.Kind {
	case rules.KindNumber:
		return e.Number >= 1 || e.Number == rules.Unknown
	case rules.KindDimension, rules.KindNamedSize:
		return true
	case rules.KindVariable:
		return isPositive(e.Variable.Value)
	case rules.KindKnown, rules.KindMin, rules.KindMax, rules.KindAdd, rules.KindMultiply, rules.KindProduct:
		return !slices.ContainsFunc(e.Operands, isNotPositive)
	case rules.KindChoose:
		return !slices.ContainsFunc(e.Operands[2:], isNotPositive)
	}
	return false
}

// message returns what a violation says where the rule has no message of its own.
func (e equation) message() []rules.Part {
	if e.subject.Kind == rules.KindTypeOf {
		return message("has the type %s, but must have %s", typePart(e.read), typePart(e.value))
	}
	found, expected := numberPart(e.read), numberPart(e.value)
	switch e.subject.Kind {
	case rules.KindRank:
		return message("has rank %s, but the inputs give rank %s", found, expected)
	case rules.KindLength:
		return message("has the length %s, but the inputs give %s", found, expected)
	case rules.KindDimension:
		return message("dimension %s is %s, but the inputs give %s", numberPart(e.subject.Operands[1]), found, expected)
	}
	return message("number %s is %s, but the inputs give %s", numberPart(e.subject.Operands[1]), found, expected)
}

// demand is what one assertion of a rule asks for.
type demand struct {
	loops   []*rules.Loop // beyond the rule's own
	holds   *rules.Expr
	message []rules.Part
}

// demands returns one demand for all the equations if the rule has a message, and else one for each.
func (b *binder) demands(equations []equation, written []piece, expected term) []demand {
	var demands []demand
	if written == nil {
		for _, e := range equations {
			holds := e.holds()
			if e.excused != nil {
				holds = or(holds, e.excused)
			}
			demands = append(demands, demand{e.loops, holds, e.message()})
		}
		return demands
	}
	holds := always
	for _, e := range equations {
		holds = and(holds, over(rules.KindAll, e.loops, e.holds()))
	}
	b.locals = append(b.locals, local{expectedName, expected})
	defer func() { b.locals = b.locals[:len(b.locals)-1] }()
	return []demand{{holds: holds, message: b.message(written, nil)}}
}

// formula returns the equation as a formula within some loops, for operations of which a predicate holds.
func (e equation) formula(loops []*rules.Loop, applies *rules.Expr, written *rules.Condition) *rules.Formula {
	f := &rules.Formula{Loops: slices.Concat(loops, e.loops), Subject: e.subject, Value: e.value, Condition: written}
	if applies != always {
		f.If = applies
	}
	return f
}

// resultName is the definition that gives the numbers of a shape operator's output.
const resultName = "result"

// maxJoinedShapes bounds a result that is joined from many shapes, where the place of each costs a sum over the others.
const maxJoinedShapes = 256

// bindResult gives a shape operator's output the numbers of "result", and checks those that a caller gives.
func (b *binder) bindResult(d *definition) {
	i := slices.IndexFunc(b.op.Arguments, func(arg *rules.Argument) bool {
		return arg.Category == spec.Output && arg.Kind == spec.KindShape
	})
	if i < 0 {
		return
	}
	output := b.op.Arguments[i]
	equations := b.equateRows(numbersOf(output.Expr()), b.name(resultName))
	if err := b.takeError(); err != nil {
		b.unchecked(d.pos, "the result", err)
		return
	}
	written := &rules.Condition{Name: resultName, Pos: d.pos, Text: output.Name + " == " + resultName}
	for _, e := range equations {
		isTooLong := never
		if len(e.loops) > 1 {
			isTooLong = comparison(rules.KindGreater, e.loops[0].Count, number(maxJoinedShapes))
		}
		b.formulas = append(b.formulas, e.formula(nil, fails(isTooLong), written))
		if e.subject.Kind == rules.KindElement { // the length has a rule of its own
			b.add(rules.Assertion{
				Rule: rules.RuleCondition, Argument: output, Loops: e.loops, Condition: written, Pos: d.pos,
				Holds: or(isTooLong, e.holds(), e.excused), Message: e.message(),
			})
		}
	}
}
