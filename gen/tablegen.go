package gen

import (
	"errors"

	"github.com/tosagen/tosagen/spec"
)

// TableGenOptions are the options of [TableGen].
type TableGenOptions struct {
	Options
	Release string
}

// TableGen is not built yet.
func TableGen(*spec.Spec, TableGenOptions) ([]byte, error) { return nil, errors.ErrUnsupported }
