//go:build mlir

package mlirproof

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
)

// suite is the cases of one revision.
type suite struct {
	*rules.Program
	operators []*rules.Operator // those that have cases
	cases     []cases.Case
}

func load(t *testing.T, revision string) *rules.Program {
	t.Helper()
	return compile.New(testspec.Load(t, revision), compile.Options{Conditions: compile.BuiltinConditions()})
}

var (
	builtSuites    = map[string]suite{}
	buildingSuites sync.Mutex
)

// remember builds a suite only once.
func remember(name string, build func() suite) suite {
	buildingSuites.Lock()
	defer buildingSuites.Unlock()
	if _, built := builtSuites[name]; !built {
		builtSuites[name] = build()
	}
	return builtSuites[name]
}

// releasedOperators is a suite with every operator of TOSA 1.0, and no cases yet.
func releasedOperators(t *testing.T) suite {
	t.Helper()
	p := load(t, "v1.0.2")
	return suite{Program: p, operators: p.Operators()}
}

// blockOperators is the same for MLIR 22's block-scaled operators, from the revision that still has its extension mxfp.
func blockOperators(t *testing.T) suite {
	t.Helper()
	p := load(t, "1.1-efc88a1")
	lacksBlocks := func(op *rules.Operator) bool { return op.Spec.Argument("block_size") == nil }
	return suite{Program: p, operators: slices.DeleteFunc(p.Operators(), lacksBlocks)}
}

func releasedSuite(t *testing.T) suite {
	t.Helper()
	return remember("released", func() suite {
		s := releasedOperators(t)
		all := parseTargets(t, s.Spec, targets...)
		everything := all[len(all)-1]
		everything8K := *everything
		everything8K.Level = "8K"
		s.cases = slices.Concat(
			targetCases(t, s.Program), nearCases(s.Program, all, s.operators),
			on(everything, typeCases(t, s.Program)...),
			boundCases(s.Program, s.operators, all[0], all[1], all[3], &everything8K),
			on(&everything8K, withNumber(t, s.Program, "RESHAPE", "shape", -1), lowestByMinusOne(s.Program)),
			on(&everything8K, customOfRank(t, s.Program, 6), customOfRank(t, s.Program, 7)))
		return s
	})
}

// shapeSuite has the shape operators that MLIR 22 took from the draft of 1.1.
func shapeSuite(t *testing.T) suite {
	t.Helper()
	return remember("shape", func() suite {
		p := load(t, "builtin")
		operators := slices.DeleteFunc(p.Operators(), func(op *rules.Operator) bool {
			return op.Spec.Group != "shape" || op.Spec.Name == "ASSERT_EQUAL_SHAPE"
		})
		targets := parseTargets(t, p.Spec, "TOSA-1.1+INT+FP+shape+8k", "TOSA-1.1+INT+FP+shape+dynamic")
		overflow := on(targets[0], withNumber(t, p, "SLICE_SHAPE", "start", math.MaxInt32))
		return suite{p, operators,
			slices.Concat(nearCases(p, targets, operators), boundCases(p, operators, targets...), overflow)}
	})
}

func blockSuite(t *testing.T) suite {
	t.Helper()
	return remember("block", func() suite {
		s := blockOperators(t)
		targets := parseTargets(t, s.Spec, "TOSA-1.1+FP+mxfp+bf16+8k", "TOSA-1.1+FP+mxfp")
		s.cases = append(nearCases(s.Program, targets, s.operators), boundCases(s.Program, s.operators, targets[0])...)
		return s
	})
}

func allSuites(t *testing.T) []suite {
	t.Helper()
	return []suite{releasedSuite(t), shapeSuite(t), blockSuite(t)}
}
