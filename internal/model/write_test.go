package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/model/tosafile"
)

// asFlatcReads returns what flatc makes of a flatbuffer, with the defaults of all numbers.
func asFlatcReads(t *testing.T, schema, contents string) (tree any) {
	t.Helper()
	dir := t.TempDir()
	file := testenv.WriteFile(t, filepath.Join(dir, "model.tosa"), contents)
	testenv.Run(t, dir, testenv.Program(t, "flatc"), "--json", "--strict-json", "--defaults-json", "--raw-binary",
		testenv.Models(t, "schema", schema), "--", file)
	if err := json.Unmarshal([]byte(testenv.ReadFile(t, filepath.Join(dir, "model.json"))), &tree); err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestAWrittenFlatbufferIsAsArmsSerializerWritesIt(t *testing.T) {
	for name, options := range map[string]tosafile.WriteOptions{
		"maxpool-1.0.tosa": {}, "add-1.1-draft.tosa": {Minor: 1, Draft: true, Note: "a note\n"},
	} {
		t.Run(name, func(t *testing.T) {
			schema := fmt.Sprintf("tosa_1.%d.fbs", options.Minor)
			arms := testenv.ReadFile(t, testenv.Models(t, "arm", name))
			m, err := readString(arms)
			if err != nil {
				t.Fatal(err)
			}
			ours, err := tosafile.Write(m, options)
			if err != nil {
				t.Fatal(err)
			}
			isLocation := func(path cmp.Path) bool { return path.Last().String() == `["location"]` }
			want, got := asFlatcReads(t, schema, arms), asFlatcReads(t, schema, string(ours))
			if diff := cmp.Diff(want, got, cmp.FilterPath(isLocation, cmp.Ignore())); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// constantsOf returns the numbers that a model's main graph holds, in its constants and its attributes.
func constantsOf(m *graph.Model) (numbers []float64) {
	for _, op := range m.Main().Operations {
		attributes := slices.Clone(op.Attributes)
		slices.SortFunc(attributes, func(a, b graph.Attribute) int { return strings.Compare(a.Name, b.Name) })
		for _, a := range attributes {
			whole := append([]int64{a.Int}, a.Ints...)
			if numbers = append(numbers, a.Float); a.Constant != nil {
				whole, numbers = append(whole, a.Constant.Ints...), append(numbers, a.Constant.Floats...)
			}
			for _, number := range whole {
				numbers = append(numbers, float64(number))
			}
		}
	}
	return numbers
}

func TestLegalConformanceGraphsKeepTheirNumbersAndVerdictsInBothFormats(t *testing.T) {
	files, c := testenv.Conformance(t), newCourt(t, "v1.0.2")
	writers := map[string]func(*graph.Model) ([]byte, error){
		"mlir": func(m *graph.Model) ([]byte, error) { return mlirtext.Write(m, mlirtext.Releases[0]) },
		"tosa": func(m *graph.Model) ([]byte, error) { return tosafile.Write(m, tosafile.WriteOptions{}) },
	}
	written := 0
	for i, name := range slices.Sorted(maps.Keys(files)) {
		if !strings.HasSuffix(name, ".tosa") || !testenv.RunsSlowTests() && i%8 != 0 {
			continue
		}
		before := c.try(files[name], "")
		if before.Err != nil || !before.Verdict.Legal() {
			continue
		}
		m, _ := readString(files[name])
		for format, write := range writers {
			data, err := write(m)
			if err != nil && strings.HasSuffix(err.Error(), "a constant whose elements are not known") {
				continue // weights, which no reader keeps
			}
			again, readErr := readString(string(data))
			if err != nil || readErr != nil {
				t.Fatalf("%s as %s: %v, %v\n%s", name, format, err, readErr, data)
			}
			if got, want := outline(c.try(string(data), "")), outline(before); got != want {
				t.Errorf("%s as %s: got %s, want %s", name, format, got, want)
			}
			if diff := cmp.Diff(constantsOf(m), constantsOf(again), cmpopts.EquateNaNs()); diff != "" {
				t.Errorf("%s as %s: %s", name, format, diff)
			}
			written++
		}
	}
	if written < 100 {
		t.Errorf("only %d graphs were written", written)
	}
}
