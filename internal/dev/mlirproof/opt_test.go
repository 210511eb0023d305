//go:build mlir

package mlirproof

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// These stand for the message about a module that kills the program, and about one that a verifier refuses without any.
const (
	crashed = "(crashed)"
	silent  = "(no message)"
)

// batchSize bounds the work that a crash loses.
const batchSize = 400

const separator = "// -----\n"

var errorLine = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error: (.*)`)

// answer is what a program like mlir-opt makes of one module.
type answer struct {
	output string   // empty if it refuses the module
	errors []string // else why
	lines  []int    // of the errors, from 1 in the module
}

func (a answer) firstError() string { return cmp.Or(a.errors...) }

// answers runs a program on each of some modules, many in one process.
func answers(t *testing.T, opt string, flags, modules []string) []answer {
	t.Helper()
	var all []answer
	for batch := range slices.Chunk(modules, batchSize) {
		all = append(all, isolateCrashes(t, opt, flags, batch)...)
	}
	return all
}

func isolateCrashes(t *testing.T, opt string, flags, modules []string) []answer {
	t.Helper()
	if all, survived := runBatch(t, opt, flags, modules); survived {
		return all
	}
	if len(modules) == 1 {
		return []answer{{errors: []string{crashed}}}
	}
	half := len(modules) / 2
	return append(isolateCrashes(t, opt, flags, modules[:half]), isolateCrashes(t, opt, flags, modules[half:])...)
}

func runBatch(t *testing.T, opt string, flags, modules []string) (all []answer, survived bool) {
	t.Helper()
	owners := []int{0} // by line
	var starts []int
	for i, text := range modules {
		starts = append(starts, len(owners))
		owners = append(owners, slices.Repeat([]int{i}, strings.Count(text+separator, "\n"))...)
	}
	common := []string{"--split-input-file", "--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false"}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), opt, slices.Concat(common, flags)...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(modules, separator)), &stderr
	cmd.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	stdout, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatalf("%s: %v", opt, err)
	}
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != 1 {
		return nil, false
	}
	outputs := strings.Split(string(stdout), separator)
	// A run that fails at its start prints no separator.
	if len(outputs) != len(modules) {
		t.Fatalf("%s answers %d of %d modules: %.500s", opt, len(outputs), len(modules), &stderr)
	}
	all = make([]answer, len(modules))
	for _, match := range errorLine.FindAllStringSubmatch(stderr.String(), -1) {
		line, _ := strconv.Atoi(match[1])
		a := &all[owners[line]]
		a.errors, a.lines = append(a.errors, match[2]), append(a.lines, line-starts[owners[line]]+1)
	}
	for i := range all {
		all[i].output = strings.TrimSpace(outputs[i])
		if all[i].output == "" && all[i].errors == nil {
			all[i].errors = []string{silent}
		} else if all[i].output != "" && all[i].errors != nil {
			t.Fatalf("%s prints a module that it refuses: %q\n%s", opt, all[i].errors, modules[i])
		}
	}
	return all, true
}

func attachTarget(target *spec.Target) string {
	names := func(list []string, spell func(string) string) string {
		spelled := make([]string, len(list))
		for i, name := range list {
			spelled[i] = spell(name)
		}
		return strings.Join(spelled, ",")
	}
	version := target.Version.String()
	if target.Version.Minor > 0 {
		version += ".draft"
	}
	return fmt.Sprintf("--tosa-attach-target=specification_version=%s level=%s profiles={%s} extensions={%s}",
		version, strings.ToLower(target.Level),
		names(target.Profiles, mlirtable.ProfileName), names(target.Extensions, mlirtable.ExtensionName))
}

func strictValidation(target *spec.Target) []string {
	return []string{attachTarget(target), "--tosa-validate=strict-op-spec-alignment"}
}

// verdicts runs a validator on the operations, and returns its first error for each, or "" if it accepts that one.
// The target need not be valid.
func verdicts(t *testing.T, opt string, target *spec.Target, operations []rules.Operation) []string {
	t.Helper()
	var errs []string
	for _, a := range answers(t, opt, strictValidation(target), modulesOf(operations)) {
		errs = append(errs, a.firstError())
	}
	return errs
}
