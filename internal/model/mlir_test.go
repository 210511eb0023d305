package model

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// throughMLIR returns what mlir-opt prints of a model.
func throughMLIR(t *testing.T, model string, flags ...string) string {
	t.Helper()
	dir := t.TempDir()
	path := testenv.WriteFile(t, filepath.Join(dir, "model.mlir"), model)
	return testenv.Run(t, dir, testenv.Program(t, "mlir-opt-22"), append(flags, path)...)
}

func TestTheAdviceOnUnsignedTypesMendsAModel(t *testing.T) {
	const model = `!Z = tensor<1xi8>
		func.func @f(%x: tensor<4xui8>) -> tensor<4xi8> {
		%m = "tosa.const"() {values = dense<16384> : tensor<1xi16>} : () -> tensor<1xi16>
		%s = "tosa.const"() {values = dense<15> : !Z} : () -> !Z
		%0 = tosa.rescale %x, %m, %s, %s, %s {input_unsigned = true, output_unsigned = false, per_channel = false,
			rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<4xui8>, tensor<1xi16>, !Z, !Z, !Z) -> tensor<4xi8>
		return %0 : tensor<4xi8> }`
	c := newCourt(t, spec.BuiltinName)
	before := text(c.try(model, ""))
	advice := regexp.MustCompile(`(?m)with mlir-opt (\S+)$`).FindStringSubmatch(before)
	if advice == nil {
		t.Fatalf("there is no advice in\n%s", before)
	}
	if after := text(c.try(throughMLIR(t, model, advice[1]), "")); !strings.HasPrefix(after, "yes: 3 operations.") {
		t.Errorf("after %s:\n%s", advice[1], after)
	}
}

func TestPartsAndLayersAsMLIRPrintsThem(t *testing.T) {
	const part = `func.func @f(%x: tensor<f32>) {
		%0 = tosa.exp %x : (tensor<f32>) -> tensor<f32> loc(LOCATION)
		return }
	`
	locations := []string{`"a"`, `fused["Exp:", "b"("f.py":1:2 to 3:4), "c"]`, `callsite("f.py":1:2 at "d")`}
	var parts []string
	for _, location := range locations {
		parts = append(parts, strings.Replace(part, "LOCATION", location, 1))
	}
	for _, scope := range []string{"--mlir-print-local-scope=false", "--mlir-print-local-scope"} {
		printed := throughMLIR(t, strings.Join(parts, "// -----\n"),
			"--split-input-file", "--mlir-print-debuginfo", scope)
		var layers []string
		for _, part := range readText(strings.NewReader(printed)) {
			if part.Err != nil {
				t.Fatal(part.Err)
			}
			layers = append(layers, part.Model.Main().Operations[0].Place.Layer)
		}
		if got := strings.Join(layers, " | "); got != "a | b; c | d" {
			t.Errorf("the layers are %q in\n%s", got, printed)
		}
	}
}
