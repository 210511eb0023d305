// Package testspec gives tests loaded specifications.
package testspec

import (
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// Load returns a revision of the corpus, or the built-in specification for "builtin".
func Load(t testing.TB, revision string) *spec.Spec {
	t.Helper()
	path := revision
	if revision != spec.BuiltinName {
		path = testenv.Corpus(t, revision, "tosa.xml")
	}
	s, err := spec.Load(path, "")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// Small returns the model of [testenv.Small].
func Small(t testing.TB, edits ...string) *spec.Spec {
	t.Helper()
	return Parse(t, testenv.Small(t, edits...))
}

// Parse returns the model of some XML, which positions call small.xml.
func Parse(t testing.TB, xml string) *spec.Spec {
	t.Helper()
	s, err := spec.Parse(spec.Source{Name: "small.xml", Data: []byte(xml)}, spec.Source{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}
