package spec

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen/internal/phrase"
)

// Limits on one operator. They bound the width of a tuple, as maxTuples bounds their number.
const (
	maxArguments = 64
	maxSymbols   = 32
)

func (r *resolver) group(el *etree.Element, operators scope) {
	r.expect(el, []string{"name"}, "operator")
	group := &Group{Name: attribute(el, "name"), Pos: r.pos(el)}
	each(el, "operator", func(el *etree.Element) {
		group.Operators = append(group.Operators, r.operator(el, group.Name, operators))
	})
	r.spec.Groups = append(r.spec.Groups, group)
	r.spec.Operators = append(r.spec.Operators, group.Operators...)
}

func (r *resolver) operator(el *etree.Element, group string, operators scope) *Operator {
	r.expect(el, nil, "name", "arguments", "types", "typesupport")
	op := &Operator{Group: group, Pos: r.pos(el)}
	nameElement := el
	if found := r.single(el, "name"); found != nil {
		nameElement, op.Name = found, r.text(found)
	}
	r.checkName(nameElement, "", "operator", op.Name, isIdentifier(op.Name))
	r.declare(operators, nameElement, "operator", op.Name)

	symbols, arguments := scope{}, scope{}
	r.eachIn(el, "types", "type", func(el *etree.Element) {
		r.expect(el, []string{"name"})
		symbol := r.identifier(el, "name", "type")
		r.declare(symbols, el, "type", symbol)
		if len(symbols) > len(op.Symbols) {
			op.Symbols = append(op.Symbols, symbol)
		}
	})
	r.eachIn(el, "arguments", "argument", func(el *etree.Element) {
		arg := r.argument(el)
		r.declare(arguments, el, "argument", arg.Name)
		op.Arguments = append(op.Arguments, arg)
	})
	if len(op.Arguments) > maxArguments || len(op.Symbols) > maxSymbols {
		r.errorf(el, "", "%s is past the limit of %d arguments and %d types", op.Name, maxArguments, maxSymbols)
		return op
	}
	r.checkLevelChecks(op)
	op.findSlots()

	each(el, "typesupport", func(el *etree.Element) { op.Rows = append(op.Rows, r.row(el, op)) })
	if len(op.Rows) == 0 && r.oldNotation {
		op.Rows = []*Row{{Requires: r.everyProfile(), Bindings: unbound(op), Implicit: true, Pos: op.Pos}}
	}
	return op
}

var argumentAttrs = []string{"category", "name", "type", "shape", "tensor-element-type", "tensor-element-scale-type", "optional"}

func (r *resolver) argument(el *etree.Element) *Argument {
	r.expect(el, argumentAttrs, "description", "levellimit", "rank", "ctc", "ctc_remove", "op_profile")
	arg := &Argument{
		Name: r.identifier(el, "name", "argument"), Categories: r.categories(el), Shape: unlessDash(attribute(el, "shape")),
		Optional: r.boolean(el, "optional"), Requires: r.requirement(el), Pos: r.pos(el),
	}
	r.checkAlternatives(el, arg.Requires)
	r.checkDimensions(el, arg)
	if len(arg.Categories) > 0 {
		arg.Category = arg.Categories[0].Category
	}
	r.argumentType(el, arg)
	for _, dimension := range arg.dimensionTexts() {
		r.checkExprLength(el, "shape", dimension)
	}
	if description := r.single(el, "description"); description != nil {
		arg.Description = r.text(description)
	}
	if rank := r.single(el, "rank"); rank != nil {
		r.expect(rank, []string{"min", "max"})
		arg.Rank = &RankRange{r.rankBound(rank, "min"), r.rankBound(rank, "max"), r.pos(rank)}
	}
	each(el, "levellimit", func(el *etree.Element) {
		r.expect(el, []string{"value", "limit"})
		r.checkExprLength(el, "value", attribute(el, "value"))
		arg.Limits = append(arg.Limits, &Limit{attribute(el, "value"), r.identifier(el, "limit", "maximum"), r.pos(el)})
	})
	arg.ConstantIn, arg.LiftedBy = r.constantRule(el, "ctc"), r.constantRule(el, "ctc_remove")
	return arg
}

// checkExprLength refuses an expression that would otherwise go unchecked for its length alone.
func (r *resolver) checkExprLength(el *etree.Element, attr, text string) {
	if len(text) > maxExprLength {
		r.errorf(el, attr, "the expression is longer than the limit of %d characters", maxExprLength)
	}
}

func (r *resolver) constantRule(argument *etree.Element, tag string) Requirement {
	var requirement Requirement
	each(argument, tag, func(el *etree.Element) {
		r.expect(el, nil, "op_profile")
		requirement = append(requirement, r.requirement(el)...)
		r.checkAlternatives(el, requirement)
	})
	return requirement
}

func (r *resolver) argumentType(el *etree.Element, arg *Argument) {
	typeName := func(attr string) string {
		if unlessDash(attribute(el, attr)) == "" {
			return ""
		}
		return r.identifier(el, attr, "type")
	}
	arg.ElementType, arg.ScaleType = typeName("tensor-element-type"), typeName("tensor-element-scale-type")
	// The oldest notation writes a tensor of in_t as "in_t*".
	if element, ok := strings.CutSuffix(attribute(el, "type"), "*"); ok && isIdentifier(element) {
		arg.Type, arg.ElementType = "tensor_t", element
	} else {
		arg.Type = r.identifier(el, "type", "type")
	}
	arg.Enum = r.spec.Enum(arg.Type)
	switch {
	case arg.Type == "tensor_t":
		arg.Kind, arg.Enum = KindTensor, r.spec.Enum(arg.ElementType)
	case arg.Type == "tensor_list_t":
		arg.Kind = KindTensorList
	case arg.Type == "shape_t":
		arg.Kind = KindShape
	case arg.Type == "shape_list_t":
		arg.Kind = KindShapeList
	case arg.Type == "tosa_graph_t":
		arg.Kind = KindGraph
	case arg.Type == "String":
		arg.Kind = KindString
	case arg.Enum != nil:
		arg.Kind = KindEnum
	default:
		arg.Kind, arg.ElementType = KindScalar, arg.Type
	}
}

// categories reads "input" as well as "input(MT)|attribute(BI,MI)".
func (r *resolver) categories(el *etree.Element) []ProfileCategory {
	text := attribute(el, "category")
	var categories []ProfileCategory
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("|(),/ ", c) }) {
		switch last := len(categories) - 1; {
		case slices.Contains([]Category{Input, Attribute, Output}, Category(word)):
			categories = append(categories, ProfileCategory{Category: Category(word)})
		case last < 0 || !isIdentifier(strings.ReplaceAll(word, "-", "_")):
			categories = nil
		case word != "profile" && word != "profiles":
			categories[last].Profiles = append(categories[last].Profiles, word)
		}
		if categories == nil {
			break
		}
	}
	if categories == nil {
		r.errorf(el, "category", "category %q is not input, attribute or output%s",
			text, phrase.Hint(text, []string{string(Input), string(Attribute), string(Output)}))
	}
	return categories
}

func (r *resolver) rankBound(el *etree.Element, attr string) RankBound {
	text := attribute(el, attr)
	number, fromMaxRank := strings.CutPrefix(text, "MAX_RANK")
	if fromMaxRank {
		number = strings.ReplaceAll(number, " ", "")
		if number == "" {
			return RankBound{FromMaxRank: true}
		}
	}
	value, err := strconv.ParseInt(number, 10, 16)
	lacksSign := fromMaxRank && isDigits(number)
	isNegative := !fromMaxRank && value < 0
	if err != nil || lacksSign || isNegative {
		r.errorf(el, attr, "rank %q is neither a count nor MAX_RANK, plus or minus a count", text)
	}
	return RankBound{fromMaxRank, int(value)}
}
