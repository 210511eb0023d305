package compliance

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Backend is the device that the code is for. Its restrictions are among the operators' assertions.
type Backend struct {
	Name string // as its file gives it, not yet quoted
	// The parts of its target, as source code.
	Version, Profiles, Extensions, Level string
}

// AssertionsOf returns those of an operator's assertions that generated code needs. If a device has none of the
// operator's signatures, then every operation is refused, and only the device's own rules add anything to that.
func (b *Builder) AssertionsOf(op *Operator, assertions []*rules.Assertion) []*rules.Assertion {
	if b.Backend == nil || len(op.Signatures) > 0 {
		return assertions
	}
	return slices.DeleteFunc(slices.Clone(assertions), func(a *rules.Assertion) bool { return a.Restriction == nil })
}

func (b *Builder) addBackend(backend *rules.Backend) {
	if backend == nil {
		return
	}
	for _, name := range []string{"Backend", "BackendName"} {
		b.names.Claim(name, "a part of the generated API", backend.Pos)
	}
	target := backend.Target
	b.Backend = &Backend{
		Name:       backend.Name,
		Version:    b.constants[constantKey{"Version", target.Version.String()}].reference,
		Profiles:   b.set("Profile", target.Profiles),
		Extensions: b.set("Extension", target.Extensions),
		Level:      b.constants[constantKey{"Level", target.Level}].reference,
	}
}
