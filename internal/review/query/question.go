package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// term is one ARG=TYPE or ARG=VALUE of a question.
type term struct {
	subject
	want   spec.Type // the type, or the name of the value
	number *int64    // of an enum's value or a flag; else nil
}

func (t term) String() string { return t.name + "=" + t.want.Short() }

// fits reports whether a tuple has the type that the term asks for. Any tuple fits a value.
func (t term) fits(tuple *spec.Tuple) bool {
	switch t.kind {
	case chosenType:
		return tuple.Types[t.symbol] == t.want
	case fixedType:
		return t.arg.ElementType == string(t.want)
	}
	return true
}

// question is what was asked of one operator.
type question struct {
	spec  *spec.Spec
	op    *spec.Operator
	terms []term
	notes []string // on how it was read
}

func parseQuestion(s *spec.Spec, op *spec.Operator, words []string) (*question, error) {
	q := &question{spec: s, op: op}
	for _, word := range words {
		if err := q.read(word); err != nil {
			return nil, err
		}
	}
	return q, nil
}

func (q *question) read(word string) error {
	name, value, ok := strings.Cut(strings.TrimRight(word, ", "), "=")
	if !ok {
		return fmt.Errorf("%q is not ARG=TYPE, as input=fp16 is; %s has %s",
			word, q.op.Name, strings.Join(ArgumentNames(q.op), ", "))
	}
	subject, err := findSubject(q.op, name)
	if err != nil {
		return err
	}
	switch subject.kind {
	case enumChoice:
		return q.readEnum(subject, value)
	case flag:
		return q.readFlag(subject, value)
	}
	return q.readType(subject, value)
}

func (q *question) add(t term) error {
	i := slices.IndexFunc(q.terms, func(other term) bool { return other.name == t.name })
	if i < 0 {
		q.terms = append(q.terms, t)
	} else if q.terms[i].want != t.want {
		return fmt.Errorf("both %s and %s are given; keep one", q.terms[i], t)
	}
	return nil
}

func (q *question) readEnum(s subject, value string) error {
	enum := s.arg.Enum
	i := pick(value, namesOf(enum.Values), loose)
	if i < 0 {
		return fmt.Errorf("%s has no value %q%s", enum.Name, value, phrase.HintOrList(value, namesOf(enum.Values)))
	}
	chosen := enum.Values[i]
	t := term{subject: s, want: spec.Type(chosen.Name), number: &chosen.Value}
	// A value that names a type, as that of a variable does, can only be the operator's one type.
	if chosen.Type() != "" && len(q.op.Symbols) == 1 {
		t.kind, t.symbol, t.want = chosenType, 0, chosen.Type()
	}
	return q.add(t)
}

func flagTerm(s subject, isSet bool) term {
	var number int64
	if isSet {
		number = 1
	}
	return term{subject: s, want: spec.Type(strconv.FormatBool(isSet)), number: &number}
}

// readFlag takes a value, or else a type, as for any other argument.
func (q *question) readFlag(s subject, value string) error {
	if isSet, err := strconv.ParseBool(strings.ToLower(value)); err == nil {
		return q.add(flagTerm(s, isSet))
	}
	want, err := findType(q.spec, value)
	if err != nil {
		return fmt.Errorf("%s is true or false, not %q", s, value)
	}
	s.kind = fixedType
	return q.add(term{subject: s, want: want})
}

func (q *question) readType(s subject, value string) error {
	isCountOrDash := !spec.Type(value).IsData() && slices.Contains(s.choices(q.op), value)
	if isCountOrDash {
		return q.add(term{subject: s, want: spec.Type(value)})
	}
	want, err := findType(q.spec, value)
	if err == nil {
		return q.add(term{subject: s, want: want})
	}
	if signless, ok := findSignless(q.spec, value); ok {
		return q.readUnsigned(s, value, signless)
	}
	if isNumbers(value) {
		return q.numberError(s, value)
	}
	return err
}

// isNumbers is true of 2, -1.5 and [1,2].
func isNumbers(value string) bool {
	digits := strings.TrimLeft(value, "[-")
	return digits != "" && strings.Trim(digits, "0123456789.,- ]") == ""
}

func (q *question) numberError(s subject, value string) error {
	choices := s.choices(q.op)
	if slices.ContainsFunc(choices, isNumbers) {
		return fmt.Errorf("%s is one of %s, not %s", s, strings.Join(choices, ", "), value)
	}
	return fmt.Errorf("%s=%s gives a number, but explain takes types, flags and enum values; "+
		`"tosagen show %s" lists the rules for numbers, and "tosagen validate" checks a model's`, s, value, q.op.Name)
}

// unsignedSuffix ends the name of the flag that makes an operator read an argument as unsigned.
const unsignedSuffix = "_unsigned"

// readUnsigned takes input=uint8 for input=i8 input_unsigned=true, since TOSA's integer types have no sign.
func (q *question) readUnsigned(s subject, value string, signless spec.Type) error {
	sign, err := findSubject(q.op, s.name+unsignedSuffix)
	if err != nil || sign.kind != flag {
		return fmt.Errorf("specification %s has no type %q, since its integers have no sign; ask for %s=%s%s",
			q.spec.Release(), value, s, signless.Short(), q.unsignedHint())
	}
	typed, flagged := term{subject: s, want: signless}, flagTerm(sign, true)
	q.notes = append(q.notes,
		fmt.Sprintf("integers have no sign, so %s=%s was read as %s %s", s, value, typed, flagged))
	if err := q.add(typed); err != nil {
		return err
	}
	return q.add(flagged)
}

func (q *question) unsignedHint() string {
	var operators []string
	for _, op := range q.spec.Operators {
		isSign := func(arg *spec.Argument) bool { return strings.HasSuffix(arg.Name, unsignedSuffix) }
		if slices.ContainsFunc(op.Arguments, isSign) {
			operators = append(operators, op.Name)
		}
	}
	if operators == nil {
		return ""
	}
	return ". These operators have a flag for unsigned data: " + strings.Join(operators, ", ")
}
