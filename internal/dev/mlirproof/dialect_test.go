//go:build mlir

package mlirproof

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

const (
	dialectDir     = "mlir/Dialect/Tosa/IR"
	includeRecords = `include "` + dialectDir + `/TosaSpec.td"`
)

// The parts of MLIR 22's TosaOpBase.td that docs/mlir.md names.
const (
	profilesAndExtensions = `def Tosa_NONE .*?"TOSA extension array attribute">;`
	levelsAndVersions     = `def Tosa_LVL_NONE .*?Tosa_V_1_1_DRAFT\]>;`
	argumentEnums         = `def Tosa_RESIZE_NEAREST_NEIGHBOR .*?\n\}\n`
	availabilityList      = `list<Availability> availability = \[.*?\];`
)

var operatorFiles = []string{"TosaOps.td", "TosaShapeOps.td", "TosaUtilOps.td"}

// dialect is the TableGen files of an installed MLIR, under a folder of edited copies.
type dialect struct{ program, installed, edited string }

func mlir22(t *testing.T) dialect {
	t.Helper()
	return dialect{testenv.Program(t, "mlir-tblgen-22"), testenv.LLVM(t, "--includedir"), t.TempDir()}
}

// mlir21 skips even under TOSAGEN_STRICT, since Debian has no MLIR 21.
func mlir21(t *testing.T) dialect {
	t.Helper()
	prefix := os.Getenv("TOSAGEN_MLIR21")
	if prefix == "" {
		t.Skip("needs MLIR 21; set TOSAGEN_MLIR21 to the folder that holds its bin and include")
	}
	return dialect{filepath.Join(prefix, "bin", "mlir-tblgen"), filepath.Join(prefix, "include"), t.TempDir()}
}

func (d dialect) path(name string) string {
	edited := filepath.Join(d.edited, dialectDir, name)
	if _, err := os.Stat(edited); err == nil {
		return edited
	}
	return filepath.Join(d.installed, dialectDir, name)
}

func (d dialect) tblgen(t *testing.T, action, name string) string {
	t.Helper()
	return testenv.Run(t, d.edited, d.program, action, "-I", d.edited, "-I", d.installed, d.path(name))
}

func (d dialect) withFile(t *testing.T, name, text string) dialect {
	t.Helper()
	testenv.WriteFile(t, filepath.Join(d.edited, dialectDir, name), text)
	return d
}

// replace rewrites each match of a pattern, of which there must be one.
func (d dialect) replace(t *testing.T, name, pattern, replacement string) {
	t.Helper()
	text, part := testenv.ReadFile(t, d.path(name)), regexp.MustCompile("(?s)"+pattern)
	if !part.MatchString(text) {
		t.Fatalf("%s has no %s", name, pattern)
	}
	d.withFile(t, name, part.ReplaceAllString(text, replacement))
}

// adopt edits MLIR 22's files as docs/mlir.md says.
func (d dialect) adopt(t *testing.T, records string) dialect {
	t.Helper()
	d.withFile(t, "TosaSpec.td", records)
	d.replace(t, "TosaOpBase.td", profilesAndExtensions, "")
	d.replace(t, "TosaOpBase.td", levelsAndVersions, includeRecords)
	d.useAvailabilityRecords(t)
	return d
}

// useAvailabilityRecords replaces the list of each operator that has a record in TosaSpec.td.
func (d dialect) useAvailabilityRecords(t *testing.T) {
	t.Helper()
	records := map[string]string{}
	record := regexp.MustCompile(`def (\w+) : Tosa_OpAvailability<"(\w+)"`)
	for _, match := range record.FindAllStringSubmatch(testenv.ReadFile(t, d.path("TosaSpec.td")), -1) {
		records[match[2]] = match[1]
	}
	list := regexp.MustCompile("(?s)" + availabilityList)
	definition := regexp.MustCompile(`(?ms)^def Tosa_\w+\s*:\s*\w+<"(\w+)".*?^\}`)
	useRecord := func(body string) string {
		name := records[definition.FindStringSubmatch(body)[1]]
		if name == "" {
			return body
		}
		return strings.TrimSuffix(list.ReplaceAllString(body, ""), "}") + "let availability = " + name + ".value;\n}"
	}
	for _, name := range operatorFiles {
		d.withFile(t, name, definition.ReplaceAllStringFunc(testenv.ReadFile(t, d.path(name)), useRecord))
	}
}

// withoutAvailability removes from MLIR 22's files what LLVM's main branch has dropped.
func (d dialect) withoutAvailability(t *testing.T) dialect {
	t.Helper()
	d.replace(t, "TosaOpBase.td", `class Availability \{.*?\nclass Extension<.*?\n\}\n`, "")
	for _, name := range []string{"TosaOpBase.td", "TosaOps.td", "TosaShapeOps.td"} {
		d.replace(t, name, availabilityList, "")
	}
	return d
}
