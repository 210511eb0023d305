package released

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// maxPythonDepth keeps an expression below the 200 nested brackets that Python takes. A term opens two at most.
const maxPythonDepth = 90

// pythonSpeller writes the assertions of one routine as Python, for what numbers.tmpl and facts.tmpl declare. The
// values that are no numbers compare as the rules want, so a comparison is Python's own.
type pythonSpeller struct {
	*moduleBuilder
	locals
	inBound bool // true while it spells one of Python.Bounds
	depth   int  // of the term that it spells, within one statement
	deepest int  // the greatest depth in this assertion
}

func (m *moduleBuilder) spellInPython(assertions []*rules.Assertion, own *rules.Argument) *Routine {
	p := &pythonSpeller{moduleBuilder: m, locals: newLocals(own)}
	for _, a := range assertions {
		p.deepest = 0
		p.routine.Checks = append(p.routine.Checks, p.check(a))
		if p.deepest > maxPythonDepth {
			m.refuseTooDeep(a.Pos)
		}
	}
	return p.routine
}

// refuseTooDeep reports a rule once, though several operators may have it.
func (m *moduleBuilder) refuseTooDeep(pos spec.Pos) {
	if !slices.ContainsFunc(m.faults, func(d spec.Diagnostic) bool { return d.Pos == pos }) {
		const format = "this rule nests more than the %d terms that Python can take; name a part of it with let"
		m.faults.Addf(pos, format, maxPythonDepth)
	}
}

func (p *pythonSpeller) check(a *rules.Assertion) Check {
	check := Check{Rule: "Rule." + strings.ToUpper(string(a.Rule)), Argument: `""`}
	if p.own != nil {
		check.Argument = "name"
	} else if a.Argument != nil {
		check.Argument = strconv.Quote(a.Argument.Name)
	}
	check.Loops = p.open(a, p.spell)
	check.Holds = p.spell(a.Holds)
	if len(check.Holds) > pythonWidth && compliance.IsConnective(a.Holds) {
		check.Holds = "\n    " + p.connect(a.Holds, "\n    ") + "\n"
	}
	needs := p.choice(p.Offers(a.Needs))
	if len(a.Needs) > 0 {
		check.Needs = compliance.Requirements{needs}
	}
	parts := make([]string, len(a.Message))
	for i, part := range a.Message {
		parts[i] = p.part(part, needs)
	}
	check.Message = fill(parts)
	return check
}

// pythonWidth is the room on a line, after its indentation.
const pythonWidth = 90

// fill puts commas between some arguments, and as many on each line as fit.
func fill(arguments []string) string {
	var lines []string
	for _, argument := range arguments {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(argument) < pythonWidth {
			lines[last] += ", " + argument
		} else {
			lines = append(lines, argument)
		}
	}
	return strings.Join(lines, ",\n")
}

// part returns an argument of _Check.report, which prints it. Go's string literals are Python's too.
func (p *pythonSpeller) part(part rules.Part, needs string) string {
	switch part.Kind {
	case rules.PartNumber:
		if part.Expr.CanFault() {
			return fmt.Sprintf("_show(%q, %s)", part.Text, p.spell(part.Expr))
		}
		return p.spell(part.Expr)
	case rules.PartType:
		return "_type_text(" + p.spell(part.Expr) + ")"
	case rules.PartEnum:
		return "_enum_text(" + p.enumClass(part.Enum) + ", " + p.spell(part.Expr) + ")"
	case rules.PartContent, rules.PartShape, rules.PartNumbers:
		return p.spell(part.Expr) + "." + string(part.Kind) + "_text()"
	case rules.PartLacks:
		return "_lacks(c.target, " + needs + ")"
	case rules.PartLevel:
		return "c.target.level"
	}
	return strconv.Quote(part.Text)
}

var pythonComparisons = map[rules.Kind]string{
	rules.KindEqual: " == ", rules.KindNotEqual: " != ", rules.KindLess: " < ", rules.KindLessOrEqual: " <= ",
	rules.KindGreater: " > ", rules.KindGreaterOrEqual: " >= ",
}

func (p *pythonSpeller) spell(e *rules.Expr) string {
	p.depth++
	p.deepest = max(p.deepest, p.depth)
	code := p.spellTerm(e)
	p.depth--
	return code
}

// spellStatement spells what stands in a statement of its own, however deep its use is.
func (p *pythonSpeller) spellStatement(e *rules.Expr) string {
	depth := p.depth
	p.depth = 0
	code := p.spell(e)
	p.depth = depth
	return code
}

func (p *pythonSpeller) spellTerm(e *rules.Expr) string {
	if !p.inBound && compliance.ReadsOnlyTheLevel(e) {
		return p.spellBound(e)
	}
	x, name := e.Operands, text.Snake(string(e.Kind))
	switch e.Kind {
	case rules.KindArgument:
		return p.argument(e, pythonLocal(e.Name), "values[%d]")
	case rules.KindNumber:
		if e.Number == rules.Unknown {
			return "_UNKNOWN"
		}
		return strconv.FormatInt(e.Number, 10)
	case rules.KindType:
		return p.DataType(spec.Type(e.Name)).String()
	case rules.KindVariable:
		return p.variable(e.Variable, pythonLocal(e.Variable.Name), p.spellStatement)
	case rules.KindIndex:
		return p.index(e.Loop)
	case rules.KindMaximum:
		return "_maximum(level, " + p.Maximum(e.Name).String() + ")"
	case rules.KindMeets:
		return "c.target.meets(*" + p.choice(p.Offers(e.Offers)) + ")"
	case rules.KindAnd, rules.KindOr:
		return p.connect(e, " ")
	case rules.KindFails:
		return "not (" + p.spell(x[0]) + ")"
	case rules.KindAll, rules.KindAny, rules.KindSum, rules.KindProduct:
		return p.overLoop(e)
	case rules.KindGiven, rules.KindConstant, rules.KindTypeOf, rules.KindRank, rules.KindLength, rules.KindSizeBits,
		rules.KindIsNaN:
		return p.spell(x[0]) + "." + pythonAttributes[e.Kind]
	case rules.KindBits, rules.KindBlockSize, rules.KindIsFloating:
		return "_TYPES.get(" + p.spell(x[0]) + ", _NO_TYPE)." + name
	case rules.KindDimension:
		return p.item(e, "dimensions", rules.KindRank)
	case rules.KindElement:
		return p.item(e, "elements", rules.KindLength)
	case rules.KindMember, rules.KindNamedSize, rules.KindOrder, rules.KindOrderWith:
		return p.spell(x[0]) + "." + name + "(" + p.join(x[1:], ", ") + ")"
	}
	if e.IsComparison() {
		return p.join(x, pythonComparisons[e.Kind])
	}
	return "_" + name + "(" + p.join(x, ", ") + ")"
}

var pythonAttributes = map[rules.Kind]string{
	rules.KindGiven: "given", rules.KindConstant: "constant", rules.KindTypeOf: "type", rules.KindRank: "rank",
	rules.KindLength: "length", rules.KindSizeBits: "size_bits", rules.KindIsNaN: "is_nan",
}

func (p *pythonSpeller) join(operands []*rules.Expr, separator string) string {
	spelled := make([]string, len(operands))
	for i, operand := range operands {
		spelled[i] = p.spell(operand)
	}
	return strings.Join(spelled, separator)
}

// connect puts a space or a new line before each "and" or "or".
func (p *pythonSpeller) connect(e *rules.Expr, space string) string {
	if len(e.Operands) == 0 {
		return text.Pascal(strconv.FormatBool(e.Kind == rules.KindAnd))
	}
	spelled := make([]string, len(e.Operands))
	for i, operand := range e.Operands {
		spelled[i] = p.spell(operand)
		if compliance.IsConnective(operand) {
			spelled[i] = "(" + spelled[i] + ")"
		}
	}
	return strings.Join(spelled, space+string(e.Kind)+" ")
}

// item indexes a tuple where that cannot fail: within its padding, or in a loop over that very tuple.
func (p *pythonSpeller) item(e *rules.Expr, tuple string, count rules.Kind) string {
	value, index := p.spell(e.Operands[0]), e.Operands[1]
	isPadded := index.Kind == rules.KindNumber && index.Number >= 0 && index.Number < Padding
	isCounted := index.Kind == rules.KindIndex && index.Loop.Count.Kind == count &&
		p.spell(index.Loop.Count.Operands[0]) == value
	if isPadded || isCounted {
		return value + "." + tuple + "[" + p.spell(index) + "]"
	}
	return value + "." + string(e.Kind) + "(" + p.spell(index) + ")"
}

func (p *pythonSpeller) overLoop(e *rules.Expr) string {
	count, index, body := p.rounds(e, p.spell)
	rounds := fmt.Sprintf("(%s for %s in range(%s))", body, index, count)
	if e.Kind == rules.KindAll {
		return "all" + rounds
	}
	return fmt.Sprintf("_%s(%s, %s)", e.Kind, count, rounds)
}

func (p *pythonSpeller) spellBound(e *rules.Expr) string {
	p.inBound = true
	code := p.spellTerm(e)
	p.inBound = false
	name := fmt.Sprint("derived_", len(p.allBounds))
	if e.Kind == rules.KindMaximum {
		name = "max_" + strings.ToLower(p.Maximum(e.Name).Name)
	}
	return "c.bounds." + p.bound(name, code)
}

// pythonTaken are the names that a rule's local variable must not have: keywords, the built-in functions that rules
// call, what every routine has, and "l", which linters refuse.
var pythonTaken = strings.Fields(`and as assert async await break class continue def del elif else except finally for
	from global if import in is lambda nonlocal not or pass raise return try while with yield
	all any range c name v values l`)

var (
	notInPythonName = regexp.MustCompile(`^[^a-z]+|\W`)
	loopIndex       = regexp.MustCompile(`^i\d+$`)
)

// pythonLocal returns a name for a variable, which another variable may have too.
func pythonLocal(name string) string {
	local := cmp.Or(notInPythonName.ReplaceAllString(text.Snake(name), ""), "unnamed")
	if slices.Contains(pythonTaken, local) || loopIndex.MatchString(local) {
		return local + "_"
	}
	return local
}
