package gen_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/templates"
)

func decodeJSON(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// closedSchema is the published schema, but refuses the fields that it does not describe.
func closedSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	text := must(t)(templates.FS.ReadFile("json/model.schema.json"))
	compiler := jsonschema.NewCompiler()
	closed := strings.ReplaceAll(text, `"properties":`, `"additionalProperties": false, "properties":`)
	if err := compiler.AddResource("model.schema.json", decodeJSON(t, closed)); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("model.schema.json")
}

func TestJSONFollowsItsSchema(t *testing.T) {
	schema := closedSchema(t)
	// The stored export is from the first release of format 1, and has to stay valid.
	if err := schema.Validate(decodeJSON(t, testenv.ReadFile(t, "testdata/format1.json"))); err != nil {
		t.Error(err)
	}
	testenv.EachRevision(t, append([]string{"builtin"}, testenv.Revisions[:4]...), func(t *testing.T, revision string) {
		text := must(t)(gen.JSON(load(t, revision), gen.JSONOptions{}))
		if err := schema.Validate(decodeJSON(t, text)); err != nil {
			t.Errorf("%s: %.2000v", revision, err)
		}
		if schema.Validate(decodeJSON(t, testenv.Edit(t, text, `"kind":"tensor"`, `"kind":"matrix"`))) == nil {
			t.Errorf("%s: the schema accepts a wrong kind", revision)
		}
	})
}

func TestJSONHasTheTypesOfEachArgument(t *testing.T) {
	s := small(t, "The images", `"é" &lt;\&#10;`)
	var model struct {
		Specification struct{ Target string }
		Operators     []struct {
			Arguments []struct{ Description string }
			Rows      []struct {
				Version string
				Tuples  []struct {
					Arguments map[string]string
					Requires  []struct{ Profiles, Extensions []string }
				}
			}
		}
	}
	text := must(t)(gen.JSON(s, gen.JSONOptions{Options: gen.Options{Target: target(t, s, "1.1+FP+bf16")}}))
	if err := json.Unmarshal([]byte(text), &model); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(model.Specification.Target, " ", model.Operators[0].Arguments[0], model.Operators[0].Rows)
	want := `TOSA-1.1+FP+bf16 {"é" <\} [{1.1 [{map[input:fp16_t input_zp:fp16_t output:fp32_t] [{[PRO-FP] []}]} ` +
		`{map[input:fp16_t input_zp:fp16_t output:bf16_t] [{[PRO-FP] [EXT-BF16]}]}]}]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
