// Package suite makes the files of a test suite. Package search finds the operations; this one builds a whole graph
// around each, writes it, reads it back, and has the judge of models confirm its verdict.
package suite

import (
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

// Options say which suite to make.
type Options struct {
	Target    *spec.Target // for a device, the one that it narrows
	Operators []string     // in the order of the specification
	Language  index.Language
	MLIR      mlirtext.Release // for text
	Marker    string           // stands in the first line of every file but the index
}

// Suite is some files, and the list of the tests in them.
type Suite struct {
	Index *index.Index
	Files []File // all but the index
	// Unwritten are the operators that the target has, but of which no legal test could be written.
	Unwritten []string
}

// File is one file of a suite. Its name has no folder.
type File struct {
	Name string
	Data []byte
}

// Generate returns the suite of a program's rules. Each operator's files depend on its own rules alone, and on those
// of the constants and variables around it.
func Generate(program *rules.Program, options Options) (*Suite, error) {
	parts := make([]part, len(options.Operators))
	queue := make(chan int, len(parts))
	for i := range parts {
		queue <- i
	}
	close(queue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		j, err := judge.New(program)
		if err != nil {
			return nil, err
		}
		w := &writer{Options: options, program: program, judge: j}
		workers.Go(func() {
			for i := range queue {
				parts[i] = w.operator(program.Operator(options.Operators[i]))
			}
		})
	}
	workers.Wait()
	return join(parts, program, options), nil
}

// A part is the tests of one operator.
type part struct {
	tests       []written
	missing     []index.Missing
	isUnwritten bool
}

func (w *writer) operator(op *rules.Operator) part {
	found := search.New(w.program, w.Target, op).Suite()
	var p part
	for _, missing := range found.Missing {
		p.missing = append(p.missing, index.Missing{Name: missing.Name, Operator: op.Spec.Name, Reason: missing.Reason})
	}
	var plans []plan
	for _, test := range found.Tests {
		plans = append(plans, plan{Test: test, depth: 1})
	}
	for _, next := range slices.Concat(plans, w.nestingPlans(op, found.Tests)) {
		test, err := w.write(next)
		if err != nil {
			p.missing = append(p.missing, index.Missing{Name: next.Name, Operator: op.Spec.Name, Reason: err.Error()})
			continue
		}
		p.tests = append(p.tests, test)
	}
	isLegal := func(test written) bool { return test.Verdict == index.Legal }
	p.isUnwritten = slices.ContainsFunc(found.Tests, search.Test.Legal) && !slices.ContainsFunc(p.tests, isLegal)
	return p
}

func join(parts []part, program *rules.Program, options Options) *Suite {
	device := ""
	if backend := program.Backend(); backend != nil {
		device = backend.Name
	}
	s := &Suite{Index: index.New(options.Language, options.Target.String(), device)}
	for i, p := range parts {
		if p.isUnwritten {
			s.Unwritten = append(s.Unwritten, options.Operators[i])
		}
		s.Index.Missing = append(s.Index.Missing, p.missing...)
		if options.Language == index.Lit && len(p.tests) > 0 {
			s.Files = append(s.Files, litFile(p.tests, options))
		}
		for _, test := range p.tests {
			if options.Language != index.Lit {
				s.Files = append(s.Files, File{fmt.Sprint(test.Name, ".", options.Language), test.file(options)})
			}
			test.File = s.Files[len(s.Files)-1].Name
			s.Index.Tests = append(s.Index.Tests, test.Test)
		}
	}
	return s
}
