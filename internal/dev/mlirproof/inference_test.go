//go:build mlir

package mlirproof

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// inferredPerOperator is how many legal operations each operator gets. One in four keeps all that its inputs say.
const inferredPerOperator = 40

// question is a legal operation of which the outputs' shapes, and maybe parts of the inputs', are erased.
type question struct {
	cases.Case
	truth  []rules.Value // the outputs as they were
	isOpen bool
}

func outputsOf(o rules.Operation) []rules.Value {
	var tensors []rules.Value
	for i, arg := range o.Operator.Arguments {
		if arg.Category == spec.Output && arg.Kind == spec.KindTensor {
			tensors = append(tensors, o.Args[i])
		} else if arg.Category == spec.Output {
			tensors = append(tensors, o.Args[i].Members...)
		}
	}
	return tensors
}

func newQuestion(c cases.Case, isOpen bool, random *rand.Rand) question {
	q := question{Case: c, truth: outputsOf(c.Operation), isOpen: isOpen}
	q.Args = slices.Clone(c.Args)
	erase := func(v rules.Value) rules.Value { return rules.Unranked(v.Type) }
	blur := func(v rules.Value) rules.Value {
		if v.Constant {
			return v
		}
		if random.IntN(8) == 0 {
			return erase(v)
		}
		v.Dimensions = slices.Clone(v.Dimensions)
		for i := range v.Dimensions {
			if random.IntN(3) == 0 {
				v.Dimensions[i] = rules.Unknown
			}
		}
		return v
	}
	for i, arg := range c.Operator.Arguments {
		if arg.Category == spec.Output {
			q.Args[i] = eachTensor(c.Args[i], erase)
		} else if arg.Category == spec.Input && isOpen {
			q.Args[i] = eachTensor(c.Args[i], blur)
		}
	}
	return q
}

// questions leaves out the operators whose results MLIR does not let be open: constants, shapes and variables.
func questions(s suite) []question {
	generator, random := cases.New(s.Program, 23), rand.New(rand.NewPCG(23, 23))
	generator.Targets = []*spec.Target{s.Largest()}
	var all []question
	for _, op := range s.operators {
		for i := range inferredPerOperator {
			c, _ := generator.Legal(op)
			isFixed := op.Spec.Name == "CONST" || op.Spec.Group == "variable"
			if expressible(c.Operation) && outputsOf(c.Operation) != nil && !isFixed {
				all = append(all, newQuestion(c, i%4 != 0, random))
			}
		}
	}
	return all
}

// resultsIn returns the shapes of the results of the last operation of an operator in a module.
func resultsIn(t *testing.T, module string, op *rules.Operator) []rules.Value {
	t.Helper()
	var results []rules.Value
	for _, operation := range read(t, module).Graphs[0].Operations {
		if operation.Operator != op.Spec.Name {
			continue
		}
		results = nil
		for _, result := range operation.Results {
			shape := rules.Tensor("", result.Type.Dims...)
			if result.Type.Kind == graph.UnrankedType {
				shape = rules.Unranked("")
			}
			results = append(results, shape)
		}
	}
	return results
}

// comparison is what both have inferred of one output.
type comparison struct {
	question
	truth, ours, theirs rules.Value
}

// knowsMore reports whether a says something of a shape that b leaves open.
func knowsMore(a, b rules.Value) bool {
	if a.Form != b.Form {
		return a.Form == rules.FormTensor
	}
	for i, n := range a.Dimensions {
		if n != rules.Unknown && i < len(b.Dimensions) && b.Dimensions[i] == rules.Unknown {
			return true
		}
	}
	return false
}

// contradicts reports whether an inferred shape is not that of the legal operation from which it was erased.
func contradicts(inferred, truth rules.Value) bool {
	fits := func(a, b int64) bool { return a == b || a == rules.Unknown }
	return inferred.Form == rules.FormTensor && !slices.EqualFunc(inferred.Dimensions, truth.Dimensions, fits)
}

func (c comparison) isOf(operators ...string) bool {
	return slices.Contains(operators, c.Operator.Spec.Name)
}

func (c comparison) String() string {
	shape := func(v rules.Value) graph.Type {
		if v.Form == rules.FormUnranked {
			return graph.Type{Kind: graph.UnrankedType}
		}
		return graph.Type{Kind: graph.TensorType, Dims: v.Dimensions}
	}
	return fmt.Sprintf("it was %s; we infer %s, and MLIR %s\n%s",
		shape(c.truth), shape(c.ours), shape(c.theirs), moduleOf(c.Operation))
}

func TestInferenceAgainstMLIR(t *testing.T) {
	t.Parallel()
	var equal, open, unread int
	explained, answered := make([]int, len(inferenceDifferences)), map[string]bool{}
	for _, s := range []suite{releasedOperators(t), blockOperators(t)} {
		all := questions(s)
		operations := make([]rules.Operation, len(all))
		for i, q := range all {
			operations[i] = q.Operation
		}
		flags := []string{"--tosa-infer-shapes", "--mlir-print-op-generic"}
		for i, answer := range answers(t, testenv.Program(t, "mlir-opt-22"), flags, modulesOf(operations)) {
			q := all[i]
			completed, violations := check.For(s.Program, q.Target).Infer(q.Operation)
			if violations != nil {
				t.Errorf("%v\n%s", violations, moduleOf(q.Operation))
			}
			if answer.errors != nil {
				unread++
				// Its verifiers crash on some unranked inputs, and take some open dimensions for numbers.
				if !q.isOpen {
					t.Errorf("%s\n%s", answer.errors, moduleOf(q.Operation))
				}
				continue
			}
			answered[q.Operator.Spec.Name] = true
			theirs := resultsIn(t, answer.output, q.Operator)
			for i, ours := range outputsOf(completed) {
				c := comparison{q, q.truth[i], ours, theirs[i]}
				kind := slices.IndexFunc(inferenceDifferences, func(d inferenceDifference) bool { return d.applies(c) })
				switch {
				case contradicts(c.ours, c.truth):
					t.Errorf("we are wrong: %s", c)
				case c.ours.Form == c.theirs.Form && slices.Equal(c.ours.Dimensions, c.theirs.Dimensions):
					equal++
					if q.isOpen {
						open++
					}
				case kind >= 0:
					explained[kind]++
				default:
					t.Error(c)
				}
			}
		}
	}
	t.Logf("%d outputs of %d operators are equal, %d of them from open inputs; MLIR refuses %d operations",
		equal, len(answered), open, unread)
	for i, d := range inferenceDifferences {
		t.Logf("%4d by %s: %s", explained[i], d.place, d.says)
		if explained[i] == 0 {
			t.Errorf("no case needs this explanation: %s", d.says)
		}
	}
}

// inferenceDifference is a kind of output of which MLIR 22 infers something else than follows from the specification.
type inferenceDifference struct {
	place, says string // as in difference
	applies     func(comparison) bool
}

var inferenceDifferences = []inferenceDifference{
	{
		place: "broadcast_shape.tosac",
		says:  "ranks are equal, and a dimension above 1 is the output's; MLIR infers nothing if any dimension is open",
		applies: func(c comparison) bool {
			broadcasts := c.Operator.Spec.Argument("input2") != nil
			return broadcasts && c.isOpen && c.theirs.Form == rules.FormUnranked
		},
	},
	{
		place: "tosa.xml, the shapes of FFT2D, RFFT2D, RESIZE and TRANSPOSE",
		says:  "they fix the rank, and name dimensions; MLIR gives up at an open input, or reads only one",
		applies: func(c comparison) bool {
			knowsLess := !knowsMore(c.theirs, c.ours) && !contradicts(c.theirs, c.truth)
			return c.isOf("FFT2D", "RFFT2D", "RESIZE", "TRANSPOSE") && c.isOpen && knowsLess
		},
	},
	{
		place: "COND_IF.tosac, WHILE_LOOP.tosac",
		says:  "the outputs have the shapes that the graphs state; MLIR replaces those with the operands'",
		applies: func(c comparison) bool {
			return c.isOf("COND_IF", "WHILE_LOOP") && c.isOpen &&
				!knowsMore(c.theirs, c.ours) && !contradicts(c.theirs, c.truth)
		},
	},
	{
		place: "CONV2D.tosac and the other convolutions, BC",
		says:  "a bias of one element fits any number of channels; MLIR guesses those that the weight leaves open",
		applies: func(c comparison) bool {
			if c.Operator.Spec.Argument("bias") == nil || c.theirs.Form != rules.FormTensor {
				return false
			}
			last, bias := len(c.ours.Dimensions)-1, argument(c.Operation, "bias").Dimensions
			isOnlyChannels := slices.Equal(c.ours.Dimensions[:last], c.theirs.Dimensions[:last])
			// With a known bias of more elements we have the channels, and TRANSPOSE_CONV2D still guesses.
			isDecided := len(bias) == 1 && bias[0] > 1
			return isOnlyChannels && (c.ours.Dimensions[last] == rules.Unknown) != isDecided
		},
	},
}
