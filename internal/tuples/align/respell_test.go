package align_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/spec"
)

// replaced returns the small specification with every occurrence replaced, in its schema too.
func replaced(t *testing.T, pairs ...string) *spec.Spec {
	t.Helper()
	replace := strings.NewReplacer(pairs...).Replace
	s, err := spec.Parse(spec.Source{Name: "small.xml", Data: []byte(replace(testenv.Small(t)))},
		spec.Source{Name: "tosa.xsd", Data: []byte(replace(testenv.ReadFile(t, testenv.Root(t, "tosa.xsd"))))})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRespell(t *testing.T) {
	before := testspec.Small(t)
	for name, c := range map[string]struct {
		after *spec.Spec
		want  string
	}{
		"nothing":     {testspec.Small(t), "[]"},
		"an operator": {replaced(t, ">FLIP<", ">MIRROR<"), "[{operator FLIP MIRROR}]"},
		"a profile":   {replaced(t, "PRO-INT", "PRO-WHOLE"), "[{profile PRO-INT PRO-WHOLE}]"},
		"an extension": {replaced(t, "EXT-DYNAMIC", "EXT-RUNTIME", "Fewer", "No"),
			"[{extension EXT-DYNAMIC EXT-RUNTIME}]"},
		"a type with its extension and its operator": {
			replaced(t, "bf16", "bfloat16", "BF16", "BFLOAT16", "BLUR2D", "BLUR"),
			"[{operator BLUR2D BLUR} {type bf16_t bfloat16_t} {extension EXT-BF16 EXT-BFLOAT16}]",
		},
		"another width":  {testspec.Small(t, `"i16_t"`, `"i48_t"`), "[]"},
		"another format": {replaced(t, "bf16", "tf16", "BF16", "TF16", "Brain", "Tiny"), "[]"},
		"another operator with the same arguments": {
			testspec.Small(t, ">FLIP<", ">SORT<", "back to front", "in order"), "[]",
		},
	} {
		renamed, found := align.Respell(before, c.after)
		if got := fmt.Sprint(found); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		if found == nil {
			continue
		}
		for _, op := range c.after.Operators {
			for _, pair := range align.Tuples(renamed.Operator(op.Name), op).Pairs {
				if was, is := fmt.Sprint(pair.Old.Offers()), fmt.Sprint(pair.New.Offers()); was != is {
					t.Errorf("%s: %s %v was for %s, and is for %s", name, op, pair.Types, was, is)
				}
			}
		}
	}
	if _, found := align.Respell(before, testspec.Small(t)); found != nil {
		t.Errorf("the original was changed: %v", found)
	}
}

func TestASplitExtensionIsNotRespelled(t *testing.T) {
	if _, found := align.Respell(testspec.Load(t, "1.1-efc88a1"), testspec.Load(t, "1.1-2961168")); found != nil {
		t.Errorf("got %v", found)
	}
}

func TestATypeIsRecognisedAmongOtherChanges(t *testing.T) {
	_, found := align.Respell(testspec.Load(t, "v1.0.2"), testspec.Load(t, "1.1-renamed"))
	if got, want := fmt.Sprint(found),
		"[{type fp8e4m3_t fp8e4m3fn_t} {extension EXT-FP8E4M3 EXT-FP8E4M3FN}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
