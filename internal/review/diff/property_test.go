package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/spec"
)

// The JSON model is the judge: it is made by other code, and holds all that a template can see.
func TestDiffSaysSomethingWheneverTheFactsDiffer(t *testing.T) {
	testenv.Slow(t)
	whole := etree.NewDocument()
	if err := whole.ReadFromBytes(tosagen.XML()); err != nil {
		t.Fatal(err)
	}
	values := map[string][]string{}
	for _, el := range whole.FindElements("//*") {
		for _, attr := range el.Attr {
			if key := el.Tag + " " + attr.Key; !slices.Contains(values[key], attr.Value) {
				values[key] = append(values[key], attr.Value)
			}
		}
	}
	const editsEach = 50
	differing := 0
	for seed, name := range []string{
		"ARGMAX", "AVG_POOL2D", "TABLE", "RESCALE", "RESHAPE_BLOCK_SCALED", "ROW_GATHER_BLOCK_SCALED", "CONCAT", "PAD",
		"REDUCE_SUM", "RFFT2D", "VARIABLE", "COND_IF", "CONST", "SLICE_SHAPE", "TRANSPOSE",
	} {
		doc := withOnly(whole, name)
		xml, _ := doc.WriteToString()
		before := testspec.Parse(t, xml)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range editsEach {
			edited := doc.Copy()
			what := editAtRandom(random, edited, values)
			data, _ := edited.WriteToBytes()
			after, err := spec.Parse(spec.Source{Name: "edited.xml", Data: data}, spec.Source{})
			if err != nil {
				continue
			}
			difference := cmp.Diff(factsOf(t, before, after), factsOf(t, after, before))
			if difference == "" {
				continue
			}
			differing++
			if specs(before, after, nil).Changes == nil || specs(after, before, nil).Changes == nil {
				t.Errorf("%s, %s: no changes, but the facts differ:\n%s", name, what, difference)
			}
		}
	}
	if differing < 300 {
		t.Errorf("only %d edits changed a fact", differing)
	}
}

func withOnly(whole *etree.Document, operator string) *etree.Document {
	doc := whole.Copy()
	for _, op := range doc.FindElements("//operator") {
		if group := op.Parent(); op.SelectElement("name").Text() != operator {
			if group.RemoveChild(op); len(group.ChildElements()) == 0 {
				group.Parent().RemoveChild(group)
			}
		}
	}
	return doc
}

// editAtRandom makes one edit, most often to an argument, and says which.
func editAtRandom(random *rand.Rand, doc *etree.Document, values map[string][]string) string {
	path := []string{"//*", "//operator//*", "//arguments//*", "//argument"}[random.IntN(4)]
	elements := doc.FindElements(path)
	el := elements[random.IntN(len(elements))]
	where := el.GetPath() + " " + el.SelectAttrValue("name", "")
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(values)),
		func(key string) bool { return !strings.HasPrefix(key, el.Tag+" ") })
	switch choice := random.IntN(8); {
	case choice == 0:
		el.Parent().InsertChildAt(el.Index(), el.Copy())
		return "repeating " + where
	case choice == 1 || len(keys) == 0 && el.Tag != "description":
		el.Parent().RemoveChild(el)
		return "removing " + where
	case len(keys) == 0:
		el.SetText("Other words")
		return "rewording " + where
	default:
		key := keys[random.IntN(len(keys))]
		attr, value := strings.TrimPrefix(key, el.Tag+" "), values[key][random.IntN(len(values[key]))]
		if choice == 2 {
			el.RemoveAttr(attr)
			return "removing " + attr + " of " + where
		}
		if choice == 3 {
			value = "-"
		}
		el.CreateAttr(attr, value)
		return fmt.Sprintf("%s=%q in %s", attr, value, where)
	}
}

// factsOf returns the JSON model as sorted lines, less what is only notation: groups, the names of symbolic types, and
// rows. In place of the rows stand the tuples that each target gets, of all targets that can tell the sides apart.
func factsOf(t *testing.T, s, other *spec.Spec) []string {
	t.Helper()
	data, err := gen.JSON(s, gen.JSONOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var model map[string]any
	if err := json.Unmarshal(data, &model); err != nil {
		t.Fatal(err)
	}
	delete(model, "types")
	delete(model["specification"].(map[string]any), "versions")
	var facts []string
	for _, op := range model["operators"].([]any) {
		op := op.(map[string]any)
		for i, arg := range op["arguments"].([]any) {
			arg := arg.(map[string]any)
			arg["place"] = i
			for _, key := range []string{"type", "elementType", "scaleType"} {
				if slices.Contains(op["symbols"].([]any), arg[key]) {
					arg[key] = "symbolic"
				}
			}
		}
		facts = append(facts, canonical([]any{op["name"], op["arguments"], op["typedArguments"]}))
	}
	delete(model, "operators")
	facts = append(facts, canonical(model))
	for _, target := range slices.Concat(smallestTargets(s), smallestTargets(other)) {
		for _, op := range s.Narrow(target).Operators {
			for _, signature := range op.Signatures() {
				facts = append(facts, fmt.Sprint(target, op, signature))
			}
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// canonical writes a JSON value with its lists sorted.
func canonical(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, canonical(item))
		}
	case map[string]any:
		for key, item := range value {
			parts = append(parts, key+"="+canonical(item))
		}
	default:
		return strings.Join(strings.Fields(fmt.Sprint(value)), " ")
	}
	slices.Sort(parts)
	return "(" + strings.Join(parts, " ") + ")"
}

// smallestTargets returns the valid ones that hold an alternative of a tuple, and at most one profile more.
func smallestTargets(s *spec.Spec) []*spec.Target {
	targets := map[string]*spec.Target{}
	for _, op := range s.Operators {
		for _, tuple := range op.Tuples() {
			for _, needs := range tuple.Requires {
				for _, profile := range s.Profiles {
					target := &spec.Target{
						Version: tuple.Row.Version, Extensions: needs.Extensions,
						Profiles: append([]string{profile.Name}, needs.Profiles...),
					}
					if s.CheckTarget(target) == nil {
						targets[target.String()] = target
					}
				}
			}
		}
	}
	return slices.Collect(maps.Values(targets))
}
