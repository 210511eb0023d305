package model

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/spec"
)

// Models of 1.0 are to fare alike under that release and under the built-in draft.
func eachCourt(t *testing.T, test func(t *testing.T, c court)) {
	testenv.EachRevision(t, []string{spec.BuiltinName, "v1.0.2"}, func(t *testing.T, revision string) {
		test(t, newCourt(t, revision))
	})
}

func TestConformance(t *testing.T) {
	files := testenv.Conformance(t)
	eachCourt(t, func(t *testing.T, c court) {
		judged := 0
		for _, row := range strings.Split(strings.TrimSpace(files["index.tsv"]), "\n")[1:] {
			columns := strings.Split(row, "\t")
			name, isLegal := columns[0], columns[2] == "legal"
			extensions := strings.FieldsFunc(columns[4], func(r rune) bool { return strings.ContainsRune("-,+", r) })
			for _, suffix := range []string{".tosa", ".mlir"} {
				if contents, ok := files[name+suffix]; ok {
					checkConformance(t, c, name+suffix, contents, isLegal, extensions)
					judged++
				}
			}
		}
		if judged != len(files)-1 {
			t.Errorf("judged %d of %d graphs", judged, len(files)-1)
		}
	})
}

func checkConformance(t *testing.T, c court, name, contents string, isLegal bool, extensions []string) {
	result := c.try(contents, strings.Join(slices.Concat([]string{"TOSA-1.0+INT+FP+8k"}, extensions), "+"))
	if result.Err != nil || result.Verdict.Legal() != isLegal {
		t.Errorf("%s: legal is %v, but\n%s", name, isLegal, text(result))
		return
	}
	isListed := func(target *spec.Target) bool {
		lacks := func(extension string) bool { return !slices.Contains(extensions, spec.ShortName(extension)) }
		isOldest := target.Version == c.spec.Versions()[0]
		return isOldest && len(target.Extensions) == len(extensions) && !slices.ContainsFunc(target.Extensions, lacks)
	}
	if isLegal && !slices.ContainsFunc(result.Verdict.Smallest, isListed) {
		t.Errorf("%s needs %v, but\n%s", name, extensions, text(result))
	}
}

// outline gives a result in words that do not depend on the file's format.
func outline(result report.Result) string {
	if result.Err != nil {
		return "unreadable: " + result.Err.Error()
	}
	v := result.Verdict
	if slices.ContainsFunc(v.Gaps, func(gap judge.Gap) bool { return strings.Contains(gap.Text, "newer tosagen") }) {
		return "of a newer schema"
	}
	words := fmt.Sprint(v.Operations, " operations ", v.Smallest)
	for _, violation := range v.Violations {
		words += fmt.Sprintf(", %s %s", violation.Operator, violation.Rule)
	}
	return words
}

func TestNetworksAndArmsFiles(t *testing.T) {
	const quantized = " operations [TOSA-1.0+INT+FP+doubleround+8k]"
	want := [][2]string{
		{"networks/keywords-i8*.mlir", "94" + quantized},
		{"networks/keywords-i8.tosa", "94" + quantized},
		{"networks/mobilenet-i8.*", "219" + quantized},
		{"networks/keywords-fp32.*", "65 operations [TOSA-1.0+FP+8k]"},
		{"networks/resnet-i8.*", "122 operations []" + strings.Repeat(", CONV2D condition", 4)},
		{"networks/sine-i8.locs.mlir", "34 operations [TOSA-1.0+INT+doubleround+8k]"},
		{"*/lstm*", " operations [], RESHAPE graph"},
		{"arm/add-1.*", "1 operations [TOSA-1.0+FP+8k]"},
		{"arm/conv2d-fp32-*", "5 operations [TOSA-1.0+FP+8k]"},
		{"arm/conv2d-i8-1.0.*", "9 operations [TOSA-1.0+INT+doubleround+8k]"},
		{"arm/conv2d-i8-1.1-draft.tosa", "9 operations [TOSA-1.0+INT+doubleround+8k]"},
		{"arm/maxpool-*", "1 operations [TOSA-1.0+INT+8k]"},
		{"arm/add-0.*", "convert the model again with tools for TOSA 1.0 or later"},
		{"arm/*-rc0.tosa", "convert the model again with tools for TOSA 1.0 or later"},
		{"networks/*before-1.0*", "before TOSA 1.0; export the model again with a tool built on MLIR 21 or later"},
	}
	eachCourt(t, func(t *testing.T, c court) {
		for _, row := range want {
			for _, path := range realFiles(t, row[0]) {
				if got := outline(c.try(testenv.ReadFile(t, path), "")); !strings.HasSuffix(got, row[1]) {
					t.Errorf("%s: got %q, want %q", path, got, row[1])
				}
			}
		}
	})
}

func realFiles(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(testenv.Models(t, pattern))
	if len(paths) == 0 {
		t.Fatalf("no model matches %s: %v", pattern, err)
	}
	return paths
}

func TestOperationsFromBugReports(t *testing.T) {
	eachCourt(t, func(t *testing.T, c court) {
		for _, path := range realFiles(t, "reports/*.mlir") {
			model := testenv.ReadFile(t, path)
			result := c.try(model, comment(model, "target"))
			if result.Err != nil || result.Verdict.Legal() != (comment(model, "verdict") == "legal") {
				t.Errorf("%s gives\n%s", path, text(result))
			}
		}
	})
}
