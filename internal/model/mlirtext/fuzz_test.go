package mlirtext

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
)

// checkAnyText requires a whole model or an error with its place. It reports whether there was a model.
func checkAnyText(t *testing.T, text string) bool {
	model, err := readFirst(strings.NewReader(text))
	var refusal *graph.Error
	if err != nil && (!errors.As(err, &refusal) || refusal.Line < 1 || refusal.Column < 1) {
		t.Fatalf("%q gives an error with no place: %v", text, err)
	}
	if err != nil {
		return false
	}
	checkOperations(t, model.Globals)
	for _, function := range model.Graphs {
		checkOperations(t, function.Operations)
	}
	return true
}

// checkOperations requires what the graph promises to those who use it.
func checkOperations(t *testing.T, operations []*graph.Operation) {
	for _, operation := range operations {
		if slices.Contains(operation.Operands, nil) || slices.Contains(operation.Results, nil) {
			t.Fatalf("%s at %v has a nil value", operation.Operator, operation.Place)
		}
		for _, attribute := range operation.Attributes {
			if attribute.Kind == graph.ConstantAttribute {
				checkConstant(t, attribute.Constant)
			}
		}
		for _, nested := range operation.Graphs {
			checkOperations(t, nested.Operations)
		}
	}
}

func checkConstant(t *testing.T, constant *graph.Constant) {
	kept := int64(len(constant.Ints) + len(constant.Floats))
	count, sized := elementCount(constant.Type)
	if kept > graph.MaxVector || constant.Splat && kept != 1 || !constant.Splat && sized && kept > 0 && kept != count {
		t.Fatalf("the contents of %+v do not fit it", constant)
	}
}

func FuzzRead(f *testing.F) {
	for _, part := range strings.Split(forms(f), "\n\n") {
		f.Add(part)
	}
	f.Add(forms(f))
	f.Add(constant(`dense<tensor<2x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E5M2, {1.0}>> : [1.0 : f8E5M2, 2.0]>`))
	f.Add(constant(`dense<"0x0102"> : tensor<9xi1>`))
	f.Add(function("%0:2 = a.b(%i = %x) { ^b(%j: !T): tosa.dim %j axis(0) nan_mode<IGNORE> : (!T) -> () } loc(#a)"))
	f.Add(`"func.func"() <{function_type = () -> ()}> ({"tosa.variable"() {var_shape = dense<1> : tensor<2xindex>}
		: () -> ()}) : () -> ()`)
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, text) })
}

// Swapping whole tokens leaves much of a model readable, so it reaches further than changed bytes do.
func TestSeededMutations(t *testing.T) {
	tokens := regexp.MustCompile(`\s*(\d+|[\w.]+|\S)`).FindAllString(forms(t), -1)
	extremes := []string{"", "0", "1000000", "4294967296", "9223372036854775807", "-1", "?", "\x00", "\n"}
	random := rand.New(rand.NewPCG(1, 2))
	read := 0
	for range 3000 {
		mutant := slices.Clone(tokens)
		for range 1 + random.IntN(2) {
			source := [][]string{tokens, extremes}[random.IntN(2)]
			mutant[random.IntN(len(mutant))] = source[random.IntN(len(source))]
		}
		if checkAnyText(t, strings.Join(mutant, "")) {
			read++
		}
	}
	if read < 100 || read > 2900 {
		t.Errorf("%d of the mutants were read, so few paths were tried", read)
	}
}

func TestNumbersInTheTextAllocateLittle(t *testing.T) {
	const most = 4*maxNumbered + 1<<20 // the table of numbered names, and the parser's own room
	for _, text := range []string{
		constant("dense<1> : tensor<4000000000xi32>"),
		constant(`dense<"0x01"> : tensor<4000000000xi8>`),
		function(`"tosa.variable"() {var_shape = dense<1> : tensor<4000000000xindex>} : () -> ()`),
		function("%0:1000000 = a.b"),
		function("%999999 = tosa.abs %x#999999999 : (!T) -> !tosa.shape<4000000000>"),
	} {
		if size := testenv.Allocated(func() { checkAnyText(t, text) }); size > most {
			t.Errorf("%q allocates %d bytes", text, size)
		}
	}
}
