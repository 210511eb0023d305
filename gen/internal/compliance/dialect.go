package compliance

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
)

// dialect is how a language spells constants.
type dialect struct {
	// spell returns how a constant of some type, such as Op or ResizeMode, is declared and how it is used.
	spell    func(kind, word string) (name, reference string)
	isName   func(name string) bool // whether code may declare it
	zero     string                 // the empty set, and no version
	reserved []string               // what the templates declare

	// These are nil for a language that writes words as Pascal does, sets with "|" and requirements in braces.
	word  func(kind, name string) string // what spell gets for a name of the specification
	set   func(members []string) string
	offer func(version, profiles, extensions string) string
}

var sharedNames = strings.Fields(`Op DataType Profile Extension Level Maximum Version Target Requirement Signature Argument
	Category Kind ParseOp ParseDataType ParseProfile ParseExtension ParseLevel ParseVersion ParseTarget`)

var goDialect = dialect{
	spell: func(kind, word string) (string, string) {
		name := cmp.Or(map[string]string{"DataType": "Type", "Extension": "Ext", "Maximum": "Max"}[kind], kind) + word
		return name, name
	},
	isName: token.IsIdentifier,
	zero:   "0",
	reserved: append(strings.Fields(`SpecRelease Ops DataTypes Levels Versions AllProfiles AllExtensions
		CategoryInput CategoryAttribute CategoryOutput
		KindTensor KindTensorList KindShape KindShapeList KindEnum KindScalar KindString KindGraph
		Operation Value Unknown Tensor UnrankedTensor Shape Ints Scalar List Opaque SmallestTargets Violation Violations
		Rule RuleTarget RuleArguments RuleTypes RuleRank RuleShape RuleLevel RuleSize RuleConstant RuleEnum
		RuleCondition RuleBackend Graph Named`), sharedNames...),
}

var cppDialect = dialect{
	spell: func(kind, word string) (string, string) {
		if strings.IndexAny(word, "0123456789") == 0 {
			word = kind[:1] + word
		}
		return word, kind + "::" + word
	},
	isName: text.IsCPPName,
	zero:   "{}",
	reserved: append(strings.Fields(`Span View Numbers Value NamedValue Operation
		Rule Violation Smallest`), sharedNames...),
}
