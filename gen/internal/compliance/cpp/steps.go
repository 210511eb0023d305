package cpp

import (
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
)

// An expression that is too long for its line is broken into steps, each of which is a local. The parameter room is
// the number of columns that the expression may take.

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

// expression returns the code for a term that fits the room, after writing the steps that this takes.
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
		// Of a loop or a negation, what is inside makes the better step.
		hasUnnamedBody := operand.isLoop() && b.loopBodies[operand] == ""
		if hasUnnamedBody || operand.kind == rules.KindFails {
			before := b.spell(operand)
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
	name := b.names.local(wanted, typePredicate)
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
