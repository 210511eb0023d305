package diff

import (
	"io"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

type jsonTuple struct {
	Types []spec.Type   `json:"types"`
	Old   []offers.JSON `json:"old"`
	New   []offers.JSON `json:"new"`
}

type jsonChange struct {
	Class        Class          `json:"class"`
	Experimental bool           `json:"experimental"`
	Kind         string         `json:"kind"`
	Subject      string         `json:"subject"`
	Message      string         `json:"message"`
	File         string         `json:"file,omitempty"`
	Line         int            `json:"line,omitempty"`
	Columns      []string       `json:"columns,omitempty"`
	Tuples       []jsonTuple    `json:"tuples,omitempty"`
	Old          string         `json:"old,omitempty"`
	New          string         `json:"new,omitempty"`
	Examples     []Example      `json:"examples,omitzero"`
	Arguments    []jsonArgument `json:"arguments,omitempty"`
}

type jsonArgument struct {
	Name        string        `json:"name"`
	Category    spec.Category `json:"category"`
	Kind        spec.Kind     `json:"kind"`
	ElementType string        `json:"elementType,omitempty"`
	Shape       string        `json:"shape,omitempty"`
	Optional    bool          `json:"optional"`
}

func (r *Report) writeJSON(out io.Writer) error {
	report := struct {
		Format  int          `json:"format"`
		Old     string       `json:"old"`
		New     string       `json:"new"`
		Target  string       `json:"target,omitempty"`
		Fails   bool         `json:"fails"`
		Summary totals       `json:"summary"`
		Notes   []string     `json:"notes,omitempty"`
		Changes []jsonChange `json:"changes"`
		Update  []string     `json:"update,omitempty"`
	}{Format: 1, Old: r.Old, New: r.New, Fails: r.Fails(), Summary: r.totals(), Notes: r.Notes, Changes: []jsonChange{}}
	report.Update = r.Outdated
	if r.Target != nil {
		report.Target = r.Target.String()
	}
	for _, c := range r.Changes {
		change := jsonChange{
			Class: c.Class, Experimental: c.Experimental, Kind: c.Kind, Subject: c.Subject, Message: c.Message,
			File: c.Pos.File, Line: c.Pos.Line, Columns: c.Columns, Old: c.Old, New: c.New, Examples: c.Examples,
		}
		for _, arg := range c.arguments {
			argument := jsonArgument{arg.Name, arg.Category, arg.Kind, typeOf(arg), arg.Shape, arg.Optional}
			change.Arguments = append(change.Arguments, argument)
		}
		for _, tuple := range c.Tuples {
			types := append([]spec.Type{}, tuple.Types...)
			change.Tuples = append(change.Tuples, jsonTuple{types, offers.ToJSON(tuple.Old), offers.ToJSON(tuple.New)})
		}
		report.Changes = append(report.Changes, change)
	}
	return jsonfile.Encode(out, report)
}
