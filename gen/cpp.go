package gen

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance/cpp"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

// CPPOptions are the options of [CPP].
type CPPOptions struct {
	Options
	// Namespace holds everything in the header, and may be nested: "acme::tosa". The default is "tosa".
	Namespace string
}

// CPP renders a C++17 header with constants, exact compliance maps, constexpr look-ups and a validator. It needs no
// MLIR. A target narrows the maps and leaves the constants. Warn hears of each limit, shape and condition that the
// validator cannot check.
func CPP(s *spec.Spec, options CPPOptions) ([]byte, error) {
	view, err := options.header(s)
	if err != nil {
		return nil, err
	}
	return renderValidator(options.Options, "cpp/header.h.tmpl", view, view.Tables)
}

func (o CPPOptions) header(s *spec.Spec) (*cpp.Header, error) {
	namespace := cmp.Or(o.Namespace, "tosa")
	for part := range strings.SplitSeq(namespace, "::") {
		if !text.IsCPPName(part) {
			return nil, fmt.Errorf("%q is no name for a C++ namespace: code cannot declare %q", namespace, part)
		}
	}
	if outermost, _, _ := strings.Cut(namespace, "::"); text.IsGlobalCPPType(outermost) {
		return nil, fmt.Errorf("%q is no name for a C++ namespace: %s is a standard type", namespace, outermost)
	}
	program, err := o.program(s)
	if err != nil {
		return nil, err
	}
	return cpp.NewHeader(program, o.target(), namespace)
}
