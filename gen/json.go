package gen

import (
	"github.com/tosagen/tosagen/gen/internal/export"
	"github.com/tosagen/tosagen/spec"
)

// JSONOptions are the options of [JSON].
type JSONOptions struct{ Options }

// JSON renders the whole resolved model. "json/model.schema.json" in templates.FS describes the format.
func JSON(s *spec.Spec, options JSONOptions) ([]byte, error) {
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	return render(options.Options, "json/model.json.tmpl", export.New(program, options.target()))
}
