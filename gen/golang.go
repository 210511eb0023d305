package gen

import (
	"errors"

	"github.com/tosagen/tosagen/spec"
)

// GoOptions are the options of [Go].
type GoOptions struct {
	Options
	Package string
}

// Go is not built yet.
func Go(*spec.Spec, GoOptions) ([]byte, error) { return nil, errors.ErrUnsupported }
