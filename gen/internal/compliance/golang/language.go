package golang

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// language spells the rule program for the methods in expression.tmpl and properties.tmpl.
type language struct {
	tables   *compliance.Builder
	mappings source.Tables
}

type code = source.Code

func (*language) Syntax() source.Syntax {
	return source.Syntax{Indent: "\t", Comment: "//", EndBlock: "}"}
}

// takenNames are those, beside keywords, that the body of a function uses as they are.
var takenNames = strings.Fields("c values count needs bool true false")

func (*language) LocalName(words string) string {
	name := text.Camel(words)
	if token.IsKeyword(name) || slices.Contains(takenNames, name) || strings.HasPrefix(name, "tosa") {
		return "the" + text.Pascal(words)
	}
	return name
}

func (*language) FunctionName(words string) string { return text.Camel(words) }

func (*language) Shortcut(*rules.Expr) (code, bool) { return code{}, false }

// methods are those whose names are not the words of their kinds.
var methods = map[rules.Kind]string{
	rules.KindAdd: "plus", rules.KindSubtract: "minus", rules.KindMultiply: "times", rules.KindDivide: "over",
	rules.KindRemainder: "mod", rules.KindKnown: "orElse", rules.KindLessOrEqual: "atMost",
	rules.KindGreaterOrEqual: "atLeast", rules.KindRepeat: "firstRepeat",
}

// mirrored holds the comparison that says the same with its sides swapped.
var mirrored = map[rules.Kind]rules.Kind{
	rules.KindLess: rules.KindGreater, rules.KindLessOrEqual: rules.KindGreaterOrEqual,
	rules.KindGreater: rules.KindLess, rules.KindGreaterOrEqual: rules.KindLessOrEqual,
}

var formNames = strings.Fields("Absent Tensor Unranked Ints Shape Scalar Enum List Opaque Graph")

func (l *language) Term(e *rules.Expr, operands []code) code {
	switch e.Kind {
	case rules.KindNumber:
		if e.Number == rules.Unknown {
			return source.Text("tosaUnknown")
		}
		return source.Text(strconv.FormatInt(e.Number, 10))
	case rules.KindType:
		return l.EnumValue(l.tables.DataType(spec.Type(e.Name)).String())
	case rules.KindMaximum:
		return source.Text("c.maxima[" + l.tables.Maximum(e.Name).String() + "]")
	case rules.KindMeets:
		return source.List("c.target.Meets(", l.requirements("Requirement", e.Offers), ")")
	case rules.KindChoose:
		return source.List("tosaChoose(", operands, ")")
	case rules.KindHasForm:
		var forms []string
		for form, name := range formNames {
			if rules.FormSet(e.Number).Has(rules.Form(form)) {
				forms = append(forms, "tosaIs"+name)
			}
		}
		return method(operands[0], "hasForm", union(forms))
	case rules.KindIsOfEnum:
		number := 1 + slices.Index(l.tables.Spec.Enums, l.tables.Spec.Enum(e.Name))
		return method(operands[0], "isOfEnum", source.Text(strconv.Itoa(number)))
	}
	if mirror, ok := mirrored[e.Kind]; ok && e.Operands[0].IsLiteral() && !e.Operands[1].IsLiteral() {
		return l.Term(rules.NewExpr(mirror, e.Operands[1], e.Operands[0]), []code{operands[1], operands[0]})
	}
	receiver := operands[0]
	if first := e.Operands[0]; first.Kind == rules.KindNumber && first.Number != rules.Unknown {
		receiver = source.Between("tosaInt(", receiver, ")")
	}
	name, isRenamed := methods[e.Kind]
	if !isRenamed {
		name = string(e.Kind)
	}
	if e.IsComparison() && slices.ContainsFunc(e.Operands, (*rules.Expr).CanFault) {
		name += "Checked"
	}
	return method(receiver, name, operands[1:]...)
}

func method(receiver code, name string, operands ...code) code {
	if len(operands) == 1 && operands[0].IsOneWord() {
		return source.Join(receiver, source.Between("."+name+"(", operands[0], ")"))
	}
	return source.Join(receiver, source.List("."+name+"(", operands, ")"))
}

func (l *language) requirements(typeName string, choice []spec.Offer) []code {
	all := make([]code, len(choice))
	for i, offer := range choice {
		var fields []code
		version, profiles, extensions := l.tables.Parts(offer)
		if version != "" {
			fields = append(fields, source.Text("Version: "+version))
		}
		if len(profiles) > 0 {
			fields = append(fields, source.Between("Profiles: ", union(profiles), ""))
		}
		if len(extensions) > 0 {
			fields = append(fields, source.Between("Extensions: ", union(extensions), ""))
		}
		all[i] = source.List(typeName+"{", fields, "}")
	}
	return all
}

func (*language) EnumValue(constant string) code { return source.Text("tosaInt(" + constant + ")") }

func (*language) Flag(kind rules.Kind, value code) code {
	return method(value, "is"+text.Pascal(string(kind)))
}

func (*language) IsUnknown(number code, negated bool) code {
	operator := " == "
	if negated {
		operator = " != "
	}
	return source.Between("", number, operator+"tosaUnknown").Bind(source.Comparison)
}

func (*language) Not(predicate code) code {
	if predicate.Binding == source.Tight {
		return source.Between("!", predicate, "")
	}
	return source.Between("!(", predicate, ")")
}

func (*language) Connect(kind rules.Kind, predicates []code) code {
	if len(predicates) == 0 {
		return source.Text(strconv.FormatBool(kind == rules.KindAnd))
	}
	for i, predicate := range predicates {
		if predicate.Binding == source.Connective {
			predicates[i] = source.Between("(", predicate, ")")
		}
	}
	operator := " ||"
	if kind == rules.KindAnd {
		operator = " &&"
	}
	return source.Indented(source.Chain(predicates, operator, "")).Bind(source.Connective)
}

func roundSignature(kind rules.Kind, index string) string {
	if kind == rules.KindAll || kind == rules.KindAny {
		return "func(" + index + " tosaInt) bool {"
	}
	return "func(" + index + " tosaInt) tosaInt {"
}

func aggregate(kind rules.Kind, count, round code) code {
	return source.Join(source.Between("tosa"+text.Pascal(string(kind))+"(", count, ", "), round, source.Text(")"))
}

func (*language) Aggregate(kind rules.Kind, loop source.Loop, body code) code {
	round := source.Block(roundSignature(kind, loop.Index), " ", source.Between("return ", body, ""), "}")
	return aggregate(kind, loop.Count, round)
}

func (*language) DefineRound(name string, kind rules.Kind, index string, steps []code, result code) code {
	steps = append(steps, source.Between("return ", result, ""))
	return source.Statements(name+" := "+roundSignature(kind, index), steps, "}")
}

func (*language) AggregateOf(kind rules.Kind, count code, round string) code {
	return aggregate(kind, count, source.Text(round))
}

func (l *language) LookUp(table source.Table, key, otherwise code) code {
	return method(source.Text(l.mappings.Name("tosa"+text.Pascal(table.Words), table)), "at", key, otherwise)
}

func (*language) Arguments(names []string) []code {
	var all []code
	for i, name := range names {
		if name != "" {
			all = append(all, source.Text(name+" := &values["+strconv.Itoa(i)+"]"))
		}
	}
	return all
}

func (*language) Define(name string, value code) code { return source.Between(name+" := ", value, "") }

func (*language) Loops(loops []source.Loop, label string) (openings []code, exit string) {
	exit = "break"
	for depth, loop := range loops {
		i, start := loop.Index, "for "
		if depth == 0 && label != "" {
			start, exit = label+":\nfor ", "break "+label
		}
		opening := source.Between(start+i+" := tosaInt(0); "+i+" < ", loop.Count, "; "+i+"++ {")
		if !loop.Count.IsOneWord() {
			opening = source.Between(start+i+", count := tosaInt(0), ", loop.Count, "; "+i+" < count; "+i+"++ {")
		}
		openings = append(openings, opening)
	}
	return openings, exit
}

func (*language) If(predicate code) code { return source.Between("if ", predicate, " {") }

func (l *language) Report(a *rules.Assertion, argument code, parts []code) []code {
	var format strings.Builder
	var shown []code
	for i, part := range a.Message {
		if part.Kind == rules.PartText {
			format.WriteString(strings.ReplaceAll(part.Text, "%", "%%"))
			continue
		}
		format.WriteString("%s")
		shown = append(shown, l.part(a, part, parts[i]))
	}
	head := []code{source.Text("Rule" + text.Pascal(string(a.Rule))), argument, source.Quote(format.String(), " +")}
	report := source.Hanging("c.report(", append(head, shown...), ")")
	if a.Name() != "" {
		report = source.Join(report, source.Between(".named(", source.Quote(a.Name(), " +"), ")"))
	}
	if len(a.Needs) == 0 {
		return []code{report}
	}
	needs := source.List("needs := []Requirement{", l.requirements("", a.Needs), "}")
	return []code{needs, source.Between("", report, ".needing(needs)")}
}

func (l *language) part(a *rules.Assertion, part rules.Part, value code) code {
	if part.Expr != nil && part.Expr.Kind == rules.KindNumber {
		value = source.Between("tosaInt(", value, ")")
	}
	switch part.Kind {
	case rules.PartType:
		return method(value, "typeName")
	case rules.PartEnum:
		return method(value, "enumName", source.Text(strconv.Itoa(1+slices.Index(l.tables.Spec.Enums, part.Enum))))
	case rules.PartContent, rules.PartShape, rules.PartNumbers:
		return method(value, string(part.Kind)+"Text")
	case rules.PartLacks:
		if len(a.Needs) == 0 {
			return source.Text("c.target.lacks(nil)")
		}
		return source.Text("c.target.lacks(needs)")
	case rules.PartLevel:
		return source.Text("c.target.Level")
	}
	if part.Expr.CanFault() {
		return source.Hanging("c.show(", []code{source.Quote(part.Text, " +"), value}, ")")
	}
	return value
}

func (*language) Call(function string, argument, value code) code {
	return source.List("c."+function+"(", []code{argument, value}, ")")
}

func (*language) Set(name string, value code, operands []code) code {
	return method(value, text.Camel(name), operands...)
}
