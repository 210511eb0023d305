package python

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// language spells the rule program for what numbers.tmpl and facts.tmpl declare. Unknown numbers and faults
// overload the comparison operators, so a comparison is spelled with Python's own.
type language struct {
	tables   *compliance.Builder
	module   *Module
	mappings source.Tables
	names    source.Scope
	needs    map[string]string // the name of each choice of requirements, by its code
	limits   []limit
}

// limit is a number that follows from the level, and so is computed once for all operations.
type limit struct {
	name  string
	value *rules.Expr
}

type code = source.Code

const indent = "    "

// maxDepth keeps below the 200 nested brackets that Python takes.
const maxDepth = 150

func (*language) Syntax() source.Syntax {
	return source.Syntax{Indent: indent, Comment: "#", MaxDepth: maxDepth}
}

// takenNames are keywords, the built-in functions that rules call, what every function has, and "l", which linters
// refuse.
var takenNames = strings.Fields(`and as assert async await break class continue def del elif else except finally for
	from global if import in is lambda nonlocal not or pass raise return try while with yield
	all any int map range c values l`)

func (*language) LocalName(words string) string {
	name := strings.ReplaceAll(words, " ", "_")
	if slices.Contains(takenNames, name) {
		return name + "_"
	}
	return name
}

func (*language) FunctionName(words string) string { return "_" + strings.ReplaceAll(words, " ", "_") }

// maxLimitTerms keeps the name and the line of a limit short.
const maxLimitTerms = 4

func (l *language) Shortcut(e *rules.Expr) (code, bool) {
	if e.Terms > maxLimitTerms || !compliance.ReadsOnlyTheLevel(e) {
		return code{}, false
	}
	i := slices.IndexFunc(l.limits, func(known limit) bool { return source.Same(known.value, e) })
	if i < 0 {
		name := l.LocalName(source.Words(e.String()))
		if e.Kind != rules.KindMaximum && l.tables.Maximum(e.Name) != nil {
			name = "effective_" + name
		}
		i, name = len(l.limits), l.names.Take(name)
		l.limits = append(l.limits, limit{name, e})
		l.module.Limits = append(l.module.Limits, lines(l.Define("self."+name, l.inFull(e)), 2))
	}
	return source.Text("c.bounds." + l.limits[i].name), true
}

func (l *language) inFull(e *rules.Expr) code {
	operands := make([]code, len(e.Operands))
	for i, operand := range e.Operands {
		operands[i] = l.inFull(operand)
	}
	return l.Term(e, operands)
}

var comparisons = map[rules.Kind]string{
	rules.KindEqual: " == ", rules.KindNotEqual: " != ", rules.KindLess: " < ", rules.KindLessOrEqual: " <= ",
	rules.KindGreater: " > ", rules.KindGreaterOrEqual: " >= ",
}

var attributes = map[rules.Kind]string{
	rules.KindGiven: "given", rules.KindConstant: "constant", rules.KindTypeOf: "type", rules.KindRank: "rank",
	rules.KindLength: "length", rules.KindSizeBits: "size_bits", rules.KindIsNaN: "is_nan",
	rules.KindIsWhole: "is_whole", rules.KindLeastSign: "least_sign",
}

func (l *language) Term(e *rules.Expr, operands []code) code {
	if attribute, ok := attributes[e.Kind]; ok {
		return source.Between("", operands[0], "."+attribute)
	}
	if operator, ok := comparisons[e.Kind]; ok {
		return source.Join(operands[0], source.Text(operator), operands[1]).Bind(source.Comparison)
	}
	name := text.Snake(string(e.Kind))
	switch e.Kind {
	case rules.KindNumber:
		if e.Number == rules.Unknown {
			return source.Text("_UNKNOWN")
		}
		return source.Text(strconv.FormatInt(e.Number, 10))
	case rules.KindType:
		return source.Text(l.tables.DataType(spec.Type(e.Name)).String())
	case rules.KindMaximum:
		return source.Text("_maximum(level, " + l.tables.Maximum(e.Name).String() + ")")
	case rules.KindMeets:
		return source.Text("c.target.meets(*" + l.choice(e.Offers) + ")")
	case rules.KindHasForm:
		return hasForm(operands[0], rules.FormSet(e.Number))
	case rules.KindIsOfEnum:
		class := l.enumClass(l.tables.Spec.Enum(e.Name))
		return source.Between("", operands[0], ".enum is "+class).Bind(source.Comparison)
	case rules.KindDimension:
		return l.item(e, operands, "dimensions", rules.KindRank)
	case rules.KindElement:
		return l.item(e, operands, "elements", rules.KindLength)
	case rules.KindRepeat:
		return method(operands[0], "first_repeat", operands[1])
	case rules.KindMember, rules.KindNamedSize, rules.KindOrder, rules.KindOrderWith:
		return method(operands[0], name, operands[1:]...)
	case rules.KindBits, rules.KindBlockSize, rules.KindIsFloating:
		return source.Between("_TYPES.get(", operands[0], ", _NO_TYPE)."+name)
	}
	return source.List("_"+name+"(", operands, ")")
}

func method(receiver code, name string, operands ...code) code {
	if len(operands) == 1 && operands[0].IsOneWord() {
		return source.Join(receiver, source.Between("."+name+"(", operands[0], ")"))
	}
	return source.Join(receiver, source.List("."+name+"(", operands, ")"))
}

var formNames = strings.Fields("_ABSENT _TENSOR _UNRANKED _INTS _SHAPE _SCALAR _ENUM _LIST _OPAQUE _GRAPH")

func namesOf(forms rules.FormSet) []string {
	var names []string
	for form, name := range formNames {
		if forms.Has(rules.Form(form)) {
			names = append(names, name)
		}
	}
	return names
}

func formSet(forms rules.FormSet) string { return cmp.Or(strings.Join(namesOf(forms), " | "), "0") }

func hasForm(value code, forms rules.FormSet) code {
	names := namesOf(forms)
	if len(names) == 1 {
		return source.Between("", value, ".form == "+names[0]).Bind(source.Comparison)
	}
	return source.Between("", value, ".form in ("+strings.Join(names, ", ")+")").Bind(source.Comparison)
}

// item indexes a tuple where that cannot fail: within its padding, or in a loop over that very tuple.
func (l *language) item(e *rules.Expr, operands []code, tuple string, count rules.Kind) code {
	value, index := e.Operands[0], e.Operands[1]
	isPadded := index.Kind == rules.KindNumber && index.Number >= 0 && index.Number < int64(l.module.Padding)
	isCounted := index.Kind == rules.KindIndex && index.Loop.Count.Kind == count &&
		source.Same(index.Loop.Count.Operands[0], value)
	if isPadded || isCounted {
		return source.Join(operands[0], source.Between("."+tuple+"[", operands[1], "]"))
	}
	return method(operands[0], string(e.Kind), operands[1])
}

func (*language) EnumValue(constant string) code { return source.Text(constant) }

func (*language) Flag(kind rules.Kind, value code) code {
	return source.Between("", value, "."+attributes[kind])
}

func (*language) IsUnknown(number code, negated bool) code {
	operator := " is "
	if negated {
		operator = " is not "
	}
	return source.Between("", number, operator+"_UNKNOWN").Bind(source.Comparison)
}

func parenthesize(c code) code { return source.Block("(", "", c, ")") }

func (*language) Not(predicate code) code {
	if predicate.Binding != source.Tight {
		predicate = parenthesize(predicate)
	}
	return source.Between("not ", predicate, "").Bind(source.Comparison)
}

func (*language) Connect(kind rules.Kind, predicates []code) code {
	if len(predicates) == 0 {
		return source.Text(text.Pascal(strconv.FormatBool(kind == rules.KindAnd)))
	}
	for i, predicate := range predicates {
		if predicate.Binding == source.Connective {
			predicates[i] = parenthesize(predicate)
		}
	}
	return source.Chain(predicates, "", string(kind)+" ").Bind(source.Connective)
}

func forClause(loop source.Loop) code {
	return source.Between("for "+loop.Index+" in range(", loop.Count, ")")
}

func (*language) Aggregate(kind rules.Kind, loop source.Loop, body code) code {
	rounds := parenthesize(source.Chain([]code{body, forClause(loop)}, "", ""))
	if kind == rules.KindAll {
		return source.Between("all", rounds, "")
	}
	return source.List("_"+string(kind)+"(", []code{loop.Count, rounds}, ")")
}

func (*language) DefineRound(name string, _ rules.Kind, index string, steps []code, result code) code {
	return source.Statements("def "+name+"("+index+": int) -> int:", append(steps, statement("return ", result, "")), "")
}

func (*language) AggregateOf(kind rules.Kind, count code, round string) code {
	rounds := source.List("map(", []code{source.Text(round), source.Between("range(", count, ")")}, ")")
	if kind == rules.KindAll {
		return source.Between("all(", rounds, ")")
	}
	return source.List("_"+string(kind)+"(", []code{count, rounds}, ")")
}

func (l *language) LookUp(table source.Table, key, otherwise code) code {
	name := l.mappings.Name(constantName(table.Words), table)
	return source.List("_look_up(", []code{source.Text(name), key, otherwise}, ")")
}

func (*language) Arguments(names []string) []code {
	var all []code
	for i, name := range names {
		if name != "" {
			all = append(all, source.Text(name+" = values["+strconv.Itoa(i)+"]"))
		}
	}
	return all
}

// statement lets an expression go on in further lines.
func statement(before string, value code, after string) code {
	if value.Binding != source.Tight {
		value = source.Optional("(", value, ")")
	}
	return source.Between(before, value, after)
}

func (*language) Define(name string, value code) code { return statement(name+" = ", value, "") }

// Loops makes one generator of nested loops, if one "break" has to leave them all.
func (*language) Loops(loops []source.Loop, label string) (openings []code, exit string) {
	var indices []string
	for _, loop := range loops {
		indices, openings = append(indices, loop.Index), append(openings, forClause(loop))
	}
	if label != "" {
		all := strings.Join(indices, ", ")
		rounds := source.Chain(append(source.Texts("("+all+")"), openings...), "", "")
		openings = []code{source.Between("for "+all+" in ", parenthesize(rounds), "")}
	}
	for i, opening := range openings {
		openings[i] = source.Between("", opening, ":")
	}
	return openings, "break"
}

func (*language) If(predicate code) code {
	if predicate.Binding != source.Connective {
		return source.Between("if ", predicate, ":")
	}
	return statement("if ", predicate, ":")
}

var braces = strings.NewReplacer("{", "{{", "}", "}}")

func (l *language) Report(a *rules.Assertion, argument code, parts []code) []code {
	var format strings.Builder
	var shown []code
	for i, part := range a.Message {
		if part.Kind == rules.PartText {
			format.WriteString(braces.Replace(part.Text))
			continue
		}
		format.WriteString("{}")
		shown = append(shown, l.part(a, part, parts[i]))
	}
	head := []code{source.Text("Rule." + strings.ToUpper(string(a.Rule))), argument, source.Quote(format.String(), "")}
	if a.Name() != "" {
		shown = append(shown, source.Between("condition=", source.Quote(a.Name(), ""), ""))
	}
	if len(a.Needs) > 0 {
		shown = append(shown, source.Text("needs="+l.choice(a.Needs)))
	}
	return []code{source.List("c.report(", append(head, shown...), ")")}
}

func (l *language) part(a *rules.Assertion, part rules.Part, value code) code {
	switch part.Kind {
	case rules.PartType:
		return source.List("_type_text(", []code{value}, ")")
	case rules.PartEnum:
		return source.List("_enum_text(", []code{source.Text(l.enumClass(part.Enum)), value}, ")")
	case rules.PartContent, rules.PartShape, rules.PartNumbers:
		return method(value, string(part.Kind)+"_text")
	case rules.PartLacks:
		return source.Text("_lacks(c.target, " + l.choice(a.Needs) + ")")
	case rules.PartLevel:
		return source.Text("c.target.level")
	}
	if part.Expr.CanFault() {
		return source.List("_show(", []code{source.Quote(part.Text, ""), value}, ")")
	}
	return value
}

func (*language) Call(function string, argument, value code) code {
	return source.List(function+"(", []code{source.Text("c"), argument, value}, ")")
}

func (l *language) Set(name string, value code, operands []code) code {
	return method(value, l.LocalName(name), operands...)
}
