package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/pseudocode/interpret"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

// Book is a revision with its pseudocode.
type Book struct {
	Spec     *spec.Spec
	Code     *pseudocode.Code
	Chapters *pseudocode.Chapters // may be nil
}

// compileUnmarked takes the built-in conditions only as a guide to legal operations, and none of their marks.
func (b Book) compileUnmarked() *interpret.Program {
	revision := compile.New(b.Spec, compile.Options{Conditions: compile.BuiltinConditions()})
	return interpret.Compile(b.Code, revision, interpret.Options{Chapters: b.Chapters, Signless: true})
}

// WithRows returns the tuples for which the pseudocode refuses every operation, and the loops and recursions that do
// not end.
func WithRows(b Book) []pseudocode.Problem {
	p := b.compileUnmarked()
	return slices.Concat(inParallel(p.Operators(), func(code *interpret.Operator) []pseudocode.Problem {
		if result := runOnce(p.Rules, code); isEndless(result) {
			return []pseudocode.Problem{endlessRun(code.Rules, result.Doubt)}
		}
		return refusedTuples(code)
	})...)
}

// runOnce runs a legal operation, since a loop whose bound is not known is not seen to be endless.
func runOnce(p *rules.Program, code *interpret.Operator) interpret.Result {
	target := p.Largest()
	searcher := search.New(p, target, code.Rules)
	const mostSignatures = 4
	for _, signature := range code.Rules.Signatures[:min(len(code.Rules.Signatures), mostSignatures)] {
		if o, ok := searcher.Legal(signature); ok && !isLarge(o) {
			return code.On(target).Run(o)
		}
	}
	return interpret.Result{}
}

// isEndless is false of an operation that was refused first, since the code after an ERROR_IF may rely on it.
func isEndless(result interpret.Result) bool {
	return result.Verdict == interpret.Undecided && result.Doubt.Cause == interpret.Endless
}

func endlessRun(op *rules.Operator, doubt interpret.Doubt) pseudocode.Problem {
	return pseudocode.Problem{
		Kind: pseudocode.EndlessRun, Pos: doubt.Pos, Operator: op.Spec.Name, Subject: doubt.Subject(),
		Message: doubt.String(),
	}
}

// refusedTuples knows only a tuple's types and each choice of flags and enum values, so what it finds is certain.
func refusedTuples(code *interpret.Operator) []pseudocode.Problem {
	const maxSettings = 256
	op, runner := code.Rules, code.On(nil)
	settings := op.Settings(maxSettings, (*rules.Argument).Choices)
	refusedBy := map[*interpret.Check][]*spec.Tuple{}
	for _, tuple := range op.Spec.Tuples() {
		var result interpret.Result
		for _, setting := range slices.Backward(settings) {
			if result = runner.RunTuple(tuple, setting); result.Verdict != interpret.Refused {
				break
			}
		}
		switch {
		case isEndless(result):
			return []pseudocode.Problem{endlessRun(op, result.Doubt)}
		case result.Verdict == interpret.Refused:
			refusedBy[result.Fired[0]] = append(refusedBy[result.Fired[0]], tuple)
		}
	}
	var problems []pseudocode.Problem
	for _, check := range code.Checks() {
		if tuples := refusedBy[check]; tuples != nil {
			message := fmt.Sprintf("%s refuses every operation of %s, such as %s in row %q",
				check, phrase.Count(len(tuples), "tuple"), describeTuple(op.Spec, tuples[0]), tuples[0].Row.Mode)
			problems = append(problems, pseudocode.Problem{
				Kind: pseudocode.RefusedTuple, Pos: check.Pos, Operator: op.Spec.Name,
				Subject: check.Text, Message: message,
			})
		}
	}
	return problems
}

func describeTuple(op *spec.Operator, tuple *spec.Tuple) string {
	parts := make([]string, len(op.Symbols))
	for i, symbol := range op.Symbols {
		parts[i] = symbol + "=" + string(tuple.Types[i])
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
