package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/spec"
)

func lines(r *diff.Report) []string {
	var all []string
	for _, c := range r.Changes {
		line := fmt.Sprintf("%s %s: %s", c.Class, c.Subject, c.Message)
		if c.Experimental {
			line = "experimental " + line
		}
		all = append(all, line)
	}
	return all
}

func specs(before, after *spec.Spec, target *spec.Target) *diff.Report {
	return diff.Revisions(diff.Revision{Spec: before}, diff.Revision{Spec: after}, target)
}

func text(t *testing.T, r *diff.Report, format string) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(&out, format, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func target(t *testing.T, s *spec.Spec, spelled string) *spec.Target {
	t.Helper()
	target, err := s.ParseTarget(spelled)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func TestEachKindOfChange(t *testing.T) {
	const (
		byInt16 = `<op_profile name="EXT-INT16"/>`
		output  = `<argument category="output"`
		lifted  = `<ctc_remove><op_profile name="EXT-DYNAMIC"/></ctc_remove>`
	)
	attribute := func(optional string) string {
		return `<argument category="attribute" name="fast" type="bool_t" shape="-" tensor-element-type="-" optional="` + optional + `"><description/></argument>` + output
	}
	before := testspec.Small(t)
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{[]string{`"data-layout"`, `"moved"`, `mode="words"`, `mode="other"`}, ""},
		{[]string{byInt16, `<op_profile name="PRO-INT" and_name="EXT-INT16"/>`}, ""},
		{[]string{` in_out_t="i16_t"`, "", byInt16, `<op_profile name="DEDUCE-EXT"/><type_set name="S" values="i16_t"/><type_bind type="in_out_t" set="S"/>`}, ""},
		{[]string{"Any tensor", "Any\n   tensor"}, ""},
		{[]string{"Any tensor", "A tensor"}, "editorial FLIP: the description of input changed"},
		{[]string{"step_y * H", "H*step_y"}, "editorial BLUR2D: the level check on step_y * H is now spelled H*step_y"},
		{[]string{"[N,H,W]", "[B,H,W]", "[N,H,W/", "[B,H,W/"}, "editorial BLUR2D: the shape changed: input from [N,H,W] to [B,H,W]; output from [N,H,W/2 + 1] to [B,H,W/2 + 1]"},
		{[]string{"[N,H,W/", "[M,H,W/"}, "additive BLUR2D: the shape changed: output from [N,H,W/2 + 1] to [M,H,W/2 + 1]"},
		{[]string{"[N,H,W/2 + 1]", "-"}, "additive BLUR2D: the shape changed: output from [N,H,W/2 + 1] to any"},
		{[]string{"W/2 + 1", "1 + W/2"},
			"editorial BLUR2D: the shape changed: output from [N,H,W/2 + 1] to [N,H,1 + W/2]"},
		{[]string{"W/2 + 1", "H/2 + 1"},
			"breaking BLUR2D: the shape changed: output from [N,H,W/2 + 1] to [N,H,H/2 + 1]"},
		{[]string{"[N,H,W]", "[N,H,N]", "W/2", "N/2"},
			"breaking BLUR2D: the shape changed: input from [N,H,W] to [N,H,N]; " +
				"output from [N,H,W/2 + 1] to [N,H,N/2 + 1]"},
		{[]string{"[step_y, step_x]", "The steps"},
			"breaking BLUR2D: the level check step_y * H <= MAX_KERNEL no longer applies: " +
				`"step_y" is no argument, shape, dimension or listed value of BLUR2D; did you mean "step"?` +
				`|editorial BLUR2D: the description of step changed`},
		{[]string{"back to front</description>",
			`back to front</description><levellimit value="rank(output)" limit="MAX_RANK"/>`},
			"editorial FLIP: the level checks under output differ, to the same effect"},
		{[]string{`"[2]"`, `"[3]"`}, "breaking BLUR2D: the shape changed: step from [2] to [3]"},
		{[]string{"[step_y, step_x]", "[step_x, step_y]"}, "breaking BLUR2D: the level check step_y * H <= MAX_KERNEL is gone|" +
			"breaking BLUR2D: new level check step_y * H <= MAX_KERNEL|editorial BLUR2D: the description of step changed|" +
			"breaking BLUR2D: the values of step were [step_y step_x], and are now [step_x step_y]"},
		{[]string{"[N,H,W]", "[W,H,N]", "[N,H,W/", "[W,H,N/"}, "breaking BLUR2D: the shape changed: input from [N,H,W] to [W,H,N]; output from [N,H,W/2 + 1] to [W,H,N/2 + 1]"},
		{[]string{`-type="out_t"`, `-type="mul_t"`}, "breaking BLUR2D: the type of output was out_t, and is now mul_t"},
		{[]string{output, strings.Replace(attribute("true"), "<description/>", `<description/><levellimit value="fast" limit="MAX_KERNEL"/>`, 1)},
			"additive BLUR2D: new optional attribute fast|additive BLUR2D: new level check fast <= MAX_KERNEL"},
		{[]string{">FLIP<", ">FLOP<"}, "breaking FLIP: is now spelled FLOP"},
		{[]string{">FLIP<", ">SORT<", "back to front", "in order"},
			"breaking FLIP: the operator is gone, with its 2 tuples|additive SORT: new operator"},
		{[]string{output, attribute("true")}, "additive BLUR2D: new optional attribute fast"},
		{[]string{output, attribute("false")}, "breaking BLUR2D: new attribute fast, which old models lack"},
		{[]string{` optional="true"`, ""}, "breaking BLUR2D: edge is no longer optional"},
		{[]string{`"attribute" name="step"`, `"input" name="step"`}, "breaking BLUR2D: step was an attribute, and is now an input"},
		{[]string{`min="0"`, `min="1"`}, "breaking FLIP: input was a tensor_t of rank 0 to MAX_RANK, and is now a tensor_t of rank 1 to MAX_RANK"},
		{[]string{`-type="i32_t"`, `-type="i16_t"`}, "breaking BLUR2D: the type of step was i32_t, and is now i16_t"},
		{[]string{lifted, ""}, "experimental breaking BLUR2D: input_zp must now be a compile-time constant for EXT-DYNAMIC and PRO-INT"},
		{[]string{`<ctc>`, `<ctc><op_profile name="PRO-FP"/>`}, "breaking BLUR2D: input_zp must now be a compile-time constant for PRO-FP"},
		{[]string{`"i16_t"`, `"i48_t"`}, "breaking FLIP: loses 1 tuple|additive FLIP: gains 1 tuple"},
		{[]string{`"i16_t" version_added="1.0"`, `"i16_t" version_added="1.1"`}, "breaking FLIP: offers 1 tuple to fewer targets"},
		{[]string{byInt16, `<op_profile name="PRO-INT"/>`}, "additive FLIP: offers 1 tuple to more targets"},
		{[]string{"fp32_t bf16_t", "fp32_t"}, "experimental breaking BLUR2D: loses 3 tuples"},
		{[]string{"fp32_t bf16_t", "bf16_t"}, "breaking BLUR2D: loses 1 tuple|experimental breaking BLUR2D: loses 2 tuples"},
		{[]string{`"8192"`, `"16384"`}, "breaking level 8K: MAX_KERNEL was 8192, and is now 16384"},
		{[]string{`value="2"`, `value="3"`}, "breaking enum edge_mode_t: MIRROR was 2, and is now 3"},
		{[]string{`last pixel"`, `last pixel" extension="EXT-INT16"`}, "breaking enum edge_mode_t: REPEAT is no longer for every target"},
		{[]string{`activations" status="Complete"`, `activations" status="Experimental"`}, `breaking EXT-INT16: status "Complete" is now "Experimental"`},
		{[]string{"<profile_supported>PRO-INT", "<profile_supported>PRO-FP"},
			"breaking EXT-INT16: the extension is no longer for PRO-INT|additive EXT-INT16: the extension is now also for PRO-FP"},
	} {
		report := specs(before, testspec.Small(t, c.edits...), nil)
		got, want := slices.Sorted(slices.Values(lines(report))), slices.Sorted(slices.Values(strings.FieldsFunc(c.want, func(r rune) bool { return r == '|' })))
		if difference := cmp.Diff(want, got); difference != "" {
			t.Errorf("%q (-want +got):\n%s", c.edits, difference)
		}
		if fails := strings.HasPrefix(c.want, "breaking"); report.Fails() != fails {
			t.Errorf("%q: Fails is %v", c.edits, !fails)
		}
	}
}

func TestWhatOnlyOneSideGives(t *testing.T) {
	const output = `name="output" type="tensor_t" shape="shape"`
	list := func(scale string) []string {
		return []string{`type="tensor_t" shape="[1]"`, `type="tensor_list_t" shape="[1]"` + scale}
	}
	for _, c := range []struct {
		with, without []string
		lost, gained  string
	}{
		{
			nil, []string{output, `name="output" type="tensor_t" shape="-"`},
			"additive FLIP: the shape changed: output from shape to any",
			"breaking FLIP: the shape changed: output from any to shape",
		},
		{
			list(` tensor-element-scale-type="out_t"`), list(""),
			"breaking BLUR2D: the type of the scales of input_zp was out_t, and is now not given",
			"breaking BLUR2D: the type of the scales of input_zp was not given, and is now out_t",
		},
		{
			[]string{`<type name="in_out_t"/>`, `<type name="in_out_t"/><type name="acc_t"/>`}, nil,
			"editorial FLIP: the rows no longer give acc_t", "editorial FLIP: the rows now give acc_t",
		},
		{
			nil, []string{`<type name="in_out_t"/>`, `<type name="in_t"/>`},
			"additive FLIP: the rows no longer give the type of input, in_out_t",
			"breaking FLIP: the rows now give the type of input, in_out_t",
		},
	} {
		with, without := testspec.Small(t, c.with...), testspec.Small(t, c.without...)
		if got := lines(specs(with, without, nil)); !slices.Contains(got, c.lost) {
			t.Errorf("got %q, want %q", got, c.lost)
		}
		if got := lines(specs(without, with, nil)); !slices.Contains(got, c.gained) {
			t.Errorf("got %q, want %q", got, c.gained)
		}
	}
}

func TestARenamedSymbolIsNoChange(t *testing.T) {
	renamed := testspec.Parse(t, strings.NewReplacer("in_out_t", "data_t", "in_zp_t", "zero_t").Replace(testenv.Small(t)))
	if got := lines(specs(testspec.Small(t), renamed, nil)); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestATargetSeesOnlyItsOwnLosses(t *testing.T) {
	before, after := testspec.Small(t), testspec.Small(t, `"i16_t" version_added="1.0"`, `"i16_t" version_added="1.1"`, `"8192"`, `"4096"`)
	for spelled, want := range map[string]int{"TOSA-1.0+INT": 0, "TOSA-1.1+INT+int16": 0, "TOSA-1.0+INT+int16": 1, "TOSA-1.0+INT+int16+8k": 2, "TOSA-1.0+FP+8k": 0} {
		if got := lines(specs(before, after, target(t, before, spelled))); len(got) != want {
			t.Errorf("%s: got %q, want %d changes", spelled, got, want)
		}
	}
}

func TestTheNewestRevisionKeepsTheReleasesPromises(t *testing.T) {
	release, newest := testspec.Load(t, "v1.0.2"), testspec.Load(t, "1.1-2961168")
	report := specs(release, newest, nil)
	out := text(t, report, "text")
	for _, want := range []string{
		"0 breaking, 1 experimental", "25 new operators, 0 removed", "CAST: new optional attribute input_unsigned",
		"VARIABLE: var_shape was a tensor_t of rank 1, and is now a shape_t (experimental)", "new value BF16 = 5", "level 8K: new maximum MAX_SHAPE_LEN = 16",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if report.Fails() || !specs(newest, release, nil).Fails() {
		t.Error("only the way back should fail")
	}
	out = text(t, specs(release, newest, target(t, release, "TOSA-1.0+INT")), "text")
	if !strings.Contains(out, "no tuple changes") {
		t.Errorf("for TOSA-1.0+INT:\n%s", out)
	}
}

func TestTheConv2DChangeIsShort(t *testing.T) {
	report := specs(testspec.Load(t, "1.1-2961168"), testspec.Load(t, "1.1-conv2d"), nil)
	want := []string{"experimental breaking CONV2D: loses 119 tuples", "experimental additive CONV2D: gains 239 tuples"}
	if out := text(t, report, "text"); !slices.Equal(lines(report), want) || strings.Count(out, "\n") > 25 {
		t.Errorf("got:\n%s", out)
	}
}

// The corpus's nearest revision lacks one change: CONV3D and TRANSPOSE_CONV2D got the rows of 1.1 that CONV2D has.
func TestTheBuiltinSpecificationDiffersOnlyInItsWords(t *testing.T) {
	builtin, nearest := testspec.Load(t, "builtin"), testspec.Load(t, "1.1-matmul")
	changed := []string{"CONV3D", "TRANSPOSE_CONV2D"}
	for _, c := range specs(builtin, nearest, nil).Changes {
		isInWords := c.Class == diff.Editorial && c.Kind == "description-changed"
		isInTuples := slices.Contains(changed, c.Subject) && strings.HasSuffix(c.Message, " tuples")
		if !isInWords && !isInTuples {
			t.Errorf("%s %s: %s", c.Class, c.Subject, c.Message)
		}
	}
	// Each row with a type set says which types it offers with which extensions; those all need PRO-FP.
	tuplesOf := func(fixedRowsOf, setRowsOf *spec.Operator) (tuples []string) {
		isInSet := func(t *spec.Tuple) bool { return len(t.Row.Tuples) > 1 }
		fixed := slices.DeleteFunc(fixedRowsOf.Tuples(), isInSet)
		inSets := slices.DeleteFunc(setRowsOf.Tuples(), func(t *spec.Tuple) bool { return !isInSet(t) })
		for _, t := range fixed {
			tuples = append(tuples, fmt.Sprint(t.Types, t.Row.Version, t.Requires))
		}
		for _, t := range inSets {
			tuples = append(tuples, fmt.Sprint(t.Types, t.Row.Version, t.Requires[0].Extensions))
		}
		return tuples
	}
	for _, name := range changed {
		ours := builtin.Operator(name)
		if !slices.Equal(tuplesOf(ours, ours), tuplesOf(nearest.Operator(name), nearest.Operator("CONV2D"))) {
			t.Errorf("%s has other tuples than its own rows and the type sets of CONV2D give", name)
		}
	}
}

// The model's own verdicts are the judge: a change is reported for a target exactly where they differ.
func TestTuplesLostAndGainedAddUp(t *testing.T) {
	for _, pair := range [][2]string{{"v1.0.2", "1.1-efc88a1"}, {"1.1-efc88a1", "1.1-2961168"}, {"1.1-conv2d", "1.1-2961168"}} {
		before, after := testspec.Load(t, pair[0]), testspec.Load(t, pair[1])
		for _, spelled := range []string{"TOSA-1.0+FP+bf16", "TOSA-1.1+FP", "TOSA-1.1+INT+int64+shape", "TOSA-1.1+INT+FP+bf16+fp8e4m3+int64"} {
			target := target(t, after, spelled)
			count := func(s *spec.Spec) (n int) {
				for _, op := range s.Narrow(target).Operators {
					n += len(op.Signatures())
				}
				return n
			}
			got := count(before)
			for _, c := range specs(before, after, target).Changes {
				if c.Class == diff.Breaking {
					got -= len(c.Tuples)
				} else {
					got += len(c.Tuples)
				}
			}
			if got != count(after) {
				t.Errorf("%v, %s: the changes lead to %d tuples, not %d", pair, spelled, got, count(after))
			}
		}
	}
}
