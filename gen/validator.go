package gen

import (
	"cmp"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/spec"
)

// renderValidator is render for a validator. It warns of the rules that the result does not check.
func renderValidator[View any](o Options, name string, view View, tables *compliance.Tables) ([]byte, error) {
	o.warnOfEach(tables.Unchecked)
	source, err := render(o, name, view)
	if err != nil {
		return nil, err
	}
	templates := spec.Pos{File: cmp.Or(o.Overrides[name].Name, name), Line: 1, Column: 1}
	o.warnOfEach(compliance.OldTemplateWarnings(tables, templates))
	return source, nil
}
