package query

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// subjectKind says what can stand after a subject's "=".
type subjectKind int

const (
	chosenType subjectKind = iota // a type or a count that tuples choose
	fixedType                     // the one type that an argument has
	openType                      // a type that only conditions restrict, as that of RESCALE's multiplier
	enumChoice                    // a value of an enum
	flag                          // true or false
)

// subject is what can stand before "=": an argument, or a symbolic type.
type subject struct {
	name   string
	kind   subjectKind
	symbol int            // for a chosenType, its place among the operator's symbols
	arg    *spec.Argument // nil for a symbolic type
}

func (s subject) String() string { return s.name }

// isForConditions reports whether tuples say nothing of the subject.
func (s subject) isForConditions() bool { return s.kind != chosenType && s.kind != fixedType }

func subjects(op *spec.Operator) []subject {
	var list []subject
	for _, slot := range op.Slots {
		list = append(list, subject{name: slot.Name, kind: chosenType, symbol: slot.Symbol, arg: slot.Argument})
	}
	for _, arg := range op.Arguments {
		switch {
		case slices.Contains(op.Symbols, arg.Symbol()): // it has a slot
		case arg.Enum != nil:
			list = append(list, subject{name: arg.Name, kind: enumChoice, arg: arg})
		case isFlag(arg):
			list = append(list, subject{name: arg.Name, kind: flag, arg: arg})
		case spec.Type(arg.ElementType).Bits() > 0:
			list = append(list, subject{name: arg.Name, kind: fixedType, arg: arg})
		case arg.Kind == spec.KindTensor && arg.ElementType != "":
			list = append(list, subject{name: arg.Name, kind: openType, arg: arg})
		}
	}
	for i, symbol := range op.Symbols {
		list = append(list, subject{name: symbol, kind: chosenType, symbol: i})
	}
	return list
}

// isFlag also knows the older notation, in which an attribute is a tensor of rank 0.
func isFlag(arg *spec.Argument) bool {
	hasRankZero := arg.Rank != nil && arg.Rank.Max == spec.RankBound{}
	isSingle := arg.Kind == spec.KindScalar || hasRankZero
	return arg.Category == spec.Attribute && arg.ElementType == "bool_t" && isSingle
}

func findSubject(op *spec.Operator, typed string) (subject, error) {
	all := subjects(op)
	if i := pick(typed, namesOf(all), loose); i >= 0 {
		return all[i], nil
	}
	if i := pick(typed, namesOf(op.Arguments), loose); i >= 0 {
		return subject{}, fmt.Errorf("the specification does not choose a type for %s of %s", op.Arguments[i], op.Name)
	}
	return subject{}, fmt.Errorf("%s has no argument %q%s", op.Name, typed, phrase.HintOrList(typed, ArgumentNames(op)))
}

// ArgumentNames returns the arguments that a question can name.
func ArgumentNames(op *spec.Operator) []string {
	return namesOf(slices.DeleteFunc(subjects(op), func(s subject) bool { return s.arg == nil }))
}

// Choices returns the types, or the values, that the operator has for an argument.
func Choices(op *spec.Operator, argument string) []string {
	subject, err := findSubject(op, argument)
	if err != nil {
		return nil
	}
	return subject.choices(op)
}

func (s subject) choices(op *spec.Operator) []string {
	switch s.kind {
	case enumChoice:
		return namesOf(s.arg.Enum.Values)
	case flag:
		return []string{"false", "true"}
	case openType:
		return nil
	case fixedType:
		return []string{spec.Type(s.arg.ElementType).Short()}
	}
	var choices []string
	for _, tuple := range op.Tuples() {
		if name := tuple.Types[s.symbol].Short(); name != "" && !slices.Contains(choices, name) {
			choices = append(choices, name)
		}
	}
	return choices
}
