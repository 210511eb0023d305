// Package search finds tests in a rule program: legal operations at every bound, and illegal ones just past it.
//
// It knows no operator. A test is a goal, which is an expression such as "stride_y is MAX_STRIDE + 1". The search
// starts from a small operation, and works a failing comparison backwards to the numbers, ranks and types that would
// make it hold. Each such move gives a new operation with inferred outputs, and the one that is nearest to meeting the
// goal and all assertions is taken further. Nothing is random, and no operator's search depends on another's.
package search

import (
	"runtime"
	"slices"
	"sync"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A Test is an operation with its verdict.
type Test struct {
	Name string // unique, and safe as a file's name: conv2d.stride_y.at-limit
	rules.Operation
	Violations []check.Violation // in the order in which validate gives them

	assertion *rules.Assertion // the one that the test was made for, if any
}

// Legal reports whether the target, or the device, must accept the operation.
func (t Test) Legal() bool { return len(t.Violations) == 0 }

// Violation returns the violation that an illegal test was made for. It need not be the first, since some bounds cannot
// be passed without breaking another rule too.
func (t Test) Violation() check.Violation {
	isIntended := func(v check.Violation) bool { return v.Assertion == t.assertion }
	return t.Violations[max(slices.IndexFunc(t.Violations, isIntended), 0)]
}

// Missing is a test that the rules ask for, and that the search did not find.
type Missing struct {
	Name     string
	Operator string
	Reason   string
}

// A Suite is the tests of some operators.
type Suite struct {
	Tests   []Test
	Missing []Missing
}

// Find returns the suite of some operators, or of all for nil. The program's backend, if it has one, must have the
// same target.
func Find(p *rules.Program, target *spec.Target, operators []*rules.Operator) Suite {
	if operators == nil {
		operators = p.Operators()
	}
	suites := make([]Suite, len(operators))
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	var searches sync.WaitGroup
	for i, op := range operators {
		turns <- struct{}{}
		searches.Go(func() {
			suites[i] = New(p, target, op).Suite()
			<-turns
		})
	}
	searches.Wait()
	var all Suite
	for _, suite := range suites {
		all.Tests = append(all.Tests, suite.Tests...)
		all.Missing = append(all.Missing, suite.Missing...)
	}
	return all
}
