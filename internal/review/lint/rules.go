package lint

import "github.com/tosagen/tosagen/internal/review/pseudocode"

// Rules are all the rules. An ID is stored in users' baselines and configurations, so it never changes.
var Rules = []*Rule{
	{"argument-order", Warning, "Inputs come first, then attributes, then outputs.", eachOperator(argumentOrder)},
	{"several-categories", Warning, "An argument has one category.", eachArgument(severalCategories)},
	{"scalar-tensor-attribute", Warning, "An attribute of rank 0 has a scalar type, not tensor_t.", eachArgument(scalarTensorAttribute)},
	{"misplaced-rank", Warning, "Only tensors, shapes and tensor lists have a rank.", eachArgument(misplacedRank)},
	{"shape-rank", Error, "An argument's shape and its rank agree.", eachArgument(shapeRank)},
	{"shape-name", Error, "Every name in a computed dimension resolves.", eachArgument(shapeName)},
	{"element-type", Error, "An element type is concrete, an enum, or declared by the operator.", eachArgument(elementType)},
	{"unknown-enum-value", Warning, "A description names only enum values that exist.", eachArgument(unknownEnumValue)},

	{"limit-name", Error, "Every name in a level limit resolves.", eachLimit(limitName)},
	{"limit-list", Warning, "A level limit compares a number, not a list.", eachLimit(limitList)},
	{"unbounded-rank", Error, "A limit bounds every tensor whose rank goes up to MAX_RANK.", eachOperator(unboundedRank)},
	{"unbounded-list", Error, "A limit bounds the length of every list.", eachArgument(unboundedList)},

	{"missing-type", Error, "A row gives a value to each of the operator's types.", eachRow(missingType)},
	{"undeclared-type", Error, "A row sets only types that the operator declares.", eachRow(undeclaredType)},
	{"duplicate-tuple", Warning, "A tuple is declared once for each profile.", eachOperator(duplicateTuple)},
	{"duplicate-mode", Warning, "Rows with the same requirement have different labels.", eachOperator(duplicateMode)},
	{"accumulator-type", Error, "A row's accumulator is one that acc_type can choose.", eachRow(accumulatorType)},

	{"type-extension", Error, "A row that uses an extension's type requires that extension.", eachRow(typeExtension)},
	{"float-in-integer-profile", Error, "The integer profile alone offers no floating-point type.",
		eachRow(floatInIntegerProfile)},
	{"unoffered-tuple", Error, "Some profile or extension offers every tuple.", eachOperator(unofferedTuple)},
	{"duplicate-alternative", Warning, "No alternative repeats, or only asks more than, another.", eachOperator(duplicateAlternative)},
	{"impossible-alternative", Error, "An alternative's extensions work with its profiles.", eachRow(impossibleAlternative)},
	{"missing-extension", Error, "A row requires the extension that all of its operator's other rows require.", eachOperator(missingExtension)},

	{"missing-version", Error, "If some rows have a version_added, all have one.", missingVersion},
	{"future-version", Error, "No row is newer than the specification.", eachRow(futureVersion)},
	{"backdated-tuple", Error, "A tuple that claims a released version is in that release.", eachOperator(backdatedTuple)},

	{"level-maximum", Error, "No level allows more than level none.", levelMaximum},
	{"unused-declaration", Warning, "Every profile, extension, enum, symbolic type and type set is used.", unusedDeclaration},

	{"pseudocode-syntax", Error, "The pseudocode parses.", inPseudocode(pseudocode.BadSyntax)},
	{"pseudocode-name", Error, "Every name in the pseudocode is defined.", inPseudocode(pseudocode.UndefinedName)},
	{"pseudocode-call", Error, "A function is called as it is declared.", inPseudocode(pseudocode.BadCall)},
	{"pseudocode-type", Error, "A symbolic type is compared only with types that rows have.",
		inPseudocode(pseudocode.ImpossibleType)},
	{"unused-argument", Warning, "The pseudocode uses every argument.", inPseudocode(pseudocode.UnusedArgument)},
	{"missing-pseudocode", Error, "Every operator has a file of pseudocode.", inPseudocode(pseudocode.MissingFile)},
	{"stray-pseudocode", Warning, "Every file in operators/ has an operator.", inPseudocode(pseudocode.StrayFile)},
	{"chapter-include", Error, "The chapters include every table and all pseudocode, and only files that exist.",
		inPseudocode(pseudocode.BadInclude)},
	{"refused-tuple", Error, "The pseudocode accepts some operation of every tuple.",
		inPseudocode(pseudocode.RefusedTuple)},
	{"pseudocode-endless", Error, "Every loop and recursion of the pseudocode ends.",
		inPseudocode(pseudocode.EndlessRun)},
	{"condition-differs", Error, "The conditions refuse the same operations as the pseudocode.",
		inPseudocode(pseudocode.ConditionDiffers)},
}

// IDs returns the ID of every rule.
func IDs() []string {
	ids := make([]string, len(Rules))
	for i, rule := range Rules {
		ids[i] = rule.ID
	}
	return ids
}
