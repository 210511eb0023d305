package main

import (
	"encoding/json"
	"html"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// splitFolder has a model whose middle operation falls off a device. The names in both are Graphviz's syntax.
func splitFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "device.yaml"), `format: 1
name: '"] } \G'
target: TOSA-1.0+FP
rules: [{operators: [EXP], unsupported: true, name: no-table, reason: 'No <b>table</b> &amp; "no" \N\'}]
`)
	testenv.WriteFile(t, filepath.Join(dir, "model.mlir"), `func.func @main(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %a = tosa.abs %x : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %e = tosa.exp %a : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("a\22]; evil -> node \\l")
  %r = tosa.add %a, %e : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}`)
	return dir
}

func TestThePartitionInJSON(t *testing.T) {
	out, _ := shell(t, splitFolder(t),
		"tosagen validate model.mlir --backend device.yaml --input-shape 0=2x3 --format json")
	var got struct{ Models []struct{ Partition any } }
	var want any
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	_ = json.Unmarshal([]byte(`{
		"operations": 3, "deviceOperations": 2,
		"pieces": [
			{"device": true, "operations": 1, "first": {"line": 2, "column": 8}},
			{"device": false, "operations": 1, "first": {"line": 3, "column": 8, "layer": "a\"]; evil -> node \\l"}},
			{"device": true, "operations": 1, "first": {"line": 4, "column": 8}}
		],
		"crossings": [
			{"tensor": "%a", "type": "fp32_t[2,3]", "bytes": 24, "from": 0, "to": 1},
			{"tensor": "%e", "type": "fp32_t[2,3]", "bytes": 24, "from": 1, "to": 2}
		],
		"rules": [{
			"rule": "backend", "condition": "no-table", "reason": "No <b>table</b> &amp; \"no\" \\N\\",
			"operators": ["EXP"], "operations": 1, "alone": 1
		}]
	}`), &want)
	if diff := cmp.Diff(want, got.Models[0].Partition); diff != "" {
		t.Error(diff)
	}
}

func TestGraphvizDrawsThePiecesAndTakesNamesForText(t *testing.T) {
	testenv.Program(t, "dot")
	dir := splitFolder(t)
	svg, code := shell(t, dir, "tosagen validate model.mlir --backend device.yaml --format dot | dot -Tsvg")
	counts := []int{
		strings.Count(svg, `class="cluster"`), strings.Count(svg, `class="node"`), strings.Count(svg, `class="edge"`),
	}
	if diff := cmp.Diff([]int{3, 3, 3}, counts); diff != "" || code != 0 || strings.Contains(svg, "Warning") {
		t.Fatalf("exit %d; pieces, operations and edges: %s\n%s", code, diff, svg)
	}
	for _, want := range []string{
		`model.mlir on "] } \G`, `a"]; evil -> node \l`, `backend no-table: No <b>table</b> &amp; "no" \N\`,
		"size unknown", "an estimate",
	} {
		if !strings.Contains(html.UnescapeString(svg), want) {
			t.Errorf("the picture lacks %s:\n%s", want, svg)
		}
	}
	if out, code := shell(t, dir, "tosagen validate model.mlir --format dot"); code != 2 {
		t.Errorf("with no device: exit %d: %s", code, out)
	}
}
