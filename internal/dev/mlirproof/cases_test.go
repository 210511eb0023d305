//go:build mlir

package mlirproof

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/suite/search"
	"github.com/tosagen/tosagen/spec"
)

var targets = []string{
	"TOSA-1.0+INT+8k", "TOSA-1.0+FP", "TOSA-1.0+INT+int16+int4+doubleround+variable",
	"TOSA-1.0+FP+bf16+fp8e4m3+fft+controlflow+8k",
	"TOSA-1.0+INT+FP+fp8e5m2+dynamic+inexactround+variable+controlflow+8k",
	"TOSA-1.0+INT+FP+int16+int4+bf16+fp8e4m3+fp8e5m2+fft+variable+controlflow+doubleround+inexactround+dynamic",
}

// legal returns a small operation with a signature, which is legal on the largest target.
func legal(t *testing.T, p *rules.Program, op *rules.Operator, signature *rules.Signature) rules.Operation {
	t.Helper()
	o, ok := search.New(p, p.Largest(), op).Legal(signature)
	if !ok {
		t.Fatalf("%s has no legal operation of %v", op.Spec.Name, signature.Types)
	}
	return o
}

// retyped returns an operation in which every argument of one symbolic type has another type. They change together,
// or MLIR's verifiers would answer before its table.
func retyped(o rules.Operation, symbol int, t spec.Type) rules.Operation {
	o.Args = slices.Clone(o.Args)
	for i, arg := range o.Operator.Arguments {
		if arg.Slot < 0 || o.Operator.Spec.Slots[arg.Slot].Symbol != symbol {
			continue
		}
		if v := o.Args[i]; v.Form == rules.FormScalar || v.Form == rules.FormEnum {
			o.Args[i] = rules.Value{Form: rules.FormScalar, Constant: true, Type: t}
		}
		o.Args[i] = eachTensor(o.Args[i], func(v rules.Value) rules.Value {
			v.Type, v.Numbers, v.Reals = t, nil, nil
			return v
		})
	}
	return o
}

// eachTensor returns a value in which the tensor, or each one of the list, is changed.
func eachTensor(v rules.Value, change func(rules.Value) rules.Value) rules.Value {
	if v.Form == rules.FormTensor {
		return change(v)
	}
	v.Members = slices.Clone(v.Members)
	for i := range v.Members {
		v.Members[i] = eachTensor(v.Members[i], change)
	}
	return v
}

// typeCases returns every signature, and for each a near miss.
func typeCases(t *testing.T, p *rules.Program) []rules.Operation {
	t.Helper()
	var all []rules.Operation
	types, random := p.Spec.Types(), rand.New(rand.NewPCG(4, 4))
	for _, op := range p.Operators() {
		for _, signature := range op.Signatures {
			o := legal(t, p, op, signature)
			all = append(all, o)
			if slots := op.Spec.Slots; len(slots) > 0 {
				all = append(all, retyped(o, slots[random.IntN(len(slots))].Symbol, types[random.IntN(len(types))]))
			}
		}
	}
	return slices.DeleteFunc(all, func(o rules.Operation) bool { return moduleOf(o) == "" })
}

// boundCases returns the operations of "tosagen tests": those on both sides of every bound.
func boundCases(p *rules.Program, operators []*rules.Operator, targets ...*spec.Target) []cases.Case {
	var all []cases.Case
	for _, target := range targets {
		for _, test := range search.Find(p, target, operators).Tests {
			if moduleOf(test.Operation) != "" {
				all = append(all, cases.Case{Target: target, Operation: test.Operation})
			}
		}
	}
	return all
}

// withNumber returns a legal operation in which the first number of an argument is replaced. It makes the cases that
// are too far from any bound for the search, and too rare for a seed.
func withNumber(t *testing.T, p *rules.Program, operator, name string, number int64) rules.Operation {
	t.Helper()
	op := p.Operator(operator)
	o := legal(t, p, op, op.Signatures[0])
	o.Args = slices.Clone(o.Args)
	v := argument(o, name)
	v.Numbers = slices.Concat([]int64{number}, v.Numbers[1:])
	return o
}

// lowestByMinusOne returns the one INTDIV whose quotient does not fit its type.
func lowestByMinusOne(p *rules.Program) rules.Operation {
	constant := func(n int64) rules.Value {
		return rules.Value{Form: rules.FormTensor, Constant: true, Type: "i32_t", Numbers: []int64{n}}
	}
	args := []rules.Value{constant(math.MinInt32), constant(-1), rules.Tensor("i32_t")}
	return rules.Operation{Operator: p.Operator("INTDIV"), Args: args}
}

// customOfRank returns a CUSTOM, which has no rule on ranks, with one input of a rank.
func customOfRank(t *testing.T, p *rules.Program, rank int) rules.Operation {
	t.Helper()
	op := p.Operator("CUSTOM")
	o := legal(t, p, op, op.Signatures[0])
	o.Args = slices.Clone(o.Args)
	*argument(o, "input_list") = rules.List(rules.Tensor("i32_t", slices.Repeat([]int64{1}, rank)...))
	return o
}

// targetCases returns each extension beside each profile and beside none, with operations that any target may have.
func targetCases(t *testing.T, p *rules.Program) []cases.Case {
	t.Helper()
	var all []cases.Case
	s := p.Spec
	for _, extension := range s.Extensions {
		for _, profiles := range [][]string{nil, {"PRO-INT"}, {"PRO-FP"}} {
			target := &spec.Target{Version: s.Version, Profiles: profiles, Level: "8K"}
			target.Extensions = []string{extension.Name}
			for _, name := range []string{"ADD", "SUB", "INTDIV", "LOGICAL_NOT", "REDUCE_ANY"} {
				op := p.Operator(name)
				all = append(all, on(target, legal(t, p, op, op.Signatures[0]))...)
			}
		}
	}
	return all
}

func on(target *spec.Target, operations ...rules.Operation) []cases.Case {
	all := make([]cases.Case, len(operations))
	for i, o := range operations {
		all[i] = cases.Case{Target: target, Operation: o}
	}
	return all
}

func parseTargets(t *testing.T, s *spec.Spec, texts ...string) []*spec.Target {
	t.Helper()
	var parsed []*spec.Target
	for _, text := range texts {
		target, err := s.ParseTarget(text)
		if err != nil {
			t.Fatal(err)
		}
		parsed = append(parsed, target)
	}
	return parsed
}
