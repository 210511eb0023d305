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

// crashed stands for the message of an operation that kills the validator.
const crashed = "(crashed)"

// batchSize bounds the work that a crash loses.
const batchSize = 400

var (
	errorLine    = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error: (.*)`)
	functionName = regexp.MustCompile(`case\d+_`)
)

// verdicts runs a validator on the operations, and returns its first error for each, or "" if it accepts that one.
// The target need not be valid.
func verdicts(t *testing.T, opt string, target *spec.Target, operations []rules.Operation) []string {
	t.Helper()
	var all []string
	for batch := range slices.Chunk(operations, batchSize) {
		all = append(all, isolateCrashes(t, opt, target, batch)...)
	}
	return all
}

func isolateCrashes(t *testing.T, opt string, target *spec.Target, operations []rules.Operation) []string {
	t.Helper()
	if errs, survived := validate(t, opt, target, operations); survived {
		return errs
	}
	if len(operations) == 1 {
		return []string{crashed}
	}
	half := len(operations) / 2
	first := isolateCrashes(t, opt, target, operations[:half])
	return append(first, isolateCrashes(t, opt, target, operations[half:])...)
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

func validate(t *testing.T, opt string, target *spec.Target, batch []rules.Operation) (errs []string, survived bool) {
	t.Helper()
	var input, stderr bytes.Buffer
	owners := []int{0} // by line
	for i, o := range batch {
		text := mlirText(o, fmt.Sprintf("case%d_", i))
		if i > 0 {
			text = "// -----\n" + text
		}
		input.WriteString(text)
		owners = append(owners, slices.Repeat([]int{i}, strings.Count(text, "\n"))...)
	}
	cmd := exec.CommandContext(t.Context(), opt, "--split-input-file", "--mlir-disable-threading",
		"--mlir-print-op-on-diagnostic=false", attachTarget(target), "--tosa-validate=strict-op-spec-alignment")
	cmd.Stdin, cmd.Stderr, cmd.Env = &input, &stderr, append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	accepted, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatalf("%s: %v", opt, err)
	}
	if code := cmd.ProcessState.ExitCode(); code != 0 && code != 1 {
		return nil, false
	}
	errs = make([]string, len(batch))
	for _, match := range errorLine.FindAllStringSubmatch(stderr.String(), -1) {
		line, _ := strconv.Atoi(match[1])
		errs[owners[line]] = cmp.Or(errs[owners[line]], match[2])
	}
	printed := map[string]bool{}
	for _, name := range functionName.FindAllString(string(accepted), -1) {
		printed[name] = true
	}
	for i, message := range errs {
		if printed[fmt.Sprintf("case%d_", i)] != (message == "") {
			t.Fatalf("the output and the errors of %s disagree on\n%s%s\n%.500s",
				opt, mlirText(batch[i], "f"), message, &stderr)
		}
	}
	return errs, true
}
