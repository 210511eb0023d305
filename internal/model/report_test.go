package model

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tosagen/tosagen/internal/model/report"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// allFormats returns a result as text, as JSON, for GitHub and as SARIF.
func allFormats(t *testing.T, result report.Result) string {
	t.Helper()
	var out strings.Builder
	results := []report.Result{result}
	findings := report.Findings(results, func(string) []byte { return nil })
	err := errors.Join(report.WriteJSON(&out, results), findings.WriteGitHub(&out), findings.WriteSARIF(&out))
	if err != nil {
		t.Fatal(err)
	}
	return out.String() + text(result)
}

func TestNoControlCharacterOfAModelIsPrinted(t *testing.T) {
	const (
		abs   = `%0 = tosa.abs %x : (!T) -> !T `
		block = `{version: {_major: 1, _minor: 1}, regions: [{blocks: [{name: "bBAD", `
	)
	c := newCourt(t, spec.BuiltinName)
	for _, model := range []string{
		`!T = !npu.buffer<"BAD"> func.func @f(%x: !T) -> !T {` + abs + `return %0 : !T }`,
		`!T = tensor<2x!npu.number<"BAD">> func.func @f(%x: !T, %y: !T) -> !T {` + abs + `return %0 : !T }`,
		`!T = tensor<2x!tosa.block_scaled<"BAD":f8E8M0FNU:f8E5M2>> func.func @f(%x: !T) {` + abs + `return }`,
		`!T = tensor<2xi8> func.func @f(%x: !T) {` + abs + `loc("BAD") return }`,
		`module attributes {tosa.target_env = #tosa.target_env<level = "BAD">} { tosa.variable @v : tensor<i8> }`,
		`%0 = tosa.variable_read @"BAD" : tensor<i8>`,
		`"npu.BAD"() : () -> () tosa.variable @v : tensor<i8>`,
		`"tosa.BAD"() : () -> ()`,
		block + `outputs: ["%BAD"], operators: [{op: ABS, inputs: ["%xBAD"], outputs: ["%BAD"]}]}]}]}`,
		block + `operators: [{op: "BAD"}]}]}]}`,
	} {
		for _, control := range []string{"\x1b[2J", "\x7f", "\u009b", "\x9b", "\u202e"} {
			result := c.try(strings.ReplaceAll(model, "BAD", control), "")
			got := allFormats(t, result)
			if !utf8.ValidString(got) || strings.ContainsFunc(strings.ReplaceAll(got, "\n", ""), phrase.IsControl) {
				t.Errorf("%q in %s gives %q", control, model, got)
			}
		}
	}
}
