package testenv

import (
	"encoding/json"
	"testing"
)

// TargetSpelling is one row of testdata/targets.json, to which every parser of targets is held.
type TargetSpelling struct {
	Text    string // as it is typed
	Target  string // its usual spelling, or "" if it is no valid target of the built-in specification
	Error   string // part of what the command line says if it is none
	Warning string // part of what the command line warns of; usually empty
}

// TargetSpellings returns the rows of testdata/targets.json.
func TargetSpellings(t testing.TB) []TargetSpelling {
	t.Helper()
	var table struct{ Spellings []TargetSpelling }
	err := json.Unmarshal([]byte(ReadFile(t, Root(t, "testdata", "targets.json"))), &table)
	if err != nil || len(table.Spellings) == 0 {
		t.Fatalf("targets.json has no spellings: %v", err)
	}
	return table.Spellings
}
