// Package compile makes the rule program from the XML, a file of conditions and a backend file.
package compile

import (
	"sync"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Options are the sources of rules beside the XML.
type Options struct {
	Conditions *Conditions // nil for only what the XML says
	Backend    *Backend    // nil for none
}

// New returns the program of a revision. An operator is lowered when it is first asked for.
func New(s *spec.Spec, options Options) *rules.Program {
	var p *rules.Program
	source := rules.Source{
		Lower:   options.lower,
		Unbound: func() []spec.Diagnostic { return options.Conditions.unbound(s) },
	}
	if options.Backend != nil {
		source.Backend = options.Backend.Backend
		source.OnLargestTarget = sync.OnceValue(func() *rules.Program {
			largest := p.Largest()
			largest.Level = options.Backend.Target.Level
			larger := options
			larger.Backend = options.Backend.withTarget(largest)
			return New(s, larger)
		})
	}
	p = rules.NewProgram(s, source)
	return p
}
