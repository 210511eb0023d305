package search

import "github.com/tosagen/tosagen/spec"

// FillConstants gives numbers to each input that must be a constant of a given shape, such as a zero point, even if no
// rule reads them. It is for a caller whose own distance does, and must be called before any search.
func (s *Searcher) FillConstants() {
	for i, arg := range s.op.Arguments {
		if arg.Category == spec.Input && len(arg.ConstantIn) > 0 && arg.Dimensions != nil {
			s.readsContents[i] = true
		}
	}
}
