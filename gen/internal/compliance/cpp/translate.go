package cpp

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// state is the first parameter of a routine, which knows the target.
type state struct{ typ, name string }

var checker, inference = state{"Checker &", "checker"}, state{"Inference &", "inference"}

func (s state) parameter() string { return s.typ + s.name }

// translator makes terms of the assertions or the formulas of one operator.
type translator struct {
	*programWriter
	operator  *rules.Operator
	state     state
	own       *rules.Argument // the argument whose own routine is being made, or nil
	loops     []*rules.Loop   // those that are open, the innermost last
	variables map[*rules.Variable]*term
}

func (w *programWriter) newTranslator(op *rules.Operator, s state) *translator {
	return &translator{programWriter: w, operator: op, state: s, variables: map[*rules.Variable]*term{}}
}

func (tr *translator) literal(typ cppType, code string) *term {
	return tr.terms.intern(term{kind: kindLiteral, typ: typ, code: code})
}

func (tr *translator) assertion(a *rules.Assertion) *term {
	return tr.inLoops(a.Loops, func() *term {
		argument := tr.literal(typeValue, "wholeOperation")
		if a.Argument != nil {
			argument = tr.expression(a.Argument.Expr())
		}
		message, parts := tr.message(a.Message)
		operands := append([]*term{tr.expression(a.Holds), argument, tr.choice(a.Needs), message}, parts...)
		rule := "Rule::" + text.Pascal(string(a.Rule))
		return tr.terms.intern(term{kind: kindRequire, code: rule, operands: operands})
	})
}

// setters are the functions of Inference that give each kind of subject.
var setters = map[rules.Kind]string{
	rules.KindTypeOf: "setType", rules.KindRank: "setRank", rules.KindLength: "setLength",
	rules.KindDimension: "setDimension", rules.KindElement: "setElement",
}

func (tr *translator) formula(f *rules.Formula) *term {
	return tr.inLoops(f.Loops, func() *term {
		guard := tr.terms.intern(term{kind: rules.KindAnd, typ: typePredicate})
		if f.If != nil {
			guard = tr.expression(f.If)
		}
		operands := []*term{guard}
		for _, operand := range f.Subject.Operands {
			operands = append(operands, tr.expression(operand))
		}
		operands = append(operands, tr.expression(f.Value))
		return tr.terms.intern(term{kind: kindFill, code: setters[f.Subject.Kind], operands: operands})
	})
}

func (tr *translator) inLoops(loops []*rules.Loop, body func() *term) *term {
	if len(loops) == 0 {
		return body()
	}
	return tr.terms.intern(tr.loop(term{kind: kindFor}, loops[0], func() *term { return tr.inLoops(loops[1:], body) }))
}

func (tr *translator) loop(t term, loop *rules.Loop, body func() *term) term {
	count := tr.expression(loop.Count)
	t.number = len(tr.loops)
	tr.loops = append(tr.loops, loop)
	t.operands = []*term{count, body()}
	tr.loops = tr.loops[:t.number]
	return t
}

// messageEscapes are what Checker::fail takes for the characters that mean something in a message.
var messageEscapes = strings.NewReplacer("`", "``", "{", "`{", "}", "`}", "\x00", "`0")

// partFunctions make a Part for Checker::fail. A number is one as it stands.
var partFunctions = map[rules.PartKind]string{
	rules.PartType: "typeName", rules.PartEnum: "enumName", rules.PartContent: "contentOf",
	rules.PartShape: "shapeOf", rules.PartNumbers: "numbersOf", rules.PartLacks: "whatIsLacking",
	rules.PartLevel: "levelName",
}

// message returns a text with a field for each part that is no text, and those parts.
func (tr *translator) message(message []rules.Part) (format *term, parts []*term) {
	var words strings.Builder
	for _, part := range message {
		if part.Kind == rules.PartText {
			words.WriteString(messageEscapes.Replace(part.Text))
			continue
		}
		field, operands := "", []*term{}
		if part.Expr != nil {
			operands = append(operands, tr.expression(part.Expr))
		}
		if part.Kind == rules.PartNumber && part.Expr.CanFault() {
			field = messageEscapes.Replace(part.Text)
		}
		if part.Kind == rules.PartEnum {
			operands = append(operands, tr.enum(part.Enum))
		}
		words.WriteString("{" + field + "}")
		made := term{kind: kindPart, typ: typePart, code: partFunctions[part.Kind], operands: operands}
		parts = append(parts, tr.terms.intern(made))
	}
	return tr.literal(typeText, text.QuoteCPP(words.String())), parts
}

func (tr *translator) enum(enum *spec.Enum) *term {
	return tr.literal(typeEnum, tr.enumID(enum))
}

func (tr *translator) choice(offers []spec.Offer) *term {
	return tr.literal(typeChoice, tr.choiceName(offers))
}

func (tr *translator) expression(e *rules.Expr) *term {
	switch e.Kind {
	case rules.KindArgument:
		return tr.argument(tr.operator.Arguments[e.Number])
	case rules.KindNumber, rules.KindType:
		return tr.literal(typeNumber, tr.constant(e))
	case rules.KindIndex:
		return tr.terms.intern(term{kind: e.Kind, typ: typeNumber, number: e.Loop.DepthIn(tr.loops)})
	case rules.KindMaximum:
		return tr.literal(typeNumber, tr.state.name+".maximum("+tr.Maximum(e.Name).String()+")")
	case rules.KindVariable:
		return tr.variable(e.Variable)
	}
	t := tr.compound(e)
	if t.name = tr.localName(e); t.name == "" && e.Kind == rules.KindMember {
		t.name = memberName(t.operands[0], e.Operands[1])
	}
	return tr.terms.intern(t)
}

// ownArgument is the parameter of an argument's routine.
var ownArgument = term{kind: rules.KindArgument, typ: typeValue, name: "argument"}

func (tr *translator) argument(arg *rules.Argument) *term {
	if tr.own != nil {
		return tr.terms.intern(ownArgument)
	}
	t := term{kind: rules.KindArgument, typ: typeValue, name: camel(arg.Name), number: arg.Index}
	t.isVolatile = tr.state == inference && arg.Category == spec.Output
	return tr.terms.intern(t)
}

func (tr *translator) variable(v *rules.Variable) *term {
	if tr.variables[v] == nil {
		outside := *tr
		outside.loops = nil
		value := outside.expression(v.Value)
		t := term{kind: rules.KindVariable, typ: value.typ, name: camel(v.Name), operands: []*term{value}}
		tr.variables[v] = tr.terms.intern(t)
	}
	return tr.variables[v]
}

// constant returns the source code of a number or a type.
func (tr *translator) constant(e *rules.Expr) string {
	switch {
	case e.Kind == rules.KindType:
		return tr.DataType(spec.Type(e.Name)).String()
	case e.Number == rules.Unknown:
		return "unknown"
	case isWord(e.Name):
		return fmt.Sprintf("%d /* %s */", e.Number, e.Name)
	}
	return strconv.FormatInt(e.Number, 10)
}

func (tr *translator) compound(e *rules.Expr) term {
	t := term{kind: e.Kind, typ: typeOf(e)}
	if e.Loop != nil {
		return tr.loop(t, e.Loop, func() *term { return tr.expression(e.Operands[0]) })
	}
	if m, ok := source.MappingOf(e); ok {
		table := tr.literal(typeMapping, tr.mappingName(m))
		t.kind, t.operands = kindLookUp, []*term{tr.expression(m.Key), table, tr.expression(m.Otherwise)}
		return t
	}
	operands := e.Operands
	switch hasOpposites := len(operands) >= 2 && source.AreOpposites(operands[0], operands[1]); {
	case hasOpposites && e.Kind == rules.KindChoose:
		t.code, operands = "if"+text.Pascal(string(operands[0].Kind)), slices.Concat(operands[0].Operands, operands[2:])
	case hasOpposites && e.Kind == rules.KindAnd && len(operands) == 2 && isKnownNumber(operands[0].Operands[1]):
		t.kind, operands = kindIsUnknown, operands[0].Operands[:1]
	}
	for _, operand := range operands {
		t.operands = append(t.operands, tr.expression(operand))
	}
	switch e.Kind {
	case rules.KindMeets:
		t.code, t.operands = tr.state.name+".meets", []*term{tr.choice(e.Offers)}
	case rules.KindHasForm:
		t.operands = append(t.operands, tr.literal(typeForms, formsCode(rules.FormSet(e.Number))))
	case rules.KindIsOfEnum:
		t.operands = append(t.operands, tr.enum(tr.Spec.Enum(e.Name)))
	}
	return t
}

func isKnownNumber(e *rules.Expr) bool { return e.IsLiteral() && rules.IsNumber(e.Number) }

func typeOf(e *rules.Expr) cppType {
	switch e.Kind {
	case rules.KindMember:
		return typeValue
	case rules.KindAnd, rules.KindOr, rules.KindFails, rules.KindAll, rules.KindAny, rules.KindMeets,
		rules.KindHasForm, rules.KindIsOfEnum:
		return typePredicate
	}
	if e.IsComparison() {
		return typePredicate
	}
	return typeNumber
}

var formNames = strings.Fields("Absent Tensor Unranked Ints Shape Scalar Enum List Opaque Graph")

func formsCode(forms rules.FormSet) string {
	var names []string
	for form, name := range formNames {
		if forms.Has(rules.Form(form)) {
			names = append(names, "Form::"+name)
		}
	}
	if names == nil {
		return "Form{}"
	}
	return strings.Join(names, " | ")
}

var (
	wordPattern = regexp.MustCompile(`^[A-Za-z]\w*$`)
	isCall      = regexp.MustCompile(`^(\w+)\((\w+)\)$`)
)

// localName returns the name of a local for an expression that the rules have a name for, and otherwise "".
func (tr *translator) localName(e *rules.Expr) string {
	if e.Let != "" {
		return camel(e.Let)
	}
	if e.Kind == rules.KindIsOfEnum {
		return "" // the name is that of the enum
	}
	if tr.own != nil && e.Name == tr.own.Name {
		return "content"
	}
	if isWord(e.Name) {
		return camel(e.Name)
	}
	if call := isCall.FindStringSubmatch(e.Name); call != nil {
		return camel(call[1] + " of " + call[2])
	}
	return ""
}

// memberName names every member of a list, since each use of one would otherwise read it anew.
func memberName(list *term, index *rules.Expr) string {
	if index.Kind == rules.KindNumber && index.Number >= 0 {
		return camel(fmt.Sprint(list.name, " member", index.Number))
	}
	return "member"
}

// isWord reports whether a name is an identifier, and short enough for a line.
func isWord(name string) bool { return len(name) <= 40 && wordPattern.MatchString(name) }
