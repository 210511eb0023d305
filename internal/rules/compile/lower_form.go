package compile

import (
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// lowerForm returns the assertions that an argument is there, in a form that it takes. At most one of them fails.
func lowerForm(arg *rules.Argument) []*rules.Assertion {
	var checks []*rules.Assertion
	text := formText(arg)
	add := func(holds *rules.Expr, needs []spec.Offer, part rules.Part) {
		checks = append(checks, &rules.Assertion{
			Rule: rules.RuleArguments, Argument: arg, Holds: holds, Needs: needs, Message: []rules.Part{part},
			Text: text, Pos: arg.Pos,
		})
	}
	isAbsent, exists := hasForm(arg.Expr(), 1<<rules.FormAbsent), always
	if arg.ExistsFor != nil {
		exists = meets(arg.ExistsFor)
	}
	if !arg.Optional {
		add(or(fails(isAbsent), fails(exists)), nil, textPart("is missing; it takes "+arg.Takes()))
	}
	fits := fitsOrIsAbsent(arg)
	add(fits, nil, textPart("has the wrong form; it takes "+arg.Takes()))
	if arg.ExistsFor != nil {
		add(or(exists, isAbsent, fails(fits)), arg.ExistsFor, rules.Part{Kind: rules.PartLacks})
	}
	if !arg.IsList() {
		return checks
	}
	length := func(comparing rules.Kind, n int64) *rules.Expr {
		// A list that is opaque has no members.
		return comparison(comparing, known(node(rules.KindLength, arg.Expr()), number(0)), number(n))
	}
	switch {
	case arg.ScaleSlot >= 0:
		add(or(length(rules.KindEqual, 1), length(rules.KindEqual, 2), isAbsent, fails(fits), fails(exists)), nil,
			textPart("takes a tensor of values, and at most one of scales"))
	case arg.Slot >= 0:
		isList := hasForm(arg.Expr(), 1<<rules.FormList)
		add(or(length(rules.KindGreater, 0), fails(isList), fails(exists)), nil, textPart("needs at least one tensor"))
	}
	return checks
}

// fitsOrIsAbsent returns the predicate that the argument's value has a form that it takes, or is left out.
func fitsOrIsAbsent(arg *rules.Argument) *rules.Expr {
	value, anyOf := arg.Expr(), rules.FormsWhere(arg.Accepts)|1<<rules.FormAbsent
	var particular []*rules.Expr
	if takesRow := arg.Kind == spec.KindTensor || arg.Kind == spec.KindShape; anyOf.Has(rules.FormInts) && !takesRow {
		anyOf &^= 1 << rules.FormInts
		isOneNumber := comparison(rules.KindEqual, node(rules.KindLength, value), number(1))
		particular = append(particular, and(hasForm(value, 1<<rules.FormInts), isOneNumber))
	}
	if anyOf.Has(rules.FormEnum) {
		anyOf &^= 1 << rules.FormEnum
		particular = append(particular, node(rules.KindIsOfEnum, value).Named(arg.Enum.Name))
	}
	if anyOf.Has(rules.FormList) {
		anyOf &^= 1 << rules.FormList
		members := arg.MemberLoop()
		memberFits := hasForm(node(rules.KindMember, value, members.Index()), rules.FormsWhere(arg.AcceptsMember))
		allFit := over(rules.KindAll, []*rules.Loop{members}, memberFits)
		particular = append(particular, and(hasForm(value, 1<<rules.FormList), allFit))
	}
	return or(hasForm(value, anyOf), or(particular...))
}

func hasForm(value *rules.Expr, forms rules.FormSet) *rules.Expr {
	e := node(rules.KindHasForm, value)
	e.Number = int64(forms)
	return e
}

func formText(arg *rules.Argument) string {
	text := arg.Takes()
	switch isTensor := arg.Kind == spec.KindTensor; {
	case isTensor && arg.Category == spec.Attribute && arg.Slot >= 0:
		text += " attribute"
	case isTensor && arg.Category != spec.Attribute && arg.Accepts(rules.FormInts):
		text += " or whole numbers"
	case arg.ScaleSlot >= 0:
		text = "values and scales"
	case arg.Kind == spec.KindTensorList && arg.Slot >= 0:
		text = "one or more tensors"
	}
	if arg.Optional {
		text += ", or nothing"
	}
	return "takes " + text
}
