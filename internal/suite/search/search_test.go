package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// An expectation is a number that a test must have, and the rules that it must break.
type expectation struct {
	name   string
	number func(args map[string]*rules.Value) int64
	want   int64
	breaks string
}

func numberOf(argument string, i int64) func(map[string]*rules.Value) int64 {
	return func(args map[string]*rules.Value) int64 { return args[argument].Element(i) }
}

func sizeOf(argument string, axis int64) func(map[string]*rules.Value) int64 {
	return func(args map[string]*rules.Value) int64 { return args[argument].Dimension(axis) }
}

func bytesOf(argument string) func(map[string]*rules.Value) int64 {
	return func(args map[string]*rules.Value) int64 {
		return elementCount(args[argument]) * int64(args[argument].Type.Bits()/8)
	}
}

func expect(t *testing.T, p *rules.Program, target *spec.Target, expectations []expectation) {
	t.Helper()
	suites := map[string]Suite{}
	for _, e := range expectations {
		operator, _, _ := strings.Cut(e.name, ".")
		if _, ok := suites[operator]; !ok {
			suites[operator] = New(p, target, p.Operator(strings.ToUpper(operator))).Suite()
		}
		tests := suites[operator].Tests
		i := slices.IndexFunc(tests, func(test Test) bool { return test.Name == e.name })
		if i < 0 {
			t.Errorf("there is no test %s", e.name)
			continue
		}
		args := map[string]*rules.Value{}
		for _, arg := range tests[i].Operator.Arguments {
			args[arg.Name] = &tests[i].Args[arg.Index]
		}
		if got, breaks := e.number(args), broken(tests[i].Violations); got != e.want || breaks != e.breaks {
			t.Errorf("%s is %s\nand has %d and breaks %q, want %d and %q",
				e.name, describe(tests[i].Args), got, breaks, e.want, e.breaks)
		}
	}
}

// The numbers are those of the specification's levels and pseudocode.
func TestTestsLieOnBothSidesOfTheSpecificationsBounds(t *testing.T) {
	t.Parallel()
	p := builtin(t)
	kernelHeight := func(args map[string]*rules.Value) int64 {
		return args["dilation"].Element(0) * args["weight"].Dimension(1)
	}
	lastShift := func(args map[string]*rules.Value) int64 { return lastOr(args["shift"].Numbers, 0) }
	scale := func(args map[string]*rules.Value) int64 { return args["scale"].Element(0) / args["scale"].Element(1) }
	rank := func(args map[string]*rules.Value) int64 { return args["input1"].Rank() }
	length := func(args map[string]*rules.Value) int64 { return args["input_list"].Length() }
	expect(t, p, everything(p, 0), []expectation{
		{"conv2d.stride_y.at-limit", numberOf("stride", 0), 8192, ""},
		{"conv2d.stride_y.past-limit", numberOf("stride", 0), 8193, "level"},
		{"conv2d.stride.stride_x.below-minimum", numberOf("stride", 1), 0, "stride"},
		{"conv2d.dilation_y-kh.at-limit", kernelHeight, 8192, ""},
		{"conv2d.dilation_y-kh.past-limit", kernelHeight, 8193, "level"},
		{"conv2d.input.size.at-limit", bytesOf("input"), 1<<31 - 1, ""},
		{"conv2d.input.size.past-limit", bytesOf("input"), 1 << 31, "size"},
		{"conv2d.output.size.at-limit", bytesOf("output"), 1<<31 - 4, ""},
		{"conv2d.output.size.past-limit", bytesOf("output"), 1 << 31, "size"},
		{"fft2d.h.at-limit", sizeOf("input_real", 1), 8192, ""},
		{"fft2d.h.past-limit", sizeOf("input_real", 1), 16384, "level"}, // the next power of two
		{"rescale.rescale-shift.shift-i.at-limit", lastShift, 62, ""},
		{"rescale.rescale-shift.shift-i.past-limit", lastShift, 63, "rescale-shift"},
		{"rescale.rescale-shift.shift-i.below-minimum", lastShift, 1, "rescale-shift"},
		{"resize.scale_y_n-scale_y_d.at-limit", scale, 256, ""},
		{"resize.scale_y_n-scale_y_d.past-limit", scale, 257, "level"},
		{"resize.image-size.oh.at-limit", sizeOf("output", 1), 16383, ""},
		{"resize.image-size.oh.past-limit", sizeOf("output", 1), 16384, "image-size"},
		{"abs.input1.rank.at-minimum", rank, 0, ""},
		{"transpose.input1.rank.at-limit", rank, 6, ""},
		{"transpose.input1.rank.past-limit", rank, 7, "rank level"},
		{"cond_if.length-input_list.at-limit", length, 64, ""},
		{"cond_if.length-input_list.past-limit", length, 65, "level"},
	})
}

func TestTestsLieOnBothSidesOfADevicesBounds(t *testing.T) {
	t.Parallel()
	p := deviceAt(t, acceleratorPath)
	window := func(args map[string]*rules.Value) int64 { return args["kernel"].Element(0) * args["kernel"].Element(1) }
	filter := func(args map[string]*rules.Value) int64 {
		return elementCount(args["weight"]) / args["weight"].Dimension(0)
	}
	expect(t, p, p.Backend().Target, []expectation{
		{"max_pool2d.device.kernel_y-kernel_x.at-limit", window, 65535, ""},
		{"max_pool2d.device.kernel_y-kernel_x.past-limit", window, 65536, "backend"},
		{"conv2d.device.stride_y.at-limit", numberOf("stride", 0), 3, ""},
		{"conv2d.device.stride_y.past-limit", numberOf("stride", 0), 4, "backend"},
		{"conv2d.device.kh-kw-ic.at-limit", filter, 70000, ""},
		{"conv2d.device.kh-kw-ic.past-limit", filter, 70002, "backend"}, // 70001 is too large a prime
		{"matmul.device.depth.at-limit", sizeOf("A", 2), 512, ""},       // the last power of two up to 1000
		{"clamp.device.max_val.at-limit", numberOf("max_val", 0), 99, ""},
		{"clamp.device.max_val.past-limit", numberOf("max_val", 0), 100, "backend"},
	})
}

func TestEachPartOfADevicesRuleDecidesSomeTest(t *testing.T) {
	t.Parallel()
	p := device(t, `
format: 1
name: Parts
target: TOSA-1.0+INT+8k
rules:
  - {operators: [RESCALE], require: "all(m < 1000000 for m in multiplier)", reason: r}
  - {operators: [MAX_POOL2D], require: "max(IH, IW) <= 224", reason: r}
  - {operators: [MAX_POOL2D], if: "kernel_y * kernel_x > 64", require: "C <= 512", reason: r}
  - {operators: [ABS], for: "n in [m for m in shape(input1) if m > 8]", require: "n * n <= 900", reason: r}
  - {operators: [GATHER], require: "C % 8 == 0 && C <= 300", reason: r}
  - operators: [CONCAT]
    for: t in input1
    require: shape(t)[0] % 8 == 0 && shape(output)[0] <= 100
    reason: r
`)
	multiplier := func(args map[string]*rules.Value) int64 { return slices.Max(args["multiplier"].Numbers) }
	window := func(args map[string]*rules.Value) int64 { return args["kernel"].Element(0) * args["kernel"].Element(1) }
	expect(t, p, p.Backend().Target, []expectation{
		{"rescale.device.multiplier.past-limit", multiplier, 1000000, "backend"},
		{"max_pool2d.device.max-ih-iw.past-limit", sizeOf("input", 1), 225, "backend"},
		{"max_pool2d.device.max-ih-iw.1.past-limit", sizeOf("input", 2), 225, "backend"},
		{"max_pool2d.device.if-kernel_y-kernel_x.exempt", window, 64, ""},
		{"abs.basic", sizeOf("input1", 0), 2, ""}, // the compiler replaces the loops of this rule
		{"gather.basic", sizeOf("values", 2), 8, ""},
		{"gather.device.c-8.half-multiple", sizeOf("values", 2), 12, "backend"},
		{"gather.device.c.at-limit", sizeOf("values", 2), 296, ""},
		{"gather.device.c.past-limit", sizeOf("values", 2), 304, "backend"},
		{"concat.device.shape-output-0.past-limit", sizeOf("output", 0), 104, "backend"},
	})
}

// kindsOfRestriction returns the device of the manual's section of that name.
func kindsOfRestriction(t *testing.T) *rules.Program {
	t.Helper()
	_, section, _ := strings.Cut(testenv.ReadFile(t, "../../../docs/backend.md"), "## Kinds of restriction")
	_, block, _ := strings.Cut(section, "```yaml\n")
	block, _, _ = strings.Cut(block, "```")
	return device(t, "format: 1\nname: Kinds\ntarget: TOSA-1.0+INT+int16+8k\n"+block)
}

func TestEveryRuleOfADeviceIsBrokenAlone(t *testing.T) {
	testenv.Slow(t)
	for _, p := range []*rules.Program{deviceAt(t, examplePath), deviceAt(t, acceleratorPath), kindsOfRestriction(t)} {
		suite := Find(p, p.Backend().Target, nil)
		checkSuite(t, p, p.Backend().Target, p.Operators(), suite)
		unbroken := slices.Clone(p.Backend().Restrictions)
		for _, test := range suite.Tests {
			unbroken = slices.DeleteFunc(unbroken, func(rule *rules.Restriction) bool {
				isOther := func(v check.Violation) bool { return v.Assertion == nil || v.Assertion.Restriction != rule }
				return !test.Legal() && !slices.ContainsFunc(test.Violations, isOther)
			})
		}
		for _, rule := range unbroken {
			t.Errorf("%s: no test breaks only %s", p.Backend().Name, rule)
		}
	}
}

var safeName = regexp.MustCompile(`^[a-z0-9_]+(\.[a-z0-9_][a-z0-9_-]*)+$`)

// checkSuite checks that a suite has every signature, and that it breaks every assertion or says why not.
func checkSuite(t *testing.T, p *rules.Program, target *spec.Target, operators []*rules.Operator, suite Suite) {
	t.Helper()
	names, isBroken, tests := map[string]bool{}, map[*rules.Assertion]bool{}, map[*rules.Operator][]Test{}
	note := func(name string) {
		if names[name] || !safeName.MatchString(name) || len(name) > 120 {
			t.Errorf("the name %q is not unique, or not safe", name)
		}
		names[name] = true
	}
	for _, test := range suite.Tests {
		note(test.Name)
		tests[test.Operator] = append(tests[test.Operator], test)
		for _, v := range test.Violations {
			isBroken[v.Assertion] = true
		}
		if isLegalByName, ok := verdictByName(test.Name); ok && isLegalByName != test.Legal() {
			t.Errorf("%s is %s, and gets %v", test.Name, describe(test.Args), test.Violations)
		}
	}
	for _, missing := range suite.Missing {
		note(missing.Name)
	}
	for _, op := range operators {
		s := New(p, target, op)
		verdicts := map[string]bool{}
		for _, test := range tests[op] {
			key := fmt.Sprint(s.slotTypes(test.Args))
			verdicts[key] = verdicts[key] || test.Legal()
		}
		for _, signature := range op.Signatures {
			isLegal, isTried := verdicts[fmt.Sprint(signature.Types)]
			if !isTried || isLegal != op.Supports(target, signature.Signature) {
				t.Errorf("%s %s: tried is %t, and legal is %t", op.Spec.Name, signature, isTried, isLegal)
			}
		}
		for _, a := range op.Assertions {
			name := strings.ToLower(op.Spec.Name) + "." + labelOf(a, bound{}) + ".broken"
			applies := !a.LimitsWork && !s.isWaived(a.Holds) && s.findStarts().basic != nil
			if applies && !isBroken[a] && !names[slug(name, longestName)] {
				t.Errorf("%s: no test breaks %s, and none is missing", op.Spec.Name, a)
			}
		}
	}
}

func verdictByName(name string) (isLegal, ok bool) {
	switch name[strings.LastIndex(name, ".")+1:] {
	case "basic", "smallest", "varied", "at-limit", "at-minimum", "allowed", "exempt":
		return true, true
	case "past-limit", "below-minimum", "one-more", "one-less", "refused", "applies", "broken", "no-target":
		return false, true
	}
	return false, false
}

func TestASuiteHasEverySignatureAndAssertion(t *testing.T) {
	t.Parallel()
	revisions := []string{spec.BuiltinName}
	if testenv.RunsSlowTests() {
		revisions = append(revisions, "v1.0.2", "1.1-renamed")
	}
	testenv.EachRevision(t, revisions, func(t *testing.T, revision string) {
		p := compile.New(testspec.Load(t, revision), compile.Options{Conditions: compile.BuiltinConditions()})
		integer, err := p.Spec.ParseTarget("TOSA-1.0+INT+8k")
		if err != nil {
			t.Fatal(err)
		}
		some, targets := operators(p, "AVG_POOL2D", "TABLE", "CAST", "WHILE_LOOP"), []*spec.Target{integer}
		if testenv.RunsSlowTests() {
			some, targets = p.Operators(), append(targets, p.Largest())
		}
		for _, target := range targets {
			checkSuite(t, p, target, some, Find(p, target, some))
		}
	})
}

func TestABoundThatNoTestReachesIsListed(t *testing.T) {
	t.Parallel()
	p := builtin(t)
	reasons := map[string]string{}
	for _, missing := range Find(p, p.Largest(), operators(p, "MAX_POOL2D", "TABLE")).Missing {
		reasons[missing.Name] = missing.Reason
	}
	for name, want := range map[string]string{
		"max_pool2d.stride_y.broken":       "does not fit i32_t", // level none allows every stride that a file can hold
		"table.table.dimension.at-minimum": "TABLE_SIZE",
	} {
		if !strings.Contains(reasons[name], want) {
			t.Errorf("%s is missing because %q, want %q", name, reasons[name], want)
		}
	}
}

func text(suite Suite) string {
	var lines []string
	for _, test := range suite.Tests {
		lines = append(lines, fmt.Sprint(test.Name, describe(test.Args), test.Violations))
	}
	return fmt.Sprint(strings.Join(lines, "\n"), suite.Missing)
}

func TestAnOperatorsTestsDependOnItsOwnRulesAlone(t *testing.T) {
	t.Parallel()
	p := builtin(t)
	edited := strings.Replace(testenv.ReadFile(t, conditionsPath), "0 <= shift <= 63", "0 <= shift <= 31", 1)
	other, err := withConditions(p.Spec, edited)
	if err != nil {
		t.Fatal(err)
	}
	for name, wantSame := range map[string]bool{"MUL": false, "PAD": true, "MAX_POOL2D": true} {
		before, after := New(p, everything(p, 0), p.Operator(name)), New(other, everything(p, 0), other.Operator(name))
		if isSame := text(before.Suite()) == text(after.Suite()); isSame != wantSame {
			t.Errorf("%s: the tests are the same: %t", name, isSame)
		}
	}
}

func TestANewOperatorGetsItsTests(t *testing.T) {
	t.Parallel()
	xml := strings.Replace(testenv.ReadFile(t, "../../../tosa.xml"), "<name>GATHER</name>", "<name>SHUFFLE</name>", 1)
	p, err := withConditions(testspec.Parse(t, xml), `
format: 1
conditions:
  - operators: [SHUFFLE]
    rules:
      - {name: groups, require: "C % 6 == 0 && K == 3 * W + 17", message: is wrong}
      - {name: batch, require: "N * W < 1000", message: is wrong}
`)
	if err != nil {
		t.Fatal(err)
	}
	indices := func(args map[string]*rules.Value) int64 { return elementCount(args["indices"]) }
	rest := func(args map[string]*rules.Value) int64 {
		return args["values"].Dimension(1) - 3*args["indices"].Dimension(1)
	}
	expect(t, p, everything(p, 0), []expectation{
		{"shuffle.basic", rest, 17, ""},
		{"shuffle.groups.k.one-more", rest, 18, "groups"},
		{"shuffle.batch.n-w.at-limit", indices, 999, ""},
		{"shuffle.batch.n-w.past-limit", indices, 1000, "batch"},
	})
}

func TestReachFollowsADistanceAndMendsTheRest(t *testing.T) {
	t.Parallel()
	p := builtin(t)
	op, target := p.Operator("MAX_POOL2D"), everything(p, 0)
	s := New(p, target, op)
	start, _ := s.Legal(s.signatures[0])
	for name, number := range map[string]func(args []rules.Value) int64{
		"kernel_y":  func(args []rules.Value) int64 { return args[1].Element(0) },
		"staircase": func(args []rules.Value) int64 { return args[0].Dimension(2) / 16 },
		"pad_left":  func(args []rules.Value) int64 { return args[3].Element(2) },
	} {
		const want, tries = 5000, 400
		calls := 0
		reached, ok := s.Reach(start, func(o rules.Operation) float64 {
			calls++
			return math.Abs(float64(number(o.Args) - want))
		}, tries)
		violations := check.For(p, target).Check(reached)
		if !ok || number(reached.Args) != want || violations != nil || calls > tries {
			t.Errorf("%s: got %s and %v in %d calls", name, describe(reached.Args), violations, calls)
		}
	}
	if _, ok := s.Reach(start, func(rules.Operation) float64 { return 1 }, 50); ok {
		t.Error("a distance that never changes was reached")
	}
}

func TestVariedOperationsAreLegalAndDiffer(t *testing.T) {
	t.Parallel()
	p := builtin(t)
	target, random := everything(p, 0), rand.New(rand.NewPCG(1, 1))
	for _, op := range operators(p, "CONV2D", "CONCAT", "RESCALE") {
		s, seen := New(p, target, op), map[string]bool{}
		for range 40 {
			o, ok := s.Varied(s.signatures[0], random)
			if violations := check.For(p, target).Check(o); !ok || violations != nil {
				t.Fatalf("%s gets %v", describe(o.Args), violations)
			}
			seen[describe(o.Args)] = true
		}
		if len(seen) < 20 {
			t.Errorf("%s has only %d different operations of 40", op.Spec.Name, len(seen))
		}
	}
}

func TestTheWorkOnOneOperatorIsBounded(t *testing.T) {
	testenv.Slow(t)
	text := "format: 1\nname: Many\ntarget: TOSA-1.0+INT+8k\nrules:\n"
	for i := range 200 {
		const rule = "  - {operators: [ADD], for: t in tensors, require: tensor_size(t) <= %d, reason: r}\n"
		text += fmt.Sprintf(rule, 9000+i)
	}
	p := device(t, text)
	suite := Find(p, p.Backend().Target, operators(p, "ADD"))
	checkSuite(t, p, p.Backend().Target, operators(p, "ADD"), suite)
	if reason := lastOr(suite.Missing, Missing{}).Reason; !strings.Contains(reason, "its limit") {
		t.Errorf("the last test is missing because %q", reason)
	}
}
