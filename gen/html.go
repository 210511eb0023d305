package gen

import (
	"cmp"

	"github.com/tosagen/tosagen/gen/internal/page"
	"github.com/tosagen/tosagen/spec"
)

// HTMLOptions are the options of [HTML].
type HTMLOptions struct {
	Options
	// Title is the page's heading. The default is "TOSA operator support".
	Title string
}

// HTML renders one self-contained page on which to explore what each target supports. A target narrows nothing here:
// it is the one that the page opens with.
func HTML(s *spec.Spec, options HTMLOptions) ([]byte, error) {
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	view, err := page.New(program, options.Target, cmp.Or(options.Title, "TOSA operator support"))
	if err != nil {
		return nil, err
	}
	return render(options.Options, "html/page.html.tmpl", view)
}
