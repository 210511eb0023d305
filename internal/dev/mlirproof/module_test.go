//go:build mlir

package mlirproof

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/rules"
	tests "github.com/tosagen/tosagen/internal/suite"
	"github.com/tosagen/tosagen/spec"
)

var release22 = mlirtext.Releases[0]

// moduleOf returns a module around an operation, or "" if MLIR 22 has no way to say it.
func moduleOf(o rules.Operation) string {
	text, err := mlirtext.Write(tests.Model(o), release22)
	if err != nil {
		return ""
	}
	return string(text)
}

func modulesOf(operations []rules.Operation) []string {
	modules := make([]string, len(operations))
	for i, o := range operations {
		modules[i] = moduleOf(o)
	}
	return modules
}

// expressible reports whether an operation has a module, and nothing in it is unknown or of the wrong form.
func expressible(o rules.Operation) bool {
	for i, arg := range o.Operator.Arguments {
		v := o.Args[i]
		isText := arg.Kind == spec.KindString && v.Form == rules.FormOpaque
		isLeftOut := arg.Optional && v.Form == rules.FormAbsent
		// The type of a result holds only a shape's length.
		isShapeResult := arg.Category == spec.Output && arg.Kind == spec.KindShape && v.Form == rules.FormShape
		isPlain := arg.Accepts(v.Form) && isKnown(v) && hasItsForm(arg, v)
		if !isText && !isLeftOut && !isShapeResult && !isPlain {
			return false
		}
	}
	return moduleOf(o) != ""
}

func isKnown(v rules.Value) bool {
	// The rule program keeps the lowest numbers for what is unknown or a fault.
	isNoNumber := func(n int64) bool { return n < math.MinInt64/2 }
	openForms := []rules.Form{rules.FormAbsent, rules.FormUnranked, rules.FormOpaque, rules.FormShape}
	isOpen := slices.Contains(openForms, v.Form)
	return !isOpen && !slices.ContainsFunc(v.Dimensions, isNoNumber) && !slices.ContainsFunc(v.Numbers, isNoNumber) &&
		!slices.ContainsFunc(v.Members, func(member rules.Value) bool { return !isKnown(member) })
}

// hasItsForm leaves out what the generated validators take in place of a tensor or of one value, but no file does.
func hasItsForm(arg *rules.Argument, v rules.Value) bool {
	isOperand := arg.Category != spec.Attribute
	switch {
	case arg.Enum != nil && v.Form != rules.FormScalar:
		isChosen := func(value *spec.EnumValue) bool { return slices.Equal(v.Numbers, []int64{value.Value}) }
		return slices.ContainsFunc(arg.Enum.Values, isChosen)
	case arg.Kind == spec.KindScalar:
		return len(v.Numbers)+len(v.Reals) == 1
	case arg.Kind == spec.KindTensorList:
		return !slices.ContainsFunc(v.Members, func(member rules.Value) bool { return member.Form != rules.FormTensor })
	case arg.Kind == spec.KindTensor && (isOperand || arg.Slot >= 0):
		return v.Form == rules.FormTensor
	case arg.Kind == spec.KindTensor || arg.Kind == spec.KindShape:
		return v.Form == rules.FormInts
	}
	return true
}

func argument(o rules.Operation, name string) *rules.Value {
	return &o.Args[slices.IndexFunc(o.Operator.Arguments, func(arg *rules.Argument) bool { return arg.Name == name })]
}

func read(t *testing.T, module string) *graph.Model {
	t.Helper()
	part := mlirtext.Read(strings.NewReader(module))[0]
	if part.Err != nil {
		t.Fatalf("%v\n%.2000s", part.Err, module)
	}
	return part.Model
}

// validator gives the answers of "tosagen validate".
type validator struct{ judge *judge.Judge }

func newValidator(t *testing.T, p *rules.Program) validator {
	t.Helper()
	j, err := judge.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return validator{j}
}

func (v validator) violations(t *testing.T, module string, target *spec.Target) []judge.Violation {
	t.Helper()
	found, err := v.judge.Violations(read(t, module), target)
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, module)
	}
	return found
}
