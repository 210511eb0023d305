package jsonfile_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/spec"
)

func TestWhatWouldBeMisreadIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"\"caf\xe9\"": "a.json:1:1: the file is not valid UTF-8",
		"{}\n{}":      "a.json:2:1: invalid character '{' after top-level value",
	} {
		_, err := jsonfile.ReadValue(spec.Source{Name: "a.json", Data: []byte(text)})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
