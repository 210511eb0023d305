package yamlfile_test

import (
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
