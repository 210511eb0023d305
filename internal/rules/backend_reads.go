package rules

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// What is unknown breaks no rule, so a rule that reads a number which is never known would be passed over in silence.

// fixedIndex is a constant index into dimensions or numbers, under one key of a rule.
type fixedIndex struct {
	key    string
	kind   Kind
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

func (r reads) note(op *Operator, bound boundRule) {
	asksForTypes := false
	walkWithVariables([]*Assertion{{Holds: bound.holds}}, func(e *Expr) {
		asksForTypes = asksForTypes || e.Kind == KindTypeOf
	})
	for key, parts := range bound.parts {
		walkWithVariables([]*Assertion{{Holds: node(KindAnd, parts...)}}, func(e *Expr) {
			if e.Kind != KindElement && e.Kind != KindDimension {
				return
			}
			arg := op.Arguments[e.rootArgument()]
			if index := e.Operands[1]; index.isLiteral() {
				r.noteIndex(fixedIndex{key, e.Kind, index.Number}, e, arg)
			}
			switch {
			case e.Kind == KindDimension:
			case arg.Category == spec.Output:
				r.outputs[key] = fmt.Sprintf("the numbers in %s of %s are not known before it runs; "+
					"restrict its inputs, or the operators that take the result", arg.Name, op.Model.Name)
			case !asksForTypes && arg.Slot >= 0 && arg.Enum == nil && slices.ContainsFunc(arg.types, isFloating):
				const format = "%s of %s may be floating-point, which only a plain comparison can read, " +
					`so the rule passes those types; compare it directly, or add "if: is_integer(%[1]s)"`
				r.reals[key] = fmt.Sprintf(format, arg.Name, op.Model.Name)
			}
		})
	}
}

func isFloating(t spec.Type) bool { return FactsOf(t).IsFloating != 0 }

// rootArgument returns the place of the argument that the first operand is, or is a member of.
func (e *Expr) rootArgument() int64 {
	for e.Kind != KindArgument {
		e = e.Operands[0]
	}
	return e.Number
}

func (r reads) noteIndex(index fixedIndex, read *Expr, arg *Argument) {
	count, noun := arg.fixedCount(read.Kind)
	if read.Operands[0].Kind != KindArgument || count == Unknown || index.number < count {
		r.pastTheEnd[index] = ""
	} else if _, isNoted := r.pastTheEnd[index]; !isNoted {
		r.pastTheEnd[index] = fmt.Sprintf("%s is past the end: %s has %s, counted from 0",
			read, arg.Name, phrase.Count(int(count), noun))
	}
}

// fixedCount returns how many dimensions or numbers the argument has in every operation, or Unknown.
func (arg *Argument) fixedCount(read Kind) (count int64, noun string) {
	switch {
	case arg.Dimensions == nil || arg.isList():
	case read == KindDimension:
		return int64(len(arg.Dimensions)), "dimension"
	case len(arg.Dimensions) == 1 && arg.Dimensions[0].Kind == spec.ExprNumber:
		return arg.Dimensions[0].Number, "number"
	}
	return Unknown, ""
}

// reportVainReads reports whether there was an error among them.
func (t *trial) reportVainReads() (found bool) {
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
