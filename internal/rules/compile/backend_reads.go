package compile

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// What is unknown breaks no rule, so a rule that reads a number which is never known would be passed over in silence.

// fixedIndex is a constant index into dimensions or numbers, under one key of a rule.
type fixedIndex struct {
	key    string
	kind   rules.Kind
	number int64
}

// reads notes what one rule reads, in all of its operators.
type reads struct {
	pastTheEnd map[fixedIndex]string // the complaint, or "" once the index fits somewhere
	outputs    map[string]string     // by the rule's key
	reals      map[string]string     // likewise
}

func newReads() reads {
	return reads{map[fixedIndex]string{}, map[string]string{}, map[string]string{}}
}

func (r reads) note(op *rules.Operator, bound boundRule) {
	asksForTypes := false
	rules.WalkWithVariables([]*rules.Assertion{{Holds: bound.holds}}, func(e *rules.Expr) {
		asksForTypes = asksForTypes || e.Kind == rules.KindTypeOf
	})
	for key, parts := range bound.parts {
		rules.WalkWithVariables([]*rules.Assertion{{Holds: node(rules.KindAnd, parts...)}}, func(e *rules.Expr) {
			if e.Kind != rules.KindElement && e.Kind != rules.KindDimension {
				return
			}
			arg := op.Arguments[e.RootArgument()]
			if index := e.Operands[1]; index.IsLiteral() {
				r.noteIndex(fixedIndex{key, e.Kind, index.Number}, e, arg)
			}
			switch {
			case e.Kind == rules.KindDimension:
			case arg.Category == spec.Output:
				r.outputs[key] = fmt.Sprintf("the numbers in %s of %s are not known before it runs; "+
					"restrict its inputs, or the operators that take the result", arg.Name, op.Spec.Name)
			case !asksForTypes && arg.Slot >= 0 && arg.Enum == nil && slices.ContainsFunc(arg.Types, isFloating):
				const format = "%s of %s may be floating-point, which only a plain comparison can read, " +
					`so the rule passes those types; compare it directly, or add "if: is_integer(%[1]s)"`
				r.reals[key] = fmt.Sprintf(format, arg.Name, op.Spec.Name)
			}
		})
	}
}

func isFloating(t spec.Type) bool { return rules.FactsOf(t).IsFloating != 0 }

func (r reads) noteIndex(index fixedIndex, read *rules.Expr, arg *rules.Argument) {
	count, noun := fixedCount(arg, read.Kind)
	if read.Operands[0].Kind != rules.KindArgument || count == rules.Unknown || index.number < count {
		r.pastTheEnd[index] = ""
	} else if _, isNoted := r.pastTheEnd[index]; !isNoted {
		r.pastTheEnd[index] = fmt.Sprintf("%s is past the end: %s has %s, counted from 0",
			read, arg.Name, phrase.Count(int(count), noun))
	}
}

// fixedCount returns how many dimensions or numbers the argument has in every operation, or Unknown.
func fixedCount(arg *rules.Argument, read rules.Kind) (count int64, noun string) {
	switch {
	case arg.Dimensions == nil || arg.IsList():
	case read == rules.KindDimension:
		return int64(len(arg.Dimensions)), "dimension"
	case len(arg.Dimensions) == 1 && arg.Dimensions[0].Kind == spec.ExprNumber:
		return arg.Dimensions[0].Number, "number"
	}
	return rules.Unknown, ""
}

// reportUnknowableReads reports each number that the rule reads and that is never known. It returns true if any is an
// error, and not only a warning.
func (t *trial) reportUnknowableReads() (found bool) {
	faultsBefore := t.at.Faults()
	for _, key := range []string{"if", "require"} {
		var complaints []string
		for index, complaint := range t.reads.pastTheEnd {
			if index.key == key && complaint != "" {
				complaints = append(complaints, complaint)
			}
		}
		if complaints != nil {
			t.at.ErrorfAt(t.rule.places[key], "%s", slices.Min(complaints))
		}
		if complaint := t.reads.outputs[key]; complaint != "" {
			t.at.ErrorfAt(t.rule.places[key], "%s", complaint)
		}
		if complaint := t.reads.reals[key]; complaint != "" {
			t.Warnings.Addf(t.rule.places[key], "%s", complaint)
		}
	}
	return t.at.Faults() > faultsBefore
}
