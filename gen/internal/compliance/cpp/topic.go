package cpp

import (
	"cmp"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
)

var relationWords = map[rules.Kind]string{
	rules.KindEqual: "equals", rules.KindNotEqual: "differs", rules.KindLess: "is below",
	rules.KindLessOrEqual: "is at most", rules.KindGreater: "is above", rules.KindGreaterOrEqual: "is at least",
}

// topic returns a few words for what an unnamed assertion checks, which are the same in every operator. They
// come from its first test, since the later ones only say when it does not apply.
func topic(a *rules.Assertion) string {
	if a.Restriction != nil {
		return cmp.Or(a.Restriction.Reason, a.Written())
	}
	first, isNegated := a.Holds, false
	for (first.Kind == rules.KindOr || first.Kind == rules.KindAnd || first.Kind == rules.KindFails) &&
		len(first.Operands) > 0 {
		first, isNegated = first.Operands[0], isNegated != (first.Kind == rules.KindFails)
	}
	switch a.Rule {
	case rules.RuleArguments:
		return formTopic(first, isNegated)
	case rules.RuleLevel:
		return "level limit"
	case rules.RuleEnum:
		if a.Needs != nil {
			return "enum value is offered"
		}
		return "enum has value"
	case rules.RuleShape, rules.RuleRank, rules.RuleTypes, rules.RuleBackend:
		if first.IsComparison() {
			return subject(a, first.Operands[0]) + " " + relationWords[first.Kind]
		}
	}
	return string(a.Rule)
}

func formTopic(first *rules.Expr, isNegated bool) string {
	switch {
	case first.Kind == rules.KindMeets:
		return "argument exists"
	case first.Kind != rules.KindHasForm:
		return "argument's content"
	case isNegated:
		return "presence"
	}
	return "form"
}

func subject(a *rules.Assertion, e *rules.Expr) string {
	words := strings.ReplaceAll(text.Snake(string(e.Kind)), "_", " ")
	switch {
	case a.Rule == rules.RuleShape && e.Kind == rules.KindRank:
		words = "shape"
	case a.Rule == rules.RuleTypes:
		words = "type"
	case a.Rule == rules.RuleBackend:
		return "number on the device"
	}
	return words
}
