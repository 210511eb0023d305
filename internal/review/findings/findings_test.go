package findings_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/review/findings"
	"github.com/tosagen/tosagen/spec"
)

var report = findings.Report{
	Rules: []findings.Rule{
		{ID: "one", Severity: "error", Purpose: "Sets are {small}.", Help: "Shrink it."},
		{ID: "two", Severity: "warning", Purpose: "Two holds.", Help: "Mend it."},
	},
	Findings: []findings.Finding{
		{Rule: "two", Pos: spec.Pos{File: "a, b.xml", Line: 2, Column: 8}, Message: "{0} \\[f](1)\n100%"},
		{Rule: "one", Pos: spec.Pos{File: "a, b.xml", Line: 2, Column: 3}, Message: "back"},
		{Rule: "one", Pos: spec.Pos{File: "gone.xml", Line: 3, Column: 9}, Message: "no text"},
		{Rule: "one", Pos: spec.Pos{File: "m.tosa"}, Message: "no lines"},
	},
	Text: func(file string) []byte { return map[string][]byte{"a, b.xml": []byte("first\né😀 <a>")}[file] },
}

func TestGitHub(t *testing.T) {
	const want = `::warning file=a%2C b.xml,line=2,col=4,title=two::{0} \[f](1)%0A100%25
::error file=a%2C b.xml,line=2,col=2,title=one::back
::error file=gone.xml,line=3,col=9,title=one::no text
::error file=m.tosa,title=one::no lines
`
	var out strings.Builder
	if err := report.WriteGitHub(&out); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestSARIF(t *testing.T) {
	const want = `{"version": "2.1.0", "runs": [{
	"tool": {"driver": {"name": "tosagen", "rules": [
		{"id": "one", "shortDescription": {"text": "Sets are {{small}}."}, "fullDescription": {"text": "Sets are {{small}}."},
		 "help": {"text": "Sets are {{small}}. Shrink it."}, "defaultConfiguration": {"level": "error"}},
		{"id": "two", "shortDescription": {"text": "Two holds."}, "fullDescription": {"text": "Two holds."},
		 "help": {"text": "Two holds. Mend it."}, "defaultConfiguration": {"level": "warning"}}]}},
	"columnKind": "unicodeCodePoints",
	"results": [
		{"ruleId": "two", "ruleIndex": 1, "level": "warning", "message": {"text": "{{0}} \\\\\\[f\\](1)\n100%"}, "locations": [
			{"physicalLocation": {"artifactLocation": {"uri": "a,%20b.xml"}, "region": {"startLine": 2, "startColumn": 4}}}]},
		{"ruleId": "one", "ruleIndex": 0, "level": "error", "message": {"text": "back"}, "locations": [
			{"physicalLocation": {"artifactLocation": {"uri": "a,%20b.xml"}, "region": {"startLine": 2, "startColumn": 2}}}]},
		{"ruleId": "one", "ruleIndex": 0, "level": "error", "message": {"text": "no text"}, "locations": [
			{"physicalLocation": {"artifactLocation": {"uri": "gone.xml"}, "region": {"startLine": 3}}}]},
		{"ruleId": "one", "ruleIndex": 0, "level": "error", "message": {"text": "no lines"}, "locations": [
			{"physicalLocation": {"artifactLocation": {"uri": "m.tosa"}}}]}]}]}`
	decode := func(text string) (value any) {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	var out strings.Builder
	if err := report.WriteSARIF(&out); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(decode(want), decode(out.String())); diff != "" {
		t.Error(diff)
	}
}

func TestAFindingNeedsItsRule(t *testing.T) {
	undescribed := findings.Report{Findings: report.Findings}
	if undescribed.WriteSARIF(io.Discard) == nil || undescribed.WriteGitHub(io.Discard) == nil {
		t.Error("got no error")
	}
}
