package gen_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/browser"
	"github.com/tosagen/tosagen/out/tosa"
)

// wantSpellings holds a parser of targets to the shared table. parse returns the usual spelling, or "invalid".
func wantSpellings(t *testing.T, parse func(text string) string) {
	t.Helper()
	for _, spelling := range testenv.TargetSpellings(t) {
		if got, want := parse(spelling.Text), cmp.Or(spelling.Target, "invalid"); got != want {
			t.Errorf("%q: got %s, want %s", spelling.Text, got, want)
		}
	}
}

func TestTargetSpellingsInGo(t *testing.T) {
	wantSpellings(t, func(text string) string {
		target, err := tosa.ParseTarget(text)
		if err != nil {
			return "invalid"
		}
		return target.String()
	})
	_, err := tosa.ParseTarget("TOSA-1.1+FP+mxfp")
	wantError(t, err, "has split mxfp up; name those of mx_common, ")
}

func TestTargetSpellingsInCPP(t *testing.T) {
	t.Parallel()
	probe := cppLookUpProbe(t, must(t)(gen.CPP(load(t, "builtin"), gen.CPPOptions{})))
	wantSpellings(t, func(text string) string {
		return strings.Fields(testenv.Ask(t, probe, []string{"target " + text})[0])[0]
	})
}

func TestTargetSpellingsInThePage(t *testing.T) {
	page := startBrowser(t)
	page.Open(writePage(t, load(t, "builtin"), gen.HTMLOptions{}), "")
	wantSpellings(t, func(text string) string {
		quoted, err := json.Marshal(text)
		if err != nil {
			t.Fatal(err)
		}
		const script = `try { spell(parseTarget(%s)) } catch (e) { if (e.name !== "Error") throw e; "invalid" }`
		return browser.Eval[string](page, fmt.Sprintf(script, quoted))
	})
}
