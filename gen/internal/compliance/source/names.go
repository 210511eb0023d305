package source

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
)

var (
	symbolWords = strings.NewReplacer("<=", " at most ", ">=", " at least ", "==", " is ", " - ", " minus ",
		" + ", " plus ", " * ", " times ", " / ", " over ", " % ", " mod ", "[-1]", " last ", "'s ", " ")
	fillers      = strings.NewReplacer("_t ", " ", " a ", " ", " the ", " ")
	notInWords   = regexp.MustCompile(`[^a-z0-9]+`)
	isIdentifier = regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString
)

// maxWords bounds the letters and spaces of a name.
const maxWords = 48

// Words returns lower-case words for a name or a short rule: "rank is 1 to max rank". They start with a letter.
func Words(written string) string {
	words := notInWords.ReplaceAllString(text.Snake(symbolWords.Replace(written+" ")), " ")
	words = strings.TrimSpace(strings.TrimLeft(words, " 0123456789"))
	return strings.TrimSpace(wrap(cmp.Or(words, "unnamed"), maxWords, func(s string) int { return len(s) })[0])
}

// Label returns words that say what an assertion checks: its name, or else its rule.
func Label(a *rules.Assertion) string {
	rule, _, _ := strings.Cut(a.Written(), " (") // an aside
	return Words(cmp.Or(a.Name(), fillers.Replace(rule+" ")))
}

// Scope hands out names that differ. The zero Scope is empty.
type Scope struct{ taken map[string]bool }

// Take returns the first of some names that is free, or else the last one with a number after it.
func (s *Scope) Take(names ...string) string {
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	name := names[len(names)-1]
	if i := slices.IndexFunc(names, func(name string) bool { return !s.taken[name] }); i >= 0 {
		name = names[i]
	}
	stem := name
	if last := stem[len(stem)-1]; last >= '0' && last <= '9' {
		stem += "_"
	}
	for n := 2; s.taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	s.taken[name] = true
	return name
}

// kindWords name a step by what it computes.
var kindWords = map[rules.Kind]string{
	rules.KindAdd: "total", rules.KindSubtract: "difference", rules.KindMultiply: "product",
	rules.KindDivide: "quotient", rules.KindMin: "least", rules.KindMax: "greatest", rules.KindPow2: "power",
	rules.KindSum: "total", rules.KindChoose: "chosen", rules.KindTypeOf: "type", rules.KindElement: "number",
	rules.KindAll: "holds for all", rules.KindAny: "holds for some",
}

// stepWords returns words for a local that holds an expression.
func stepWords(op *rules.Operator, e *rules.Expr) string {
	switch x := e.Operands; {
	case e.Let != "":
		return Words(e.Let)
	case e.Kind == rules.KindVariable:
		return Words(e.Variable.Name)
	case e.Kind == rules.KindElement && e.Name == x[0].Name && e.Name != "":
		return Words(e.Name + " number")
	case e.Name != "" && e.Kind != rules.KindIsOfEnum:
		return Words(strings.Replace(e.Name, "(", " of ", 1))
	case e.Kind == rules.KindChoose && !x[2].IsLiteral():
		return Words("chosen " + strings.TrimPrefix(stepWords(op, x[2]), "chosen "))
	case e.Kind == rules.KindKnown:
		return Words("known " + strings.TrimPrefix(stepWords(op, x[0]), "known "))
	case e.Kind == rules.KindNamedSize && x[0].Kind == rules.KindArgument:
		return Words(x[0].Name + " " + op.Arguments[x[0].Number].Dimensions[x[1].Number].Text)
	case e.Kind == rules.KindMember && x[1].Kind == rules.KindIndex:
		if name, isNamed := strings.CutSuffix(x[1].Loop.Name, "_index"); isNamed {
			return Words(name)
		}
		return "member"
	case len(x) > 0 && isValue(x[0]):
		words := stepWords(op, x[0]) + " " + cmp.Or(kindWords[e.Kind], string(e.Kind))
		if len(x) == 2 && x[1].IsLiteral() {
			words += fmt.Sprint(" ", x[1].Number)
		}
		return Words(words)
	case isPredicate(e):
		return cmp.Or(kindWords[e.Kind], "holds")
	case len(e.String()) <= maxWords*3/4:
		return Words(e.String())
	}
	return Words(cmp.Or(kindWords[e.Kind], string(e.Kind)))
}

func isValue(e *rules.Expr) bool { return e.Kind == rules.KindArgument || e.Kind == rules.KindMember }

func isPredicate(e *rules.Expr) bool {
	switch e.Kind {
	case rules.KindAnd, rules.KindOr, rules.KindFails, rules.KindAll, rules.KindAny, rules.KindMeets,
		rules.KindHasForm, rules.KindIsOfEnum:
		return true
	}
	return e.IsComparison()
}
