package gen

import (
	"cmp"

	"github.com/tosagen/tosagen/gen/internal/page"
	"github.com/tosagen/tosagen/spec"
)

// HTMLOptions are the options of [HTML].
type HTMLOptions struct {
	Options
	// Title is the page's heading. The default is "TOSA operator support", after any backend's name.
	Title string
}

// HTML renders one self-contained page on which to explore what each target supports. A target narrows nothing here:
// it is the one that the page opens with. A backend's page shows that device alone, and why it lacks what it lacks.
func HTML(s *spec.Spec, options HTMLOptions) ([]byte, error) {
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	view, err := page.New(program, options.target(), cmp.Or(options.Title, supportTitle(program)))
	if err != nil {
		return nil, err
	}
	return render(options.Options, "html/page.html.tmpl", view)
}
