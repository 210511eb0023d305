package gen

import (
	"errors"

	"github.com/tosagen/tosagen/spec"
)

// JSONOptions are the options of [JSON].
type JSONOptions struct {
	Options
}

// JSON is not built yet.
func JSON(*spec.Spec, JSONOptions) ([]byte, error) { return nil, errors.ErrUnsupported }
