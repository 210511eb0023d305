// Package digest arranges an operator's rules for people to read, as show and the web page present them.
package digest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Availability returns who may give an argument, by the XML and by the conditions. It is empty for everyone.
func Availability(arg *rules.Argument) []spec.Offer {
	i := slices.IndexFunc(arg.Own, func(a *rules.Assertion) bool { return a.Rule == rules.RuleArguments })
	switch {
	case i < 0:
		return arg.ExistsFor
	case len(arg.ExistsFor) == 0:
		return arg.Own[i].Needs
	}
	return offers.Both(arg.ExistsFor, arg.Own[i].Needs)
}

// Summary is an operator's conditions and the formulas of its outputs.
type Summary struct {
	Conditions, Outputs []Statement
	Definitions         []string
}

// Statement is what one rule says of one operator.
type Statement struct {
	Name  string       // empty for what the XML says
	Since spec.Version // zero if it always held
	Until spec.Version // zero if it still holds
	Note  string
	Lines []string
}

// Summarize returns an operator's summary, without the notes that concern other operators.
func Summarize(p *rules.Program, op *rules.Operator) Summary {
	if op.Summary == nil {
		return Summary{}
	}
	convert := func(statements []rules.Statement) (converted []Statement) {
		for _, s := range statements {
			statement := Statement{Lines: s.Lines}
			if c := s.Condition; c != nil {
				statement.Name, statement.Since, statement.Until = c.Name, c.Since, c.Until
				if concerns(p.Spec, c.Note, op.Spec) {
					statement.Note = c.Note
				}
			}
			converted = append(converted, statement)
		}
		return converted
	}
	whole := op.Summary()
	return Summary{convert(whole.Conditions), convert(whole.Outputs), whole.Definitions}
}

// concerns is false of a note that names operators, and not this one.
func concerns(s *spec.Spec, note string, op *spec.Operator) bool {
	isSeparator := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(note, isSeparator)
	isOperator := func(word string) bool { return s.Operator(word) != nil }
	return slices.Contains(words, op.Name) || !slices.ContainsFunc(words, isOperator)
}

// Unchecked returns a sentence for each of an operator's rules that the program could not take in.
func Unchecked(op *rules.Operator) []string {
	var sentences []string
	for _, d := range op.Unchecked {
		sentences = append(sentences, d.Message)
	}
	return sentences
}
