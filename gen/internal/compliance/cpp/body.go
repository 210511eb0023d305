package cpp

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
)

// body writes the statements of one routine.
type body struct {
	lines    []string
	calls    []*Routine
	lastRule string // as the last call's rule is written
	names    namespace
	scope
}

// scope is what a block of statements can use.
type scope struct {
	indent     string
	locals     map[*term]string // the code for each term that is in a parameter or a local
	loopBodies map[*term]string // the name of each loop's body that has one
	open       uint64           // bit n is set if the loop of the depth n is open
}

func newBody() *body {
	outermost := scope{indent: "  ", locals: map[*term]string{}, loopBodies: map[*term]string{}}
	return &body{names: namespace{}, scope: outermost}
}

func (b *body) line(parts ...string) {
	b.lines = append(b.lines, wrap(b.indent+strings.Join(parts, ""))...)
}

// inBlock writes indented statements, and then forgets their locals.
func (b *body) inBlock(write func()) {
	outer := b.scope
	b.scope = scope{outer.indent + "  ", maps.Clone(outer.locals), maps.Clone(outer.loopBodies), outer.open}
	write()
	b.scope = outer
}

// inLoop is inBlock for the statements that have the index of a loop.
func (b *body) inLoop(loop *term, write func()) {
	b.inBlock(func() {
		b.open |= 1 << loop.number
		write()
	})
}

// room returns the columns that a line has left for an expression, beside some other code.
func (b *body) room(beside ...string) int {
	return lineWidth - len(b.indent) - len(strings.Join(beside, ""))
}

// indexName returns i, j, k and so on.
func indexName(depth int) string {
	const letters = "ijklm"
	if depth < len(letters) {
		return letters[depth : depth+1]
	}
	return fmt.Sprint("index_", depth)
}

// forLoop writes a loop around a statement.
func (b *body) forLoop(loop *term, write func()) {
	index, count := indexName(loop.number), loop.operands[0]
	if isCheap := len(count.operands) == 0 || fields[count.kind] != ""; !isCheap {
		b.declare(count, eagerly)
	}
	start, end := "for (Index "+index+" = 0; "+index+" < rounds(", "); ++"+index+") {"
	b.line(start, b.expression(count, b.room(start, end), eagerly), end)
	b.inLoop(loop, write)
	b.line("}")
}

// leaveIf writes statements that leave if a truth holds. An "or" becomes several of them if it takes steps.
func (b *body) leaveIf(truth *term, leave string) {
	if truth.kind == rules.KindOr && b.locals[truth] == "" && truth.name == "" {
		b.declareNamed(truth, eagerly)
		takesSteps := func(operand *term) bool { return !b.fits(operand, b.room("if (() ||")/2) }
		if len(truth.operands) == 0 || !b.fits(truth, b.room("if ()")) && slices.ContainsFunc(truth.operands, takesSteps) {
			for _, operand := range truth.operands {
				b.leaveIf(operand, leave)
			}
			return
		}
	}
	b.wrapped("if (", truth, ")")
	b.line("  ", leave)
}

// wrapped writes a statement around an expression. An "and" or an "or" may take several lines.
func (b *body) wrapped(start string, t *term, end string) {
	if t.name != "" {
		b.declare(t, eagerly)
	}
	b.prepare(t, b.room(start, end))
	b.line(start, b.spell(t).text, end)
}

// prepare writes the steps that a term needs as a whole statement's expression.
func (b *body) prepare(t *term, room int) {
	if !t.isConnective() || b.locals[t] != "" {
		b.shorten(t, room, eagerly)
		return
	}
	for i, operand := range t.operands {
		b.expression(operand, room-len("() &&"), i == 0)
		room = b.room(continuation, ") {") // the others can start a line
	}
}

// eagerly says that an expression is computed in any case. Where an "&&" or an "||" may skip it, a loop in it must not
// run ahead as a step of its own, since the operands before it may be what bounds its cost.
const eagerly = true

// expression returns the code for a term in at most some columns, after writing the steps that this takes.
func (b *body) expression(t *term, room int, isEager bool) string {
	if t.name != "" {
		b.declare(t, isEager)
	} else {
		b.shorten(t, room, isEager)
	}
	return b.spell(t).text
}

func (b *body) fits(t *term, room int) bool {
	spelled := b.spellValue(t)
	return !spelled.lacksLocal && len(spelled.text) <= room
}

// shorten makes steps of a term's longest operands, until the term fits.
func (b *body) shorten(t *term, room int, isEager bool) {
	if b.locals[t] != "" {
		return
	}
	b.declareNamed(t, isEager)
	if t.isLoop() {
		if !b.fits(t, room) {
			b.declareLoopBody(t)
		}
		if !b.fits(t, room) {
			b.declare(t.operands[0], isEager)
		}
		return
	}
	for !b.fits(t, room) {
		if repeated := b.longestRepeated(t); repeated != nil {
			b.declare(repeated, isEager)
			continue
		}
		longest := b.longestOperand(t)
		if longest < 0 {
			return
		}
		operand, isOperandEager := t.operands[longest], isEager && (longest == 0 || !t.isConnective())
		isThin := operand.isLoop() && b.loopBodies[operand] == "" || operand.kind == rules.KindFails
		if before := b.spell(operand); isThin {
			// Naming what is inside it reads better than naming it.
			b.shorten(operand, 0, isOperandEager)
			if b.spell(operand) != before {
				continue
			}
		}
		b.declare(operand, isOperandEager)
	}
}

// longestRepeated returns the longest computation that stands twice in a term and can be a step here, or nil.
func (b *body) longestRepeated(t *term) *term {
	var longest *term
	seen, most := map[*term]bool{}, len("input1.dimension(i)") // a name for so little would only hide it
	var visit func(*term)
	visit = func(t *term) {
		if b.locals[t] != "" {
			return
		}
		if !seen[t] {
			seen[t] = true
			for _, operand := range t.operands {
				visit(operand)
			}
			return
		}
		canBeStep := t.typ == typeNumber && len(t.operands) > 0 && !t.hasLoop && t.indices&^b.open == 0
		if length := len(b.spell(t).text); canBeStep && length > most {
			longest, most = t, length
		}
	}
	visit(t)
	return longest
}

// longestOperand returns the place of the operand whose step would help most, or -1 if none would.
func (b *body) longestOperand(t *term) int {
	longest, most := -1, 0
	for i, operand := range t.operands {
		spelled := b.spell(operand)
		length := len(spelled.text)
		if spelled.lacksLocal {
			length += lineWidth
		}
		if b.locals[operand] == "" && len(operand.operands) > 0 && length > most {
			longest, most = i, length
		}
	}
	return longest
}

// declareNamed declares the terms under a term that have a name, but for those that need a loop which is not open.
func (b *body) declareNamed(t *term, isEager bool) {
	for i, operand := range t.operands {
		isOperandEager := isEager && (i == 0 || !t.isConnective())
		switch {
		case b.locals[operand] != "":
		case operand.name != "" && operand.indices&^b.open == 0:
			b.declare(operand, isOperandEager || operand.isInvariant())
		default:
			b.declareNamed(operand, isOperandEager)
		}
	}
}

// declare puts a term into a local, unless it is in one.
func (b *body) declare(t *term, isEager bool) {
	if b.locals[t] != "" {
		return
	}
	if !isEager && t.hasLoop {
		name := b.names.local(noun(t), t.typ)
		b.line("const auto ", name, " = [&] {")
		b.inBlock(func() {
			b.prepare(t, b.room("return ;"))
			b.line("return ", b.spellValue(t).text, ";")
		})
		b.line("};")
		b.locals[t] = name + "()"
		return
	}
	room := b.room(declaration(t.typ, "other"+noun(t)), " = ;")
	if t.kind == rules.KindVariable && t.operands[0].name == "" {
		b.prepare(t.operands[0], room)
	} else {
		b.prepare(t, room)
	}
	name := b.names.local(noun(t), t.typ)
	b.line(declaration(t.typ, name), " = ", b.spellValue(t).text, ";")
	b.locals[t] = name
}

func declaration(typ cppType, name string) string {
	if strings.HasPrefix(string(typ), "const ") {
		return string(typ) + name
	}
	return "const " + string(typ) + name
}

// declareLoopBody gives the body of a sum, a product, an "all" or an "any" a name, so that it can take steps.
func (b *body) declareLoopBody(loop *term) {
	if b.loopBodies[loop] != "" {
		return
	}
	wanted := map[rules.Kind]string{rules.KindSum: "summandAt", rules.KindProduct: "factorAt"}[loop.kind]
	if wanted == "" {
		wanted = "mayHoldAt"
	}
	name := b.names.local(wanted, typeTruth)
	b.line("const auto ", name, " = ", lambdaHead(loop), " {")
	b.inLoop(loop, func() { b.wrapped("return ", loop.operands[1], ";") })
	b.line("};")
	b.loopBodies[loop] = name
}

func lambdaHead(loop *term) string {
	if loop.operands[1].indices&(1<<loop.number) == 0 {
		return "[&](Index)"
	}
	return "[&](Index " + indexName(loop.number) + ")"
}

// call writes a statement that ends with a list of expressions. The list may take several lines.
func (b *body) call(start string, list []*term, end string) {
	b.line(start, strings.Join(b.list(list), ", "), end)
}

func (b *body) list(list []*term) []string {
	spelled := make([]string, len(list))
	for i, t := range list {
		spelled[i] = b.expression(t, b.room(continuation, "{}, });"), eagerly)
	}
	return spelled
}
