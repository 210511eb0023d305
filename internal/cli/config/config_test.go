package config_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/spec"
)

// format1 has every key of format 1, which every release must read.
const format1 = `format: 1
xml: spec/tosa.xml
xsd: builtin
exclude: [CUSTOM]
names:
  c: {i8_t: char}
  py: {i8_t: int}
outputs:
  - &docs
    command: adoc
    outdir: docs
    profile: yes
    override: [mine, adoc/header.tmpl=head.tmpl]
  - <<: *docs
    outdir: ..\int
    target: TOSA-1.0+INT
    exclude: cast
  - {command: compliance, lang: cpp, mlir: 22, skip-unknown: true, output: t.inc}
  - {command: compliance, lang: CPP, standalone: true, namespace: "a::b", output: t.h}
  - {command: compliance, lang: go, package: p, output: t.go}
  - {command: html, title: 'No: #1', output: t.html}
  - command: render
    template: t.tmpl
    region: ops
    output: ops.h
    set:
      &key version: 1.10
      !!str flag: true
      ? octal
      : 010
      tab: a	b
    names: {c: {i8_t: int8_t}}
lint:
  against: old.xml
  baseline: baseline.json
  ignore:
    - rule: unbounded-rank
      operator: [CONST, IDENTITY]
      reason: >
        Known.
    - {rule: unused-declaration, reason: Known.}
`

func parse(text string) (*config.Config, error) {
	return config.Parse(spec.Source{Name: "dir/tosagen.yaml", Data: []byte(text)})
}

func TestFormat1(t *testing.T) {
	path := filepath.FromSlash
	overrides := []config.Override{{Path: path("dir/mine")}, {Name: "adoc/header.tmpl", Path: path("dir/head.tmpl")}}
	want := &config.Config{
		XML: path("dir/spec/tosa.xml"), XSD: "builtin",
		Inputs: []string{path("dir/old.xml"), path("dir/baseline.json")},
		Outputs: []config.Output{
			{Command: "adoc", Path: path("dir/docs"), Profile: true, Overrides: overrides},
			{Command: "adoc", Path: "int", Profile: true, Overrides: overrides, Target: config.Word{Text: "TOSA-1.0+INT"}, Exclude: []config.Word{{Text: "cast"}}},
			{Command: "compliance", Path: path("dir/t.inc"), Lang: "cpp", MLIR: "22", SkipUnknown: true},
			{Command: "compliance", Path: path("dir/t.h"), Lang: "cpp", Standalone: true, Namespace: "a::b"},
			{Command: "compliance", Path: path("dir/t.go"), Lang: "go", Package: "p"},
			{Command: "html", Path: path("dir/t.html"), Title: "No: #1"},
			{Command: "render", Path: path("dir/ops.h"), Template: path("dir/t.tmpl"), Region: "ops", Values: map[string]string{"version": "1.10", "flag": "true", "octal": "010", "tab": "a\tb"}},
		},
		Lint: config.Lint{Against: path("dir/old.xml"), Baseline: path("dir/baseline.json"), Ignores: []config.Ignore{
			{Rule: "unbounded-rank", Operator: config.Word{Text: "CONST"}}, {Rule: "unbounded-rank", Operator: config.Word{Text: "IDENTITY"}}, {Rule: "unused-declaration"},
		}},
	}
	for i := range want.Outputs {
		output := &want.Outputs[i]
		output.Exclude = append([]config.Word{{Text: "CUSTOM"}}, output.Exclude...)
		output.Names = map[string]map[string]string{"c": {"i8_t": "char"}, "py": {"i8_t": "int"}}
	}
	want.Outputs[6].Names["c"]["i8_t"] = "int8_t"
	for name, text := range map[string]string{
		"clean": format1, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(format1, "\n", "\r\n"), "document marks": "# ours\n---\n" + format1 + "...\n",
	} {
		got, err := parse(text)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(spec.Pos{})); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestEachFaultGetsItsLine(t *testing.T) {
	var bomb strings.Builder
	for i := range 600 {
		fmt.Fprintf(&bomb, "k%d: v, ", i)
	}
	for text, want := range map[string]string{
		"format:\u00a01\nxml: a":         "no-break space",
		"format: 1\nlint:\n\tagainst: a": "not tabs",
		"xml: a":                         `1:1: the file does not say its format; start it with "format: 1"`,
		"":                               `1:1: the file does not say its format`,
		"new: x\nformat: 2":              `2:1: format is "2", and this tosagen reads format 1`,
		"format: 1\noutput: []":          `2:1: the key "output" is unknown; did you mean "outputs"?`,
		"format: 1\nxml: a\nxml: b":      "3:1: malformed YAML: mapping key \"xml\" already defined",
		"format: 1\nxml:":                "2:1: xml has no value",
		"format: 1\n---\nformat: 1":      "second YAML document",
		"format: 1\nxml: *a":             "2:6: malformed YAML: unknown anchor 'a'",
		"format: 1\nxml: caf\xe9":        "not valid UTF-8",
		"format: 1\noutputs:\n- {}":      `3:3: an item of outputs needs the key "command"`,
		"format: 1\noutputs:\n- command: adoc\n  output: x":                                                                                   `4:3: the key "output" is unknown`,
		"format: 1\noutputs:\n- command: adoc\n  outdir: x\n  profile: maybe":                                                                 `5:3: profile needs true or false, not "maybe"`,
		"format: 1\noutputs:\n- {command: compliance, lang: go, mlir: 22, output: x}":                                                         "3:4: mlir is only for MLIR's cpp table and tablegen",
		"format: 1\nlint:\n  ignore:\n  - rule: shape-rank":                                                                                   `4:5: an item of ignore lacks the key "reason"`,
		"format: 1\nlint:\n  ignore:\n  - {rule: shape-rnak, reason: x}":                                                                      `did you mean "shape-rank"?`,
		"format: 1\nlint:\n  ignore:\n  - {rule: shape-rank, operator: [], reason: x}":                                                        "operator names none",
		"format: 1\nxml: " + strings.Repeat("[", 5000):                                                                                        "limit of 64 levels",
		"format: 1\nxml:\n" + strings.Repeat("- ", 5000):                                                                                      "limit of 64 levels",
		"format: 1\n#" + strings.Repeat("x", 1<<18):                                                                                           "limit of 256 KB",
		"format: 1\noutputs:\n- &a {command: render, template: t, output: o, set: {" + bomb.String() + "}}\n" + strings.Repeat("- *a\n", 600): "limit of 200000",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %.300v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(format1)
	f.Add("format: 1\nnames: &a {<<: *a, b: !!str c}")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err != nil && !strings.HasPrefix(err.Error(), "dir/tosagen.yaml:") {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
