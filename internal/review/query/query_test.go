package query

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func TestNamesAsPeopleTypeThem(t *testing.T) {
	s := testspec.Load(t, "builtin")
	for _, typed := range []string{"AVG_POOL2D", "avg_pool2d", "tosa.avg_pool2d", "TOSA.AvgPool2D", "avg-pool2d"} {
		if op, err := FindOperator(s, typed); err != nil || op.Name != "AVG_POOL2D" {
			t.Errorf("%s: got %v, %v", typed, op, err)
		}
	}
	for want, spellings := range map[spec.Type][]string{
		"fp16_t": {"fp16", "FP16_T", "f16", "float16", "half", "fp16T"},
		"bf16_t": {"BF16", "bfloat16"}, "i8_t": {"int8", "int8_t", "si8"},
		"bool_t": {"i1", "boolean", "boolT"}, "fp8e4m3_t": {"f8E4M3FN", "float8_e4m3fn"},
		"fp8ue8m0_t": {"f8E8M0FNU"}, "bs32_fp8ue8m0_mxint8_t": {"BS32_FP8UE8M0_MXINT8"},
	} {
		for _, typed := range spellings {
			if got, err := findType(s, typed); got != want {
				t.Errorf("%s: got %q, %v", typed, got, err)
			}
		}
	}
	for _, typed := range []string{"", "uint8", "f64", "f8E4M3FNUZ"} {
		if got, err := findType(s, typed); err == nil {
			t.Errorf("%q was taken for %s", typed, got)
		}
	}
}

func TestCounts(t *testing.T) {
	for _, revision := range []string{"builtin", "v1.0.2", "1.1-2961168"} {
		t.Run(revision, func(t *testing.T) {
			s := testspec.Load(t, revision)
			for spelled, want := range map[string]string{
				"TOSA-1.0+INT": "55 130", "TOSA-1.0+INT+int16": "55 148", "TOSA-1.0+FP": "60 150",
			} {
				target, _ := s.ParseTarget(spelled)
				if l := List(compile.New(s, compile.Options{}), target); fmt.Sprint(len(l.Operators), l.Tuples) != want {
					t.Errorf("%s gets %d operators and %d tuples, want %s", spelled, len(l.Operators), l.Tuples, want)
				}
			}
		})
	}
}

// canUse reports whether a target gets one of the tuples, and a value for each enum that an operation must give.
func canUse(target *spec.Target, op *spec.Operator, tuples []*spec.Tuple) bool {
	for _, arg := range op.Arguments {
		isUsable := func(v *spec.EnumValue) bool {
			return arg.Enum.Requires(v) == nil || target.Meets(arg.Enum.Requires(v))
		}
		if arg.Enum != nil && !arg.Optional && !slices.ContainsFunc(arg.Enum.Values, isUsable) {
			return false
		}
	}
	return slices.ContainsFunc(tuples, target.Allows)
}

// Each answer is checked against the tuples themselves, and each proposed target by asking again.
func TestExplainAgreesWithTheModel(t *testing.T) {
	s, random := testspec.Load(t, "builtin"), rand.New(rand.NewPCG(7, 7))
	p := program(s)
	types, seen := s.Types(), map[string]int{}
	for range 600 {
		targets := []string{"TOSA-1.0+INT", "TOSA-1.0+FP+bf16+8k", "TOSA-1.1+INT+int64", "TOSA-1.1+FP+mx_common"}
		spelled := targets[random.IntN(len(targets))]
		target, _ := s.ParseTarget(spelled)
		op := s.Operators[random.IntN(len(s.Operators))]
		matching, model := op.Tuples(), op.Tuples()[random.IntN(len(op.Tuples()))]
		var words []string
		for _, slot := range op.Slots {
			typ := model.Types[slot.Symbol]
			if random.IntN(8) == 0 {
				typ = types[random.IntN(len(types))]
			}
			if random.IntN(2) == 0 {
				words = append(words, slot.Name+"="+typ.Short())
				matching = slices.DeleteFunc(matching, func(tuple *spec.Tuple) bool {
					return tuple.Types[slot.Symbol] != typ
				})
			}
		}
		e, err := Explain(p, op, words, target)
		if err != nil || e.Allowed != canUse(target, op, matching) {
			t.Fatalf("%s %s %v: got %+v, %v", spelled, op, words, e, err)
		}
		seen[fmt.Sprint(e.Allowed, len(e.Changes) > 0, len(e.Nearest) > 0)]++
		for _, change := range e.Changes {
			larger, err := s.ParseTarget(change.Target)
			if err != nil || !canUse(larger, op, matching) || larger.Level != target.Level {
				t.Fatalf("%s %s %v: %s does not help: %v", spelled, op, words, change, err)
			}
			for _, name := range change.Add {
				smaller, isName := *larger, func(other string) bool { return other == name }
				smaller.Profiles = slices.DeleteFunc(slices.Clone(larger.Profiles), isName)
				smaller.Extensions = slices.DeleteFunc(slices.Clone(larger.Extensions), isName)
				if s.CheckTarget(&smaller) == nil && canUse(&smaller, op, matching) {
					t.Errorf("%s %s %v: %s does not need %s", spelled, op, words, change, name)
				}
			}
		}
	}
	if len(seen) != 3 || seen["false false false"] > 0 {
		t.Errorf("each answer is a yes, a change or some nearest tuples, and all three occur; got %v", seen)
	}
}

func program(s *spec.Spec) *rules.Program {
	return compile.New(s, compile.Options{Conditions: compile.BuiltinConditions()})
}

// ask returns the text of explain, or of show if the question starts with that word.
func ask(t *testing.T, s *spec.Spec, spelled, question string) string {
	t.Helper()
	var target *spec.Target
	var err error
	if spelled != "" {
		if target, err = s.ParseTarget(spelled); err != nil {
			t.Fatal(err)
		}
	}
	var text strings.Builder
	var e *Explanation
	if words := strings.Fields(question); words[0] == "show" {
		err = Describe(program(s), s.Operator(words[1]), target).WriteText(&text)
	} else if e, err = Explain(program(s), s.Operator(words[0]), words[1:], target); err == nil {
		err = e.WriteText(&text)
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return text.String()
}

// wantAnswers takes a target, a question, and parts of the answer. A part that starts with "!" must be absent.
func wantAnswers(t *testing.T, s *spec.Spec, cases [][]string) {
	t.Helper()
	for _, c := range cases {
		answer := ask(t, s, c[0], c[1])
		for _, part := range c[2:] {
			text, isAbsent := strings.CutPrefix(part, "!")
			if strings.Contains(answer, text) == isAbsent {
				t.Errorf("%s, %s: want %q in:\n%s", c[0], c[1], part, answer)
			}
		}
	}
}

func TestAnArgumentsOwnRequirement(t *testing.T) {
	s := testspec.Small(t, "border</description>", `border</description><op_profile name="EXT-DYNAMIC"/>`,
		"</ctc_remove>", `</ctc_remove><op_profile name="PRO-FP"/>`)
	wantAnswers(t, s, [][]string{
		{"1.0+INT", "BLUR2D input=i8", "yes: "},
		{"1.0+INT", "BLUR2D edge=REPEAT", "the argument edge needs EXT-DYNAMIC",
			"add EXT-DYNAMIC: TOSA-1.0+INT+dynamic"},
		{"1.0+INT", "BLUR2D edge=MIRROR", "add EXT-INT16, EXT-DYNAMIC"},
		{"1.0+INT", "BLUR2D input_zp=i8", "no: ", "add PRO-FP"},
		{"1.0+INT+dynamic", "BLUR2D edge=REPEAT", "yes: "},
		{"", "BLUR2D edge=REPEAT input=i8", "yes: ", "EXT-DYNAMIC and PRO-INT (1.0)"},
		{"", "show BLUR2D",
			"only some targets have\n  input_zp  needs PRO-FP\n  edge      needs EXT-DYNAMIC", "MIRROR"},
		{"1.0+INT+FP", "show BLUR2D", "TOSA-1.0+INT+FP lacks\n  edge  needs EXT-DYNAMIC", "!edge_mode_t", "!MIRROR"},
		{"1.0+INT+FP+dynamic", "show BLUR2D", "edge_mode_t", "!lacks"},
	})
}

func TestFlagsSignsAndCounts(t *testing.T) {
	wantAnswers(t, testspec.Load(t, "builtin"), [][]string{
		{"1.0+INT", "RESCALE input=uint8", "yes: ", "input=uint8 was read as input=i8 input_unsigned=true"},
		{"1.0+INT", "RESCALE output=ui16", "yes: ", "output=i16 output_unsigned=true"},
		{"1.0+INT", "RESCALE output_unsigned=TRUE", "yes: TOSA-1.0+INT allows RESCALE with output_unsigned=true"},
		{"", "RESCALE output_unsigned=bool", "yes: "},
		{"", "RESCALE output_unsigned=maybe", `error: output_unsigned is true or false, not "maybe"`},
		{"", "RESCALE input=uint8 input_unsigned=false", "error: both input_unsigned=true and input_unsigned=false"},
		{"", "ADD input1=uint32", "its integers have no sign; ask for input1=i32", "RESCALE", "!mxint8"},
		{"", "show TABLE", "input1=table=output=i8 TABLE_SIZE=256", "output=i32 TABLE_SIZE=513"},
		{"1.0+INT", "TABLE TABLE_SIZE=513", "add EXT-INT16"},
		{"", "TABLE TABLE_SIZE=512", "error: TABLE_SIZE is one of 256, 513, not 512"},
		{"", "CONV2D stride=[2,2]", "error: stride=[2,2] gives a number", "tosagen show CONV2D"},
		{"", "ARGMAX axis=-1", "error: axis=-1 gives a number"},
		{"", "CLAMP min_val=0.5", "error: min_val=0.5 gives a number"},
	})
}

func TestConditionsDecide(t *testing.T) {
	wantAnswers(t, testspec.Load(t, "builtin"), [][]string{
		{"1.0+INT", "RESIZE input=i8 mode=bilinear", "in 1 tuple", "input=i8 output=i32", "!Note"},
		{"1.0+INT", "RESIZE input=i8 output=i8 mode=bilinear",
			"no: no target", "mode is BILINEAR, which does not take i8_t to i8_t",
			"exist:\n  PRO-INT (1.0)\n    input=i8 output=i32"},
		{"1.0+INT", "RESIZE output=i48 mode=bilinear", "add EXT-INT16"},
		{"1.0+INT", "RESCALE input=uint8 output=uint8", "no: ", "(condition one-unsigned-side)"},
		{"1.0+INT", "RESCALE input=uint8 output=i32", "no: ", "(condition unsigned-is-narrow)"},
		{"1.0+INT", "RESCALE input=uint8", "in 2 tuples"},
		{"1.0+INT", "RESCALE multiplier=i16 scale32=true", "no: ", "(condition multiplier-type)"},
		{"1.0+INT", "RESCALE multiplier=i16", "yes: "},
		{"1.0+INT", "RESCALE multiplier=i8", "no: "},
		// Neither value of scale32 will do.
		{"", "RESCALE input=i48 rounding_mode=DOUBLE_ROUND",
			"no: ", "(condition double-round)", "(condition scale32-input)"},
		{"1.0+INT", "CAST input=uint8", "input_unsigned needs version 1.1", "move to version 1.1: TOSA-1.1+INT"},
		{"1.0+INT", "CAST input_unsigned=false", "yes: "},
		{"1.1+INT", "CAST input=uint8", "yes: ", "(1.1)", "!(1.0)"},
		{"1.1+FP", "CAST input=fp32 input_unsigned=true", "no: ", "(condition unsigned-is-whole)"},
		{"1.0+FP", "ARITHMETIC_RIGHT_SHIFT round=true", "add PRO-INT"},
		{"1.1+FP", "ARITHMETIC_RIGHT_SHIFT round=true", "add PRO-INT"},
		{"1.1+INT", "RESHAPE_BLOCK_SCALED input=i8", "none of the values of block_size", "add PRO-FP, EXT-MX-COMMON"},
		{"", "RESHAPE_BLOCK_SCALED input=mxint8 block_size=BLOCK_SIZE_1", "no: ", "(condition block-size-fits-list)"},
		{"1.0+INT", "show CAST", "lacks\n  input_unsigned  needs version 1.1", "!attribute  input_unsigned"},
		{"1.1+INT", "show CAST", "attribute  input_unsigned", "!lacks"},
		{"", "show ROW_GATHER_BLOCK_SCALED", "rank 3", "!rank 4"},
		{"", "show CONV2D", "stride_y >= 1", "OH = span_y / stride_y + 1", "span_y = IH - 1 + pad_top", "!KH = "},
		{"1.0+INT", "show ARITHMETIC_RIGHT_SHIFT", "!round (1.1)"},
		{"1.1+INT", "show ARITHMETIC_RIGHT_SHIFT", "round (1.1)"},
	})
}

// What explain leaves unknown must never make a condition fail.
func TestNoTupleIsLostToTheConditions(t *testing.T) {
	for _, revision := range append([]string{"builtin"}, testenv.Revisions...) {
		t.Run(revision, func(t *testing.T) {
			p := program(testspec.Load(t, revision))
			for _, op := range p.Spec.Operators {
				isForNobody := func(s *spec.Signature) bool { return len(s.Offers()) == 0 }
				available := slices.DeleteFunc(op.Signatures(), isForNobody)
				if e, err := Explain(p, op, nil, nil); err != nil || len(e.Tuples) != len(available) {
					t.Errorf("%s: got %d of %d tuples, %v", op, len(e.Tuples), len(available), err)
				}
			}
		})
	}
}
