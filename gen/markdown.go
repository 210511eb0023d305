package gen

import (
	"github.com/tosagen/tosagen/gen/internal/support"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// MarkdownOptions are the options of [Markdown].
type MarkdownOptions struct{ Options }

// Markdown renders the table of the operators that a backend or a target supports, with their types and restrictions,
// and then those that it lacks, with the reasons.
func Markdown(s *spec.Spec, options MarkdownOptions) ([]byte, error) {
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	view := support.New(program, options.target(), supportTitle(program))
	return render(options.Options, "markdown/support.md.tmpl", view)
}

func supportTitle(program *rules.Program) string {
	const title = "TOSA operator support"
	if backend := program.Backend(); backend != nil {
		return backend.Name + ": " + title
	}
	return title
}
