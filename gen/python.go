package gen

import (
	"github.com/tosagen/tosagen/gen/internal/compliance/python"
	"github.com/tosagen/tosagen/spec"
)

// PythonOptions are the options of [Python].
type PythonOptions struct {
	Options
}

// Python renders one module for Python 3.10 and later, with enums, exact compliance maps, look-ups and a validator.
// A target narrows the maps and leaves the enums. Warn hears of each limit, shape and condition that the validator
// cannot check.
func Python(s *spec.Spec, options PythonOptions) ([]byte, error) {
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	view, err := python.NewModule(program, options.target())
	if err != nil {
		return nil, err
	}
	return renderValidator(options.Options, "python/module.py.tmpl", view, view.Tables)
}
