package cpp

import (
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
)

// Dialect is how the header spells the names of the specification.
var Dialect = compliance.Dialect{
	Spell: func(kind, word string) (string, string) {
		if strings.IndexAny(word, "0123456789") == 0 {
			word = kind[:1] + word
		}
		return word, kind + "::" + word
	},
	IsName: text.IsCPPName,
	Zero:   "{}",
	Reserved: strings.Fields(`Span View Numbers Value NamedValue Operation
		Rule Violation Smallest Output Inferred`),
}
