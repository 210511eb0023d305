package gen

import (
	"errors"

	"github.com/tosagen/tosagen/spec"
)

// CPPOptions are the options of [CPP].
type CPPOptions struct {
	Options
	Namespace string
}

// CPP is not built yet.
func CPP(*spec.Spec, CPPOptions) ([]byte, error) { return nil, errors.ErrUnsupported }
