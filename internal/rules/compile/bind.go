package compile

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// binder gives the names in conditions the meaning that they have for one operator. It notes its first error and goes
// on with placeholders, so that its methods need not pass errors along.
type binder struct {
	*lowering
	definitions     map[string]*definition
	defined         map[string]term // the definitions that are bound so far
	locals          []local         // the names of the enclosing loops, the innermost last
	steps           int
	isBindingFormer bool // a former name may not be defined by another, and so by itself
	err             error
}

type local struct {
	name string
	term term
}

// maxSteps bounds the work on one rule, since loops over lists multiply.
const maxSteps = 100_000

func (l *lowering) newBinder() *binder {
	return &binder{lowering: l, definitions: map[string]*definition{}, defined: map[string]term{}}
}

func (b *binder) failf(format string, args ...any) term {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
	return numberTerm(number(rules.Unknown))
}

// takeError returns the error of the rule that was just bound, and makes ready for the next.
func (b *binder) takeError() error {
	err := b.err
	b.err, b.steps = nil, 0
	return err
}

// bind returns a condition's assertions, less those that cannot fail. It returns none with an error.
func (b *binder) bind(c *condition, rule rules.Rule) ([]*rules.Assertion, error) {
	needs, newer := b.needs(c.needs), b.afterVersion(c.Until)
	lifted := slices.Concat(needs, newer)
	tooOld := never
	if c.Since != (spec.Version{}) {
		if recent := b.fromVersion(c.Since); recent != nil {
			tooOld = fails(meets(recent))
		}
	}
	var assertions []*rules.Assertion
	var formulas []*rules.Formula
	b.expand(c.loops, nil, func(loops []*rules.Loop) {
		demands, equations := b.bindDemands(c, needs)
		excused := never
		if c.guard != nil {
			excused = b.predicate(c.guard).mayFail
		}
		for _, e := range equations {
			formulas = append(formulas, e.formula(loops, fails(or(excused, tooOld, meets(newer))), c.Condition))
		}
		for _, d := range demands {
			holds := or(eitherOf(excused, d.holds), meets(lifted), tooOld, excusedByFault(excused))
			if len(needs) == 0 && len(newer) > 0 {
				d.message = appendPart(d.message, textPart("; anything else "))
				d.message = append(d.message, rules.Part{Kind: rules.PartLacks})
			}
			a := &rules.Assertion{
				Rule: rule, Argument: b.subject(c), Loops: slices.Concat(loops, d.loops), Condition: c.Condition,
				Holds: holds, Message: d.message, Needs: lifted, Pos: c.Pos,
			}
			if excused != never {
				a.Excused = excused
			}
			if err := checkSize(a); err != nil {
				b.failf("%w", err)
			} else if a.Holds != always {
				assertions = append(assertions, limitRounds(a)...)
			}
		}
	})
	if err := b.takeError(); err != nil {
		return nil, err
	}
	b.formulas = append(b.formulas, formulas...)
	return assertions, nil
}

// bindDemands returns what a condition asks of one item of its loops, and its equations if it is about an output.
func (b *binder) bindDemands(c *condition, needs []spec.Offer) ([]demand, []equation) {
	if c.output != nil {
		equations, expected := b.bindOutput(c)
		if b.err != nil {
			return nil, nil
		}
		return b.demands(equations, c.message, expected), equations
	}
	required := never
	if c.require != nil {
		required = b.predicate(c.require).mayHold
	}
	return []demand{{holds: required, message: b.message(c.message, needs)}}, nil
}

func (b *binder) needs(names []string) []spec.Offer {
	if len(names) == 0 {
		return nil
	}
	var all spec.Alternative
	for _, name := range slices.Sorted(slices.Values(names)) {
		switch s := b.program.Spec; {
		case s.Profile(name) != nil:
			all.Profiles = append(all.Profiles, name)
		case s.Extension(name) != nil:
			all.Extensions = append(all.Extensions, name)
		default:
			b.failf("%q is no profile or extension", name)
		}
	}
	return []spec.Offer{{Requires: all}}
}

// subject returns the argument that a violation names: the one that is given, or else the output that the rule is
// about, or else that of the outermost loop.
func (b *binder) subject(c *condition) *rules.Argument {
	if c.argument == nil && c.output != nil {
		return b.argumentOf(b.term(c.output))
	}
	if c.argument == nil {
		if len(b.locals) == 0 {
			return nil
		}
		return b.locals[0].term.argument
	}
	arg := b.term(c.argument).argument
	if arg == nil {
		b.failf("%s is no argument", c.argument.Text)
	}
	return arg
}

func (b *binder) message(pieces []piece, needs []spec.Offer) []rules.Part {
	var parts []rules.Part
	for _, piece := range pieces {
		parts = appendPart(parts, textPart(piece.text))
		if piece.shown != nil {
			parts = appendPart(parts, b.partOf(b.term(piece.shown)))
		}
	}
	if len(needs) > 0 {
		parts = append(appendPart(parts, textPart(" ")), rules.Part{Kind: rules.PartLacks})
	}
	return parts
}

func (b *binder) partOf(t term) rules.Part {
	part := rules.Part{Text: t.name, Expr: t.expr}
	switch {
	case t.sort == sortText:
		return textPart(t.name)
	case t.sort == sortType:
		part.Kind = rules.PartType
	case t.sort == sortShape:
		part.Kind = rules.PartShape
	case t.sort == sortList:
		b.failf("a message cannot print the list %s; print its length or one of its numbers", t.name)
	case t.mayBeReal(), t.holdsOneNumber() && t.argument.Slot >= 0 && t.argument.Enum == nil:
		part.Kind = rules.PartContent
	case t.sort == sortValue && !t.holdsOneNumber():
		part.Kind, part.Expr = rules.PartNumbers, b.asNumbers(t).value
	case t.sort == sortValue && t.argument.Enum != nil:
		part.Kind, part.Expr, part.Enum = rules.PartEnum, b.asNumber(t), t.argument.Enum
	default:
		part.Kind, part.Expr = rules.PartNumber, b.asNumber(t)
	}
	return part
}

// expand calls visit for each item of some loops, with their names defined. A loop over a list that is known now is
// unrolled; any other becomes a Loop that visit gets.
func (b *binder) expand(written []expr.Loop, loops []*rules.Loop, visit func([]*rules.Loop)) {
	if len(written) == 0 {
		visit(loops)
		return
	}
	first := written[0]
	for _, item := range b.items(b.term(first.Over), first.Name) {
		if b.err != nil {
			return
		}
		b.locals = append(b.locals, local{first.Name, item.term})
		if inner, isKept := b.filter(first.Filter, slices.Concat(loops, item.loops)); isKept {
			b.expand(written[1:], inner, visit)
		}
		b.locals = b.locals[:len(b.locals)-1]
	}
}
