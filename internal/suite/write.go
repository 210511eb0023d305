package suite

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/model/tosafile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

// A writer writes tests one at a time.
type writer struct {
	Options
	program *rules.Program
	judge   *judge.Judge
}

// A plan is an operation with the violations that it should have, and how many of it stand inside each other.
type plan struct {
	search.Test
	depth int
}

// written is a test whose verdict the judge has confirmed.
type written struct {
	index.Test
	data       []byte // a whole flatbuffer, or text with no heading
	violations []judge.Violation
}

// write returns the test in the layout that breaks the fewest rules. An error says why there can be no such test.
func (w *writer) write(p plan) (written, error) {
	if p.depth >= graph.MaxNesting {
		return written{}, fmt.Errorf("tosagen reads no model that nests graphs %d deep", graph.MaxNesting)
	}
	var best *written
	var lastErr error
	for _, l := range layoutsOf(p.Operation) {
		test, err := w.attempt(p, l)
		switch {
		case err != nil:
			lastErr = err
		case len(test.violations) <= len(p.Violations):
			return test, nil
		case best == nil || len(test.violations) < len(best.violations):
			best = &test
		}
	}
	if best == nil {
		return written{}, lastErr
	}
	return *best, nil
}

func (w *writer) attempt(p plan, l layout) (written, error) {
	test := written{Test: index.Test{Name: p.Name, Operator: p.Operator.Spec.Name, Verdict: index.Legal}}
	var err error
	if test.data, err = w.encode(assemble(p.Operation, p.depth, l)); err != nil {
		return test, err
	}
	model, err := w.decode(test.data)
	if err == nil {
		test.violations, err = w.judge.Violations(model, w.Target)
	}
	switch {
	case err != nil:
		return test, fmt.Errorf("the file cannot be read back: %w", err)
	case p.Legal() && len(test.violations) == 0:
		return test, nil
	case p.Legal():
		v := test.violations[0]
		return test, fmt.Errorf("the operation is legal, but the graph around it is not: %s: %s: %s",
			cmp.Or(v.Operator, "the graph"), v.Rule, v.Message)
	case l.hugeAsInput && breaksMore(test, p):
		return test, errors.New("a huge tensor has to be a constant")
	}
	intended := p.Violation()
	v, ok := findViolation(test.violations, intended)
	if !ok && givesShapes(p.Operation) {
		return test, fmt.Errorf("a file holds only the length of a shape that an operation gives, and so cannot "+
			"break this rule: %s", intended.Message)
	}
	if !ok {
		return test, fmt.Errorf("the format changes the operation, so that it no longer breaks this rule: %s",
			intended.Message)
	}
	test.Verdict, test.Rule, test.Condition, test.Message = index.Illegal, string(v.Rule), v.Condition, v.Message
	return test, nil
}

func givesShapes(o rules.Operation) bool {
	return slices.ContainsFunc(o.Operator.Arguments, func(arg *rules.Argument) bool {
		return arg.Category == spec.Output && arg.Kind == spec.KindShape
	})
}

// breaksMore reports whether the operation itself has more violations than it should.
func breaksMore(test written, p plan) bool {
	isOfAnother := func(v judge.Violation) bool { return v.Operator != test.Operator }
	return len(slices.DeleteFunc(slices.Clone(test.violations), isOfAnother)) > len(p.Violations)
}

// findViolation returns the violation of the operation under test, and not one of a constant that feeds it.
func findViolation(found []judge.Violation, wanted check.Violation) (judge.Violation, bool) {
	hasRule := func(v judge.Violation) bool {
		return v.Operator == wanted.Operator && v.Rule == wanted.Rule && v.Condition == wanted.Condition
	}
	at := slices.IndexFunc(found, func(v judge.Violation) bool { return hasRule(v) && v.Message == wanted.Message })
	if at < 0 {
		at = slices.IndexFunc(found, hasRule)
	}
	if at < 0 {
		return judge.Violation{}, false
	}
	return found[at], true
}

func (w *writer) encode(model *graph.Model) ([]byte, error) {
	if w.Language != index.TOSA {
		return mlirtext.Write(model, w.MLIR)
	}
	revision := w.program.Spec
	return tosafile.Write(model, tosafile.WriteOptions{
		Minor: w.Target.Version.Minor, Draft: revision.Draft && w.Target.Version == revision.Version,
		Note: w.Marker + "\n",
	})
}

func (w *writer) decode(data []byte) (*graph.Model, error) {
	if w.Language == index.TOSA {
		return tosafile.Read(bytes.NewReader(data), int64(len(data)))
	}
	only := mlirtext.Read(bytes.NewReader(data))[0]
	return only.Model, only.Err
}

// file returns the test as a file of its own.
func (t written) file(options Options) []byte {
	if options.Language == index.TOSA {
		return t.data
	}
	return fmt.Appendf(nil, "// %s\n// %s\n%s", options.Marker, t.summary(), t.data)
}

// summary returns "add.rank.past-limit is illegal: level: …".
func (t written) summary() string {
	text := t.Name + " is " + string(t.Verdict)
	if t.Verdict == index.Illegal {
		text += ": " + t.Rule + ": " + t.Message
	}
	return inert.Replace(phrase.OneLine(text))
}
