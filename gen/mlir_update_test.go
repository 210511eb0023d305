package gen_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

func updated(t *testing.T, s *spec.Spec, table string, options gen.MLIROptions, operators ...string) string {
	t.Helper()
	return must(t)(gen.UpdateMLIR(s, spec.Source{Name: "t.h.inc", Data: []byte(table)}, operators, options))
}

const (
	absInt = `{"tosa.abs",
     {{{Profile::pro_int}, {{{i32T, i32T}, SpecificationVersion::V_1_0}}}}}`
	oldAbs = `{"tosa.abs", {{{Profile::pro_fp}, {{{i8T, i8T}, SpecificationVersion::V_1_0}}}}}`
	byHand = `{"tosa.mine", {{{Profile::pro_fp},{{{i8T},SpecificationVersion::V_1_0}}} /* why */ }}`
	addKey = `{"tosa.add", {{{Profile::pro_fp}, {}}}}`
	oldExt = `{"tosa.abs", {{{Extension::bf16}, {{{i8T, i8T}, SpecificationVersion::V_1_0}}}}}`
	subKey = `{"tosa.sub", {{{Extension::bf16}, {}}}}`
)

func TestUpdateLeavesEveryOtherByte(t *testing.T) {
	s := load(t, "builtin")
	options := gen.MLIROptions{Options: gen.Options{Target: target(t, s, "TOSA-1.0+INT")}}
	file := func(profiles, extensions string) string {
		return "\ufeff// caf\xe9\nprofileComplianceMap = {" + profiles + "};\n\n" +
			"extensionComplianceMap = {" + extensions + "};\n// no line end"
	}
	const line = "\n    "
	for name, c := range map[string][2]string{
		"replaced": {
			file(line+byHand+", // a"+line+"// b"+line+oldAbs+", // c\n", ""),
			file(line+byHand+", // a"+line+"// b"+line+absInt+", // c\n", ""),
		},
		"last with no comma": {file(line+addKey+","+line+oldAbs, ""), file(line+addKey+","+line+absInt, "")},
		"added after its neighbour": {
			file(line+addKey+", // a"+line+"// b"+line+byHand+",\n", ""),
			file(line+addKey+", // a"+line+absInt+","+line+"// b"+line+byHand+",\n", ""),
		},
		"added before a last with no comma": {file(line+addKey, ""), file(line+absInt+","+line+addKey, "")},
		"added to nothing":                  {file("", ""), file(line+absInt+",\n", "")},
		"added within a line": {file(addKey+", "+byHand, ""),
			file(addKey+","+line+absInt+", "+byHand, "")},
		"removed": {file(absInt, line+oldExt+","+line+subKey), file(absInt, line+subKey)},
		"removed from the end": {file(absInt, line+subKey+","+line+oldExt),
			file(absInt, line+subKey+",\n")},
		"removed within a line": {file(absInt, oldExt+","+subKey), file(absInt, subKey)},
		"comments of a removed key": {
			file(absInt, line+strings.Replace(oldExt, ", ", ", // a\n", 1)+", // b"+line+subKey),
			file(absInt, line+"// a"+line+" // b"+line+subKey),
		},
		"comments inside": {
			file(line+strings.Replace(oldAbs, ", ", ", // a\n/* b\n c */", 1)+",\n", ""),
			file(line+"// a"+line+"/* b\n c */"+line+absInt+",\n", ""),
		},
		"same in another layout": {
			file(strings.Replace(absInt, "\n", " // a\n\t", 1), ""),
			file(strings.Replace(absInt, "\n", " // a\n\t", 1), ""),
		},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			before, want := strings.ReplaceAll(c[0], "\n", end), strings.ReplaceAll(c[1], "\n", end)
			if got := updated(t, s, before, options, "ABS"); got != want {
				t.Errorf("%s: got\n%q\nwant\n%q", name, got, want)
			}
			if again := updated(t, s, want, options, "tosa.abs", "abs"); again != want {
				t.Errorf("%s: a second run gives\n%q", name, again)
			}
		}
	}
}

func TestUpdatingEveryOperatorOfAnEmptyTableGivesAWholeOne(t *testing.T) {
	s := load(t, "builtin")
	var all []string
	for _, op := range s.Operators {
		all = append(all, op.Name)
	}
	want := strings.SplitAfterN(table(t, "builtin", "main"), "\n", 3)[2]
	if updated(t, s, "profileComplianceMap = {};\n\nextensionComplianceMap = {};\n", gen.MLIROptions{},
		all...) != want {
		t.Error("the tables differ")
	}
}

func TestUpdateSaysWhatTheTreeNeeds(t *testing.T) {
	s := small(t)
	var warnings spec.Diagnostics
	options := gen.MLIROptions{Options: gen.Options{Warn: func(d spec.Diagnostic) { warnings = append(warnings, d) }}}
	before := "profileComplianceMap = {" + byHand + "};\nextensionComplianceMap = {" +
		testenv.Edit(t, oldExt, "abs", "flip", "bf16", "mxfp") + "};\n"
	after := updated(t, s, before, options, "BLUR2D", "FLIP", "MINE")
	wantError(t, warnings, "tosa.blur2d is new: ProfileInfoDepot must collect the types of input, ",
		"tosa.flip is no longer enabled by mxfp", "has no tosa.mine, so the table refuses it",
		"the tree must declare these names, which are new to the table: Extension::", "bs32_fp8ue8m0_mxint8T")
	if strings.Contains(warnings.Error(), " i8T") || strings.Contains(warnings.Error(), "pro_fp") {
		t.Errorf("a name that the table had is called new: %v", warnings)
	}
	wantText(t, after, "/* why */", "{{Profile::none}", "{{Extension::none}")

	warnings = nil
	kept := "profileComplianceMap = {" + testenv.Edit(t, oldAbs, "abs", "reshape_block_scaled") +
		"};extensionComplianceMap = {};"
	if updated(t, load(t, "builtin"), kept, options, "RESHAPE_BLOCK_SCALED") != kept {
		t.Error("an operator whose types main does not collect was changed")
	}
	wantError(t, warnings, "tosa.reshape_block_scaled, so it is left as it is")
}

func TestUpdateWarnsOfAnExclusionThatItDoesNotMake(t *testing.T) {
	var warnings spec.Diagnostics
	options := gen.MLIROptions{Exclude: []string{"ABS", "SUB"}}
	options.Warn = func(d spec.Diagnostic) { warnings = append(warnings, d) }
	before := "profileComplianceMap = {" + oldAbs + "};\nextensionComplianceMap = {};\n"
	wantText(t, updated(t, load(t, "builtin"), before, options, "SUB"), oldAbs, "{{Profile::none}")
	wantError(t, warnings, "ABS is excluded but stays as it is")
	if strings.Contains(warnings.Error(), "SUB is excluded") {
		t.Errorf("SUB is refused, yet: %v", warnings)
	}
}

func TestUpdateRefusesWhatItCannotReadOrMix(t *testing.T) {
	s, whole := small(t), "profileComplianceMap = {"+oldAbs+"};\nextensionComplianceMap = {};\n"
	for _, c := range []struct{ table, release, operator, want string }{
		{"#if 0\n" + whole, "", "FLIP", `t.h.inc:1:1: the table has "#"`},
		{whole[:60], "", "FLIP", "t.h.inc:1:"},
		{"", "", "FLIP", "the table ends where"},
		{"\xff\xfep\x00", "", "FLIP", "UTF-16"},
		{whole, "21", "FLIP", "have versions, and those of MLIR 21 have none"},
		{table(t, "builtin", "21"), "", "FLIP", "have no versions, and those of MLIR main do"},
		{whole, "", "FLOP", `nor t.h.inc has the operator "FLOP"; did you mean "FLIP"`},
		{whole, "22", "BLUR2D", "needs Extension::mx_common"},
	} {
		source := spec.Source{Name: "t.h.inc", Data: []byte(c.table)}
		_, err := gen.UpdateMLIR(s, source, []string{c.operator}, gen.MLIROptions{Release: c.release})
		wantError(t, err, c.want)
	}
}
