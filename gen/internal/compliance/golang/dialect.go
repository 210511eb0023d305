package golang

import (
	"cmp"
	"go/token"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
)

var dialect = compliance.Dialect{
	Spell: func(kind, word string) (string, string) {
		name := cmp.Or(map[string]string{"DataType": "Type", "Extension": "Ext", "Maximum": "Max"}[kind], kind) + word
		return name, name
	},
	IsName: token.IsIdentifier,
	Zero:   "0",
	Reserved: strings.Fields(`SpecRelease Ops DataTypes Levels Versions AllProfiles AllExtensions
		CategoryInput CategoryAttribute CategoryOutput
		KindTensor KindTensorList KindShape KindShapeList KindEnum KindScalar KindString KindGraph
		Operation Value Unknown Tensor UnrankedTensor Shape Ints Scalar List Opaque SmallestTargets Violation Violations
		Rule RuleTarget RuleArguments RuleTypes RuleRank RuleShape RuleLevel RuleSize RuleConstant RuleEnum
		RuleCondition RuleBackend Graph Named`),
}
