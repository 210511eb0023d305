package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// condition is one ARG=TYPE, or ARG=VALUE for an enum.
type condition struct {
	name   string
	want   spec.Type
	has    func(*spec.Tuple) spec.Type
	needs  spec.Requirement // of an enum's value
	untied bool             // the rows do not say which types go with that value
}

func (c condition) String() string { return c.name + "=" + c.want.Short() }

// subject is what can stand before "=": an argument with a type or an enum, or a symbolic type.
type subject struct {
	name   string
	symbol int // -1 unless tuples give its type
	arg    *spec.Argument
}

func (s subject) String() string { return s.name }

func subjects(op *spec.Operator) []subject {
	var list []subject
	for _, slot := range op.Slots {
		list = append(list, subject{slot.Name, slot.Symbol, slot.Argument})
	}
	for _, arg := range op.Arguments {
		if !slices.Contains(op.Symbols, arg.Symbol()) && (arg.Enum != nil || spec.Type(arg.ElementType).Bits() > 0) {
			list = append(list, subject{arg.Name, -1, arg})
		}
	}
	for i, symbol := range op.Symbols {
		list = append(list, subject{symbol, i, nil})
	}
	return list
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
	switch {
	case err != nil:
		return nil
	case subject.symbol < 0 && subject.arg.Enum != nil:
		return namesOf(subject.arg.Enum.Values)
	}
	var choices []string
	for _, tuple := range op.Tuples() {
		if name := subject.typeIn(tuple).Short(); name != "" && !slices.Contains(choices, name) {
			choices = append(choices, name)
		}
	}
	return choices
}

func (s subject) typeIn(tuple *spec.Tuple) spec.Type {
	if s.symbol < 0 {
		return spec.Type(s.arg.ElementType)
	}
	return tuple.Types[s.symbol]
}

func parseConditions(s *spec.Spec, op *spec.Operator, words []string) ([]condition, error) {
	var conditions []condition
	for _, word := range words {
		c, err := parseCondition(s, op, word)
		if err != nil {
			return nil, err
		}
		switch i := slices.IndexFunc(conditions, func(other condition) bool { return other.name == c.name }); {
		case i < 0:
			conditions = append(conditions, c)
		case conditions[i].want != c.want:
			return nil, fmt.Errorf("both %s and %s are given; keep one", conditions[i], c)
		}
	}
	return conditions, nil
}

func parseCondition(s *spec.Spec, op *spec.Operator, word string) (condition, error) {
	name, value, ok := strings.Cut(strings.TrimRight(word, ", "), "=")
	if !ok {
		return condition{}, fmt.Errorf("%q is not ARG=TYPE, as input=fp16 is; %s has %s", word, op.Name, strings.Join(ArgumentNames(op), ", "))
	}
	subject, err := findSubject(op, name)
	if err != nil {
		return condition{}, err
	}
	c := condition{name: subject.name, has: subject.typeIn}
	switch {
	case subject.symbol < 0 && subject.arg.Enum != nil:
		enum := subject.arg.Enum
		i := pick(value, namesOf(enum.Values), loose)
		if i < 0 {
			return c, fmt.Errorf("%s has no value %q%s", enum.Name, value, phrase.HintOrList(value, namesOf(enum.Values)))
		}
		want := spec.Type(enum.Values[i].Name)
		c.want, c.needs, c.has = want, enum.Requires(enum.Values[i]), func(*spec.Tuple) spec.Type { return want }
		c.untied = true
		// A value that names a type, as that of a variable does, can only be the operator's one type.
		if named := enum.Values[i].Type(); named != "" && len(op.Symbols) == 1 {
			c.want, c.has, c.untied = named, func(t *spec.Tuple) spec.Type { return t.Types[0] }, false
		}
	case value != "" && !spec.Type(value).IsData() && slices.Contains(Choices(op, name), value):
		c.want = spec.Type(value) // a count, or "-"
	default:
		c.want, err = findType(s, value)
	}
	return c, err
}
