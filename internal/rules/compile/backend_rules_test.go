package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

const wideHead = "format: 1\nname: NPU\ntarget: TOSA-1.1+INT+FP+int16+doubleround+variable+controlflow+8k\n"

func wideRule(rule string) string { return wideHead + "rules: [{reason: No., " + rule + "}]" }

// refuses checks an operation of which only some arguments are given.
func refuses(p *rules.Program, operator string, given map[string]rules.Value) bool {
	o := rules.Operation{Operator: p.Operator(operator)}
	for _, arg := range o.Operator.Arguments {
		o.Args = append(o.Args, given[arg.Name])
	}
	found := check.For(p, p.Backend().Target).Check(o)
	return slices.ContainsFunc(found, func(v check.Violation) bool { return v.Rule == rules.RuleBackend })
}

func TestARuleHoldsHoweverAnOperationSaysIt(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	enum := func(operator, argument, name string) rules.Value {
		values := s.Operator(operator).Argument(argument).Enum.Values
		i := slices.IndexFunc(values, func(v *spec.EnumValue) bool { return v.Name == name })
		return rules.Ints(values[i].Value)
	}
	scalar := func(t spec.Type) rules.Value { return rules.Value{Form: rules.FormScalar, Type: t} }
	short, long := rules.Tensor("i8_t", 1), rules.Tensor("i8_t", 9)
	half, single := enum("VARIABLE", "type", "FP16"), enum("VARIABLE", "type", "FP32")
	for _, c := range []struct {
		operator, rule, argument string
		good, bad                rules.Value
	}{
		{"CONV2D", "require: acc_type == FP16", "acc_type", scalar("fp16_t"), scalar("fp32_t")},
		{"CONV2D", "require: 'acc_type in [INT32, FP16]'", "acc_type", scalar("i32_t"),
			enum("CONV2D", "acc_type", "FP32")},
		{"CONV2D", "require: type(input) != FP32", "input", short, rules.Tensor("fp32_t", 1)},
		{"CONV2D", "require: local_bound", "local_bound", rules.Ints(1), rules.Value{}},
		{"CONV2D", "require: '!local_bound'", "local_bound", rules.Value{}, rules.Ints(1)},
		{"CONCAT", "require: 'shape(input1[-1])[0] < 4'", "input1", rules.List(long, short), rules.List(short, long)},
		{"VARIABLE", "types: {type: fp16}", "type", half, single},
		{"VARIABLE", "types: {in_t: fp16}", "type", half, single},
		{"VARIABLE", "types: {tensors: fp16}", "type", half, single},
		{"VARIABLE", "require: bits(initial_value) <= 16", "type", half, single},
	} {
		p := withBackend(t, s, wideRule("operators: "+c.operator+", "+c.rule))
		good, bad := map[string]rules.Value{c.argument: c.good}, map[string]rules.Value{c.argument: c.bad}
		if refuses(p, c.operator, good) || !refuses(p, c.operator, bad) {
			t.Errorf("%s: want just the second of %v and %v refused", c.rule, c.good, c.bad)
		}
	}
}

func TestTablesLoseWhatNoOperationCanHave(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	for _, c := range [][3]string{
		{"RESIZE", wideRule("operators: RESIZE, if: mode == BILINEAR, unsupported: true"), "i8 i32, i16 i48"},
		{"RESIZE", wideRule("operators: RESIZE, if: mode == BILINEAR && N > 1, unsupported: true"), ""},
		{"VARIABLE", wideRule("operators: VARIABLE, require: type != FP32"), "fp32"},
		{"CAST", wideRule("operators: CAST, require: '!input_unsigned'"), ""},
		{"CONV2D", wideRule("operators: CONV2D, require: local_bound"), ""},
		{"MAX_POOL2D", wideHead + "maxima: {MAX_RANK: 4}", ""},
		{"MAX_POOL2D", wideHead + "maxima: {MAX_RANK: 3}", "i8 i8, i16 i16, fp16 fp16, fp32 fp32"},
	} {
		p := withBackend(t, s, c[1])
		var refused []string
		for _, signature := range p.Operator(c[0]).Spec.Signatures() {
			if p.Operator(c[0]).Refusals(signature.Tuples[0]) != nil {
				refused = append(refused,
					strings.NewReplacer("_t", "", "[", "", "]", "").Replace(fmt.Sprint(signature.Types)))
			}
		}
		want := strings.Split(c[2], ", ")
		slices.Sort(refused)
		slices.Sort(want)
		if strings.Join(refused, "") != strings.Join(want, "") {
			t.Errorf("%s\nrefuses %q, want %s", c[1], refused, c[2])
		}
	}
}

func TestMaximaCanLeaveNothingOfAnOperator(t *testing.T) {
	p := withBackend(t, load(t, spec.BuiltinName).Spec, wideHead+"maxima: {MAX_RANK: 4, MAX_NESTING: 0}")
	unranked := map[string]rules.Value{"input": {Form: rules.FormUnranked, Type: "i8_t"}}
	for operator, want := range map[string]bool{"CONV3D": true, "WHILE_LOOP": true, "CONV2D": false} {
		isListed := p.Narrow(p.Backend().Target).Operator(operator) != nil
		if isListed == want || refuses(p, operator, unranked) != want {
			t.Errorf("%s: listed is %v, want the table and the check to agree that refused is %v",
				operator, isListed, want)
		}
	}
}

func TestSuspectRulesWarnAndSoundOnesDoNot(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	for rule, want := range map[string]string{
		"operators: CLAMP, require: max_val - min_val <= 6": "of CLAMP may be floating-point",
		"operators: CONV2D, require: stride_y <= 9000":      "refuses nothing that the ranks and the maxima allow",

		"operators: CLAMP, require: max_val <= 6":                                     "",
		"operators: CLAMP, if: is_integer(input), require: max_val - min_val <= 6":    "",
		"operators: CONV2D, if: KH > 3 && KW < 2, unsupported: true":                  "",
		"operators: CONV2D, if: 3 <= KH <= 3, unsupported: true":                      "",
		"operators: CONV2D, if: KH == 8192, unsupported: true":                        "",
		"operators: CONV2D, let: {KH: IH}, if: KH > 8192, unsupported: true":          "",
		"operators: CONV2D, if: 'known(KH, 0) < 1', unsupported: true":                "",
		"operators: [CONV2D, CONV3D], if: rank(input) == 5, unsupported: true":        "",
		"operators: [CONV2D, CONV3D], require: 'shape(input)[4] < 9'":                 "",
		"operators: CONV2D, for: t in tensors, require: 'shape(t)[3] < 9'":            "",
		"operators: CUSTOM, for: t in tensors, if: rank(t) > 6, unsupported: true":    "",
		"operators: all, except: [shape, ADD], for: s in shapes, require: 's[0] < 9'": "",

		"operators: ADD, unsupported: true, if: any(n > 3 && any(n < 2 for n in shape(output)) for n in shape(output))": "",
	} {
		backend, err := parseBackend(s, wideRule(rule))
		if err != nil {
			t.Errorf("%s: %v", rule, err)
			continue
		}
		got := fmt.Sprint([]spec.Diagnostic(backend.Warnings))
		if !strings.Contains(got, want) || (want == "" && got != "[]") {
			t.Errorf("%s: got %s, want %q", rule, got, want)
		}
	}
}

func TestExceptTakesGroups(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	for except, want := range map[string]string{
		"variable": "[VARIABLE VARIABLE_WRITE VARIABLE_READ]", "VARIABLE": "[VARIABLE]",
	} {
		p := withBackend(t, s, wideRule("operators: all, unsupported: true, except: "+except))
		if got := fmt.Sprint(p.Narrow(p.Backend().Target).Operators); got != want {
			t.Errorf("except %s leaves %s, want %s", except, got, want)
		}
	}
}

// No signature holds the types in COND_IF's lists, so a table of types must say that it leaves such a rule out.
func TestTypesOfAnUntypedListAreBeyondATable(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	for operator, want := range map[string]bool{"CONCAT": true, "COND_IF": false} {
		p := withBackend(t, s, wideRule("operators: "+operator+", types: {outputs: [i8]}"))
		if got := p.Backend().Restrictions[0].IsOfTypes; got != want {
			t.Errorf("%s: got %v", operator, got)
		}
	}
}
