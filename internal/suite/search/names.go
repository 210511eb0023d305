package search

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Limits on a name, which leave room in a path of 260 bytes.
const (
	longestName    = 110
	longestSubject = 32
)

// slug keeps a text's letters and digits in lower case, with "_" and ".". A "-" stands for each run of other signs.
func slug(text string, longest int) string {
	isOther := func(r rune) bool {
		return r != '_' && r != '.' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}
	joined := strings.Join(strings.FieldsFunc(strings.ToLower(text), isOther), "-")
	joined = strings.ReplaceAll(strings.ReplaceAll(joined, "-.", "."), ".-", ".")
	return strings.Trim(joined[:min(len(joined), longest)], "-.")
}

// names gives out the names of one operator's tests.
type names struct {
	operator string
	taken    map[string]bool
}

// next joins some parts to a name, with a number if that is taken.
func (n *names) next(parts ...string) string {
	words := []string{n.operator}
	for _, part := range parts {
		words = append(words, slug(part, longestName))
	}
	plain := slug(joinParts(words), longestName)
	name := plain
	for count := 2; n.taken[name]; count++ {
		name = plain + "-" + strconv.Itoa(count)
	}
	n.taken[name] = true
	return name
}

// loopWords are what a name can do without, of the text of an expression in a loop.
var loopWords = regexp.MustCompile(`\[\w+_index\]| for \w+ in \w+\(\w+\)|known\(`)

// labelOf returns what the names of an assertion's tests begin with. For a bound, that ends with its subject.
func labelOf(a *rules.Assertion, b bound) string {
	argument := ""
	if a.Argument != nil {
		argument = a.Argument.Name
	}
	subject := slug(loopWords.ReplaceAllString(b.subject, ""), longestSubject) + b.variant
	var parts []string
	switch {
	case a.Rule == rules.RuleBackend:
		parts = []string{"device", slug(a.Name(), longestSubject), cmp.Or(subject, argument)}
	case a.Condition != nil:
		parts = []string{slug(a.Name(), longestSubject), cmp.Or(subject, argument)}
	case a.Rule == rules.RuleLevel && a.Holds.IsComparison():
		parts = []string{slug(a.Holds.Operands[0].String(), longestSubject)}
	case a.Rule == rules.RuleShape && b.left != nil:
		parts = []string{argument, slug(dimensionName(a, b.left), longestSubject)}
	default:
		parts = []string{argument, string(a.Rule)}
	}
	return joinParts(parts)
}

func joinParts(parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ".")
}

// dimensionName returns "IC" for a dimension of the assertion's argument that the XML names.
func dimensionName(a *rules.Assertion, e *rules.Expr) string {
	isDimension := e.Kind == rules.KindDimension || e.Kind == rules.KindNamedSize
	if !isDimension {
		return "shape"
	}
	if axis := e.Operands[1]; axis.IsLiteral() && a.Argument != nil && axis.Number >= 0 {
		named := a.Argument.Dimensions
		if axis.Number < int64(len(named)) && named[axis.Number].Kind != spec.ExprNumber {
			return named[axis.Number].Text
		}
	}
	return "dimension"
}

// typesLabel names the types of an operator's slots, once for slots that share a symbol and a type.
func typesLabel(op *rules.Operator, types []spec.Type) string {
	var words []string
	for i, slot := range op.Spec.Slots {
		first := slices.IndexFunc(op.Spec.Slots, func(other spec.Slot) bool { return other.Symbol == slot.Symbol })
		if types[i].IsData() && (first == i || types[first] != types[i]) {
			words = append(words, types[i].Short())
		}
	}
	return strings.Join(words, "-")
}
