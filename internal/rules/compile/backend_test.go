package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

const backendHead = "format: 1\nname: NPU\ntarget: TOSA-1.0+INT+int16+8k\n"

// backendRule returns a file with one rule, whose first line is the file's fifth.
func backendRule(lines ...string) string {
	return backendHead + "rules:\n- " + strings.Join(lines, "\n  ") + "\n  reason: No.\n"
}

func parseBackend(s *spec.Spec, text string) (*compile.Backend, error) {
	return compile.ParseBackend(s, spec.Source{Name: "b.yaml", Data: []byte(text)})
}

func withBackend(t *testing.T, s *spec.Spec, text string) *rules.Program {
	t.Helper()
	backend, err := parseBackend(s, text)
	if err != nil {
		t.Fatal(err)
	}
	return compile.New(s, compile.Options{Conditions: compile.BuiltinConditions(), Backend: backend})
}

func TestFaultsInABackendHaveTheirPlace(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	const never = "the rule can never apply: "
	for _, c := range [][2]string{
		{"format: 1\nname: NPU", `1:1: the file lacks the key "target"`},
		{"format: 1\nname: NPU\ntarget: TOSA-1.0+INT+int61", `3:1: target "TOSA-1.0+INT+int61": "int61" is no profile`},
		{"format: 1\nname: \"a\\e[31m\"\ntarget: 1.0+INT", "2:1: name holds a control character"},
		{backendHead + "maxima: {MAX_RANK: 7}",
			"4:10: MAX_RANK is 7, but a backend only narrows, and level 8K allows 6"},
		{backendHead + "maxima: {MAX_KERNAL: 7}", `4:10: "MAX_KERNAL" is no maximum; did you mean "MAX_KERNEL"?`},
		{backendHead + "maxima: {MAX_RANK: -1}", "4:10: MAX_RANK needs a whole number that is not negative"},
		{backendHead + "maxima: {MAX_RANK: 4, max_rank: 3}", "4:23: MAX_RANK is given twice"},
		{backendHead + "rules:\n- {operators: ADD, unsupported: true}", `5:4: an item of rules lacks the key "reason"`},
		{backendRule("operators: [ADD, GATHR]", "unsupported: true"),
			`5:20: "GATHR" is no operator; did you mean "GATHER"?`},
		{backendRule("operators: reduction", "unsupported: true"), `5:3: "reduction" is no operator, but a group`},
		{backendRule("groups: [reductions]", "unsupported: true"),
			`5:12: "reductions" is no group; did you mean "reduction"?`},
		{backendRule("unsupported: true"), "5:3: the rule names no operator"},
		{backendRule("operators: ADD", "unsupported: false"), "5:3: the rule restricts nothing"},
		{backendRule("operators: ADD", "unsupported: true", "require: 1 > 2"), `5:3: the rule has "unsupported"`},
		{backendRule("operators: MATMUL", "types: {a: [i8]}"),
			`6:11: "a" is no name that MATMUL has; did you mean "A"?`},
		{backendRule("operators: MATMUL", "types: {A: [i8, i61]}"), `6:19: "i61" is no type; did you mean "i16"?`},
		{backendRule("operators: MATMUL", "types: {A: [uint8]}"),
			`6:15: "uint8" is no type; TOSA's integers have no sign`},
		{backendRule("operators: MATMUL", "types: {A: []}"), "6:11: A lists no type"},
		{backendRule("operators: MATMUL", "types: {A: [i8, fp32]}"),
			"6:19: a backend only narrows, and its target has no fp32 for A of MATMUL; it has i8, i16"},
		{backendRule("operators: ARGMAX", "types: {axis: [i32]}"), "6:11: axis of ARGMAX has no choice of types"},
		{backendRule("operators: CONV2D", "require: strde_y < 3"),
			`6:3: "strde_y" is no name that CONV2D has; did you mean "stride_y"?`},
		{backendRule("operators: CONV2D", "if: KH", "require: KW < 3"),
			"6:3: KH is a number, where a true or false value should stand"},
		{backendRule("operators: CONV2D", "let: {x: KZ}", "require: x < 3"), `6:9: "KZ" is no name that CONV2D has`},
		{backendRule("operators: CONV2D", "for: t in tensor", "require: rank(t) < 3"),
			`6:3: "tensor" is no name that CONV2D has`},
		{backendRule("operators: CONV2D", "require: KW <"), `6:3: require: "KW <" ends where`},
		{backendRule("operators: CONV2D", "require: !local_bound && KH > 1"), "6:3: require: put a value"},
		{backendRule("groups: tensor", "require: stride_y < 3"),
			`6:3: "stride_y" is no name that ARGMAX has (and so for MATMUL; leave them out with "except")`},
		{backendRule("operators: [FFT2D]", "unsupported: true"),
			"5:3: " + never + "TOSA-1.0+INT+int16+8k gets none of its operators, as FFT2D requires all of [FP, fft]"},
		{backendRule("operators: ADD", "except: ADD", "unsupported: true"),
			"5:3: " + never + "it is left with no operator"},
		{backendRule("operators: ADD", "if: type(input1) == fp32", "unsupported: true"),
			"6:3: " + never + "type(input1) == fp32 is false"},
		{backendRule("operators: ADD", "require: is_integer(output)"), "6:3: " + never + "is_integer(output) is true"},
		{backendRule("operators: ADD", "for: s in shapes", "require: length(s) < 2"),
			"6:3: " + never + "its loop has no item"},
		{backendRule("operators: CONV2D", "if: KH > 3 && KH < 2", "unsupported: true"),
			"6:3: " + never + "KH > 3 && KH < 2 is false"},
		{backendRule("operators: CONV2D", "if: 3 != KH && KH == 3", "require: KW < 2"), "6:3: " + never},
		{backendRule("operators: CONV2D", "if: KH > 64 || N < 1", "unsupported: true") + "maxima: {MAX_KERNEL: 64}",
			"6:3: " + never},
		{backendRule("operators: CONV2D", "if: stride_y > 8192 || rank(input) == 3", "unsupported: true"),
			"6:3: " + never},
		{backendRule("operators: ADD", "for: t in tensors", "if: rank(t) > 6", "unsupported: true"), "7:3: " + never},
		{backendRule("operators: RESIZE", "if: mode == BILINEAR && mode == NEAREST_NEIGHBOR", "unsupported: true"),
			"6:3: " + never},
		{backendRule("operators: CONV2D", "require: KH > 3 || KH < 5"), "6:3: " + never + "KH > 3 || KH < 5 is true"},
		{backendRule("operators: CONV2D", "require: KH < 3 && pad[4] < 1"),
			"6:3: pad[4] is past the end: pad has 4 numbers"},
		{backendRule("operators: CONV2D", "let: {c: 'shape(input)[4]'}", "require: c < 9"),
			"7:3: shape(input)[4] is past the end"},
		{backendRule("operators: CONST_SHAPE", "require: all(n < 9 for n in output)"),
			"6:3: the numbers in output of CONST_SHAPE"},
		{backendRule("operators: CONV2D", "require: acc_type < INT48"), "6:3: acc_type and INT48 have no order"},
		{backendRule("operators: ADD", "let: {r: rank(t)}", "for: t in tensors", "require: r < 3"),
			`6:9: r uses t, but "let" stands outside`},
		{backendRule("operators: CONCAT", "require: rank(shapes1) < 3"), `go through its members, as in "t in input1"`},
		{backendRule("operators: ADD", "require: type(input1) != f16"), `did you mean "fp16"?`},
		{backendRule("operators: ABS", "types: {input1: i32, i16}"), "6:24: i16 stands where an argument should"},
		{backendHead + "maxima: {MAX_RANK: }", "4:10: MAX_RANK has no value"},
		{backendHead + "maxima: {MAX_LOG2_SIZE: 0}", "4:10: MAX_LOG2_SIZE is 0"},
		{backendHead + "maxima: 4", "4:1: maxima needs"},
		{backendHead + "rules:\n" + strings.Repeat("- x\n", 501), "4:1: there are 501 rules, and the limit is 500"},
		{backendRule("operators: CONV2D", "for: a in pad"+strings.Repeat(", a in pad", 20), "require: a < 2"),
			"larger than the limit"},
	} {
		_, err := parseBackend(s, c[0])
		if err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.200s\n got %.400v\nwant %s alone", c[0], err, c[1])
		}
	}
}

func TestABackendReportsAllFaultsAtOnce(t *testing.T) {
	_, err := parseBackend(load(t, spec.BuiltinName).Spec, `format: 1
rules:
  - {operators: [GATHR, MATMUL], types: {A: [i9], C2: [i8]}, require: Q > 1, reason: x}
  - {operators: FFT2D, unsupported: true, reason: x}
maxima: {MAX_RANK: 9}
name: NPU
target: TOSA-1.0+INT+8k
colour: red`)
	var places []string
	for line := range strings.Lines(fmt.Sprint(err)) {
		places = append(places, strings.Fields(line)[0])
	}
	want := "b.yaml:3:18: b.yaml:3:46: b.yaml:3:51: b.yaml:3:62: b.yaml:4:6: b.yaml:5:10: b.yaml:8:1:"
	if got := strings.Join(places, " "); got != want {
		t.Errorf("got %s, want %s, in:\n%v", got, want, err)
	}
}

func TestTheWorkOnABackendIsBounded(t *testing.T) {
	rule := "- {operators: all, reason: x, require: \"" +
		strings.Repeat("any(1 == 1 for a in [1,2,3,4,5,6,7,8]) && ", 30) + "false\"}\n"
	_, err := parseBackend(load(t, spec.BuiltinName).Spec, backendHead+"rules:\n"+strings.Repeat(rule, 150))
	if err == nil || strings.Count(err.Error(), "pass the limit of 2000000 terms") != 1 {
		t.Errorf("got %.300v", err)
	}
}

func TestDefinitionsCountAsWrittenOut(t *testing.T) {
	const rule = "- {operators: all, reason: x, unsupported: true, if: g > 3 && g < 2, " +
		"let: {a: sum(rank(t) for t in tensors), b: a+a, c: b+b, d: c+c, e: d+d, f: e+e, g: f+f}}\n"
	_, err := parseBackend(load(t, spec.BuiltinName).Spec, backendHead+"rules:\n"+strings.Repeat(rule, 300))
	if err == nil || !strings.Contains(err.Error(), "pass the limit of 2000000 terms") {
		t.Errorf("got %.300v", err)
	}
}

func TestARuleThatRestatesTheTargetWarns(t *testing.T) {
	backend, err := parseBackend(load(t, spec.BuiltinName).Spec, backendRule("operators: ADD", "types: {input1: i32}"))
	if err != nil || !strings.Contains(backend.Warnings.Error(), "b.yaml:6:3: the rule refuses nothing") {
		t.Errorf("got %v and %+v", err, backend)
	}
}

func TestABackendAsPeopleTypeIt(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	describe := func(text string) string {
		p := withBackend(t, s, text)
		return fmt.Sprint(p.Backend().Level.Maxima, p.Operator("MATMUL").Restrictions(),
			p.Operator("REDUCE_MAX").Restrictions())
	}
	want := describe(backendRule("operators: [MATMUL, REDUCE_MAX]", "types: {inputs: [i8]}") +
		"maxima: {MAX_KERNEL: 1024}")
	got := describe("\ufeffmaxima:\r\n  max_kernel: '1_024'\r\nrules:\r\n  - reason: >\r\n      No.\r\n" +
		"    types: {inputs: Int8}\r\n    operators: tosa.matmul, reduce-max\r\n" +
		"target: tosa-1.0+int+int16+8K\r\nname: NPU\r\nformat: 1\r\n")
	if got != want || !strings.Contains(want, "[inputs are i8] [inputs are i8]") {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A refused signature is taken out of the look-ups, so no operation with its types may be supported.
func TestRefusedTypesAreRefusedForEveryOperation(t *testing.T) {
	s := load(t, spec.BuiltinName).Spec
	for rule, wantRefused := range map[string]bool{
		"types: {tensors: [i8, i32]}":                                           true,
		`require: "all(bits(t) <= 16 for t in outputs)"`:                        true,
		`require: "all(type(t) != i16 || rank(t) < 3 for t in tensors)"`:        false,
		`require: "all(is_constant(t) for t in inputs)"`:                        false,
		`require: "all(!is_unknown(rank(t)) for t in tensors)"`:                 false,
		`require: "all(known(rank(t), 9) < 9 for t in tensors)"`:                false,
		`require: "sum(1 for t in inputs) != 1"`:                                true,
		`require: "any(type(t) == i8 for t in tensors)"`:                        true,
		`require: "all(is_constant(t) || type(t) == i8 for t in tensors)"`:      false,
		`require: "all(given(t) && !may(rank(t) == 9) for t in inputs) || 1>2"`: false,
	} {
		p := withBackend(t, s, backendRule("operators: all", "except: [CONST_SHAPE]", rule))
		device, generator, refused := p.Backend().Target, cases.New(p, 3), 0
		generator.Targets = []*spec.Target{device}
		for _, op := range p.Operators() {
			for range caseCount(10) {
				c, ok := generator.Legal(op)
				if !ok || op.Supports(device, signatureOf(c.Operation)) {
					continue
				}
				if refused++; check.For(p, device).Check(c.Operation) == nil {
					t.Errorf("%s: the types are refused, but not the operation %s", rule, c.Line())
				}
			}
		}
		if refused > 0 != wantRefused {
			t.Errorf("%s: %d operations have refused types", rule, refused)
		}
	}
}

// signatureOf returns the first signature that has the types of an operation's tensors.
func signatureOf(o rules.Operation) *spec.Signature {
	for _, signature := range o.Operator.Signatures {
		fits := true
		for i, arg := range o.Operator.Arguments {
			v := o.Args[i]
			if v.Form == rules.FormList && len(v.Members) > 0 {
				v = v.Members[0]
			}
			fits = fits && (arg.Slot < 0 || v.Type == "" || v.Type == signature.Types[arg.Slot])
		}
		if fits {
			return signature.Signature
		}
	}
	return nil
}

func TestADevicesMaximaBindAsALevelsDo(t *testing.T) {
	p := withBackend(t, load(t, spec.BuiltinName).Spec,
		backendHead+"maxima: {MAX_RANK: 2, MAX_LOG2_SIZE: 10, MAX_TENSOR_LIST_SIZE: 2}")
	tensor, x := rules.Tensor, rules.Tensor("i8_t", 1)
	const rank3 = "backend: has rank 3, but MAX_RANK allows at most 2"
	for _, c := range []struct {
		op   string
		args []rules.Value
		want string
	}{
		{"IDENTITY", []rules.Value{tensor("i8_t", 3, 341), tensor("i8_t", unknown, 341)}, "ok"},
		{"IDENTITY", []rules.Value{tensor("i8_t", 4, 256), tensor("i8_t", unknown, 256)},
			"IDENTITY input1: backend: [4,256] of i8_t takes more than the 1023 bytes that MAX_LOG2_SIZE = 10 allows"},
		{"ABS", []rules.Value{tensor("i32_t", 1, 1, 1), {Form: rules.FormUnranked, Type: "i32_t"}},
			"ABS input1: " + rank3 + " | ABS input1: backend: rank(shape) = 3 exceeds MAX_RANK = 2"},
		// What the level refuses is not refused again.
		{"ABS", []rules.Value{tensor("i32_t", 1, 1, 1, 1, 1, 1, 1), {Form: rules.FormUnranked, Type: "i32_t"}},
			"ABS input1: rank: has rank 7, but MAX_RANK at level 8K allows at most 6 | " +
				"ABS input1: level: rank(shape) = 7 exceeds MAX_RANK = 6"},
		{"GATHER", []rules.Value{tensor("i8_t", 1, 1, 1), tensor("i32_t", 1, 1), tensor("i8_t", 1, 1, 1)},
			"GATHER values: " + rank3 + " | GATHER output: " + rank3},
		{"CONCAT", []rules.Value{rules.List(x, x, x), rules.Ints(0), tensor("i8_t", 3)},
			"CONCAT input1: backend: length(tensor_list_shape(input1)) = 3 exceeds MAX_TENSOR_LIST_SIZE = 2"},
	} {
		o := rules.Operation{Operator: p.Operator(c.op), Args: c.args}
		if got := cases.Answer(p.Spec, check.For(p, p.Backend().Target).Check(o)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}
