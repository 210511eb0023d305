package yamlfile_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/spec"
)

func readRequire(text string) (require []string, err error) {
	err = yamlfile.Read(spec.Source{Name: "a.yaml", Data: []byte("format: 1\n" + text)}, 1, yamlfile.Fields{
		"reason": func(yamlfile.Node) {},
		"require": func(n yamlfile.Node) {
			for _, item := range n.Items() {
				require = append(require, item.Text())
			}
		},
	})
	return require, err
}

func TestAValueThatStartsWithAnExclamationMarkIsRefused(t *testing.T) {
	for _, value := range []string{
		"!per_channel || x", "!per_channel && x", "!per_channel", "! per_channel",
		"!(a && b)", "!a[0] == 1", "!!a && b",
		"!a > 1", "!= 3", "!", "&name !a == b", "[!a && b]", "[!a]", "\n  - !a\n  - b", "!f(a, b)",
	} {
		for _, rest := range []string{"", "\n", "\nreason: x\n"} {
			_, err := readRequire("require: " + value + rest)
			if err == nil || !strings.Contains(err.Error(), "that starts with ! in quotes") {
				t.Errorf("%q: got %v", value+rest, err)
			}
		}
	}
}

func TestQuotesAndStandardTagsKeepTheirText(t *testing.T) {
	for value, want := range map[string]string{
		`"!a || b"`: "!a || b", "a && !b": "a && !b", "a != b": "a != b", "|-\n  !a": "!a",
		"!!str 1.10": "1.10", "!!int 010": "010", "!!bool true": "true", "!!seq [a]": "a",
		"!<tag:yaml.org,2002:str> a": "a",
	} {
		if got, err := readRequire("require: " + value); err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %q, %v", value, got, err)
		}
	}
}

func TestAValueThatHoldsItselfIsRefused(t *testing.T) {
	for _, text := range []string{"&a [*a]", "&a [*a, *a]", "&a {b: *a}"} {
		_, err := yamlfile.ReadValue(spec.Source{Name: "a.yaml", Data: []byte(text)})
		if err == nil || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("%s: got %.200v", text, err)
		}
	}
}

func TestWhatIsIndentedTooFarIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"rules:\n  - name: a\n    reason: x\n      - name: b\n        reason: y\n": "a.yaml:4:13: malformed YAML",
		"rules:\n  - name: a\n     reason: x\n":                                    "a.yaml:3:12: malformed YAML",
		"rules:\n  - reason: 'x'\n      - name: b\n":                               "a.yaml:3:7: malformed YAML",
		"xml: a\n  target: b\n":                                                    "a.yaml:2:9: malformed YAML",
		"require:\n  - a > 1\n    - b > 2\n":                                       "a.yaml:2:5: the next item is indented",
		"require:\n  - a > 1\n\n    - b > 2\n":                                     "a.yaml:2:5: the next item is indented",
	} {
		_, err := yamlfile.ReadValue(spec.Source{Name: "a.yaml", Data: []byte(text)})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnItemInABlockOfTextIsRefused(t *testing.T) {
	const refusal = "a.yaml:6:3: this item is indented so far"
	for text, want := range map[string]string{
		"require: a\nreason: >\n  x\n\n  - require: b\n":             refusal,
		"require: a\nreason: |-\n  x\n\n  - {require: b}\n":          refusal,
		"require: a\nreason: |\n  Two:\n  - speed: low\n":            "",
		"require: a\nreason: >\n  x\n\n  - name: b\n    reason: y\n": refusal,
		"reason: |\n  x\nrequire:\n  - 'reason: a'\n":                "",
	} {
		_, err := readRequire(text)
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLooseFormsOfFormat1Open(t *testing.T) {
	for text, want := range map[string]string{
		"%YAML 1.2\n---\na: 1\n":             `{"a":1}`,
		"a: ['é']#one\nb: \"x\"#two\n":       `{"a":["é"],"b":"x"}`,
		"a: {b:1, c:d, 'e:f'}":               `{"a":{"b":1,"c":"d","e:f":null}}`,
		"# \x1b[0m\na: x\x1by\u2028z\n":      `{"a":"x\u001by\u2028z"}`,
		`{"a": "\ud83d\ude00 \uD83D\uDEAB"}`: `{"a":"😀 🚫"}`,
		"a: {b: -, c: [-,-,-], d: -}":        `{"a":{"b":"-","c":["-","-","-"],"d":"-"}}`,
		"a: %d of 5 %\nb: ' -, %'":           `{"a":"%d of 5 %","b":" -, %"}`,
		"a: x\n  - y\n":                      `{"a":"x - y"}`,
		"a:\n  - x\n    y\n  - z\n":          `{"a":["x y","z"]}`,
		"{\n\t\"a\": [\n\t\t2\n\t]\n}\n":     `{"a":[2]}`,
		"a: &x {p: 1}\nb: {<<: *x, q: 2.50}": `{"a":{"p":1},"b":{"p":1,"q":2.50}}`,
	} {
		value, err := yamlfile.ReadValue(spec.Source{Name: "a.yaml", Data: []byte(text)})
		if got, _ := json.Marshal(value); err != nil || string(got) != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}
