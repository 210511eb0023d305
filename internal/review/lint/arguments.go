package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func argumentOrder(p *pass) {
	order := []spec.Category{spec.Input, spec.Attribute, spec.Output}
	var previous *rules.Argument
	for _, arg := range p.arguments() {
		if len(arg.Categories) > 1 {
			continue
		}
		if previous != nil && slices.Index(order, arg.Category) < slices.Index(order, previous.Category) {
			p.reportArgument(arg, "is an %s, but stands after the %s %s", arg.Category, previous.Category, previous.Name)
		}
		previous = arg
	}
}

func severalCategories(p *pass, arg *rules.Argument) {
	if len(arg.Categories) > 1 {
		p.reportArgument(arg, "is both an %s and an %s", arg.Categories[0].Category, arg.Categories[1].Category)
	}
}

func scalarTensorAttribute(p *pass, arg *rules.Argument) {
	hasRankZero := arg.Rank != nil && arg.Rank.Max == spec.RankBound{}
	if arg.Category == spec.Attribute && arg.Kind == spec.KindTensor && hasRankZero {
		p.reportArgument(arg, "is a tensor attribute of rank 0; give it the type %s", arg.ElementType)
	}
}

func misplacedRank(p *pass, arg *rules.Argument) {
	if arg.Rank != nil && !slices.Contains([]spec.Kind{spec.KindTensor, spec.KindShape, spec.KindTensorList}, arg.Kind) {
		p.reportArgument(arg, "has a rank, but its type is %s", arg.Type)
	}
}

func shapeRank(p *pass, arg *rules.Argument) {
	rank := arg.Rank
	if rank == nil {
		hasRank := func(other *spec.Argument) bool { return other.Rank != nil }
		// The oldest revisions give no ranks at all.
		if arg.Kind == spec.KindTensor && arg.Shape != "" && slices.ContainsFunc(p.op.Arguments, hasRank) {
			p.reportArgument(arg, "has the shape %s, but no rank", arg.Shape)
		}
		return
	}
	dimensions := spec.RankBound{Value: len(arg.Dimensions)}
	areComparable := rank.Min.FromMaxRank == rank.Max.FromMaxRank
	switch {
	case areComparable && rank.Min.Value > rank.Max.Value, !areComparable && rank.Min.FromMaxRank:
		p.reportArgument(arg, "has the rank %s, whose least is above its most", rank)
	case rank.Max.FromMaxRank && rank.Max.Value > 0:
		p.reportArgument(arg, "has the rank %s, which goes past the level's", rank)
	case arg.Shape == "" && arg.Kind == spec.KindTensor && rank.Max != spec.RankBound{}:
		p.reportArgument(arg, "has no shape, but the rank %s", rank)
	case len(arg.Dimensions) > 0 && (rank.Min != dimensions || rank.Max != dimensions):
		p.reportArgument(arg, "has the shape %s, of %s, but the rank %s", arg.Shape,
			phrase.Count(dimensions.Value, "dimension"), rank)
	case arg.Kind == spec.KindTensor && arg.ShapeNames() != nil:
		first := p.op.Arguments[slices.IndexFunc(p.op.Arguments, func(other *spec.Argument) bool {
			return other.Kind == arg.Kind && other.Shape == arg.Shape && other.Rank != nil
		})]
		if first.Rank.Min != rank.Min || first.Rank.Max != rank.Max {
			p.reportArgument(arg, "has the rank %s, but %s, which has the same shape, has %s", rank, first.Name, first.Rank)
		}
	}
}

func shapeName(p *pass, arg *rules.Argument) {
	if arg.DimensionsError != nil {
		p.reportArgument(arg, "has the %v", arg.DimensionsError)
	}
}

// pseudocodeTypes are defined by the specification's pseudocode, so the XML has no declaration for them.
var pseudocodeTypes = []string{"mul_t", "tensor_size_t", "size_t", "index_t", "shape_t"}

var plainType = regexp.MustCompile(`^(bool|(i|u?int|fp|bf)(4|8|16|32|48|64))_t$`)

func elementType(p *pass, arg *rules.Argument) {
	if arg.Kind == spec.KindTensor && arg.ElementType == "" {
		p.reportArgument(arg, "is a tensor with no element type")
	}
	for _, name := range []string{arg.ElementType, arg.ScaleType} {
		concrete := plainType.MatchString(name) || p.extensionsOf(spec.Type(name)) != nil ||
			slices.Contains(pseudocodeTypes, name)
		if name != "" && !concrete && !slices.Contains(p.op.Symbols, name) && p.spec.Enum(name) == nil {
			p.reportArgument(arg, "has the type %s, which is not concrete, no enum and not among the operator's <types>%s",
				name, phrase.Hint(name, p.op.Symbols))
		}
	}
}

var (
	capitalWord = regexp.MustCompile(`\b[A-Z][A-Z0-9_]{2,}\b`)
	targetPart  = regexp.MustCompile(`\b(PRO|EXT)-[A-Z0-9-]+`)
	// listOfWords matches "A, B or C".
	listOfWords = regexp.MustCompile(capitalWord.String() + `((,| or| and|, or|, and|/)\s*` + capitalWord.String() + `)*`)
)

// unknownEnumValue takes a word in capitals for a value if it is listed along with one, or is nearly one.
func unknownEnumValue(p *pass, arg *rules.Argument) {
	if arg.Enum == nil {
		return
	}
	var values []string
	for _, value := range arg.Enum.Values {
		values = append(values, value.Name)
	}
	exists := func(word string) bool { return slices.Contains(values, word) }
	description := targetPart.ReplaceAllString(strings.Join(strings.Fields(arg.Description), " "), "it")
	for _, list := range listOfWords.FindAllString(description, -1) {
		words := capitalWord.FindAllString(list, -1)
		for _, word := range words {
			hint := phrase.Hint(word, values)
			isType := (&spec.EnumValue{Name: word}).Type() != ""
			isNearlyAValue := hint != "" && !isType
			if !exists(word) && (isNearlyAValue || slices.ContainsFunc(words, exists)) {
				p.reportArgument(arg, "has a description that names %s, which is no value of %s%s", word, arg.Enum.Name, hint)
			}
		}
	}
}
