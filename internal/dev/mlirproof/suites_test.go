//go:build mlir

package mlirproof

import (
	"slices"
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

var builtSuites = map[string]suite{}

// remember builds a suite only once. The tests that use one do not run in parallel.
func remember(name string, build func() suite) suite {
	if _, built := builtSuites[name]; !built {
		builtSuites[name] = build()
	}
	return builtSuites[name]
}

// releasedSuite has every operator of TOSA 1.0.
func releasedSuite(t *testing.T) suite {
	t.Helper()
	return remember("released", func() suite {
		p := load(t, "v1.0.2")
		near := nearCases(p, parseTargets(t, p.Spec, targets...), p.Operators())
		return suite{p, p.Operators(), append(tableCases(t, p), near...)}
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
		return suite{p, operators, nearCases(p, targets, operators)}
	})
}

// blockSuite has MLIR 22's block-scaled operators, from the revision that still has its extension mxfp.
func blockSuite(t *testing.T) suite {
	t.Helper()
	return remember("block", func() suite {
		p := load(t, "1.1-efc88a1")
		operators := slices.DeleteFunc(p.Operators(), func(op *rules.Operator) bool {
			return op.Spec.Argument("block_size") == nil
		})
		targets := parseTargets(t, p.Spec, "TOSA-1.1+FP+mxfp+bf16+8k", "TOSA-1.1+FP+mxfp")
		edges := on(targets[0], edgeCases(p, targets[0])...)
		return suite{p, operators, append(nearCases(p, targets, operators), edges...)}
	})
}

func allSuites(t *testing.T) []suite {
	t.Helper()
	return []suite{releasedSuite(t), shapeSuite(t), blockSuite(t)}
}
