package cpp

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
)

// statement writes an assertion or a formula. Leave is the statement that ends one of its rounds.
func (b *body) statement(t *term, condition, leave string) {
	switch t.kind {
	case kindFor:
		b.forLoop(t, func() { b.statement(t.operands[1], condition, "continue;") })
	case kindRequire:
		b.leaveIf(t.operands[0], leave)
		b.failure(t, condition)
	default:
		b.fill(t, leave)
	}
}

func (b *body) failure(t *term, condition string) {
	spelled := b.list(t.operands[1:])
	argument, needs, message, parts := spelled[0], spelled[1], spelled[2], spelled[3:]
	failure := []string{t.code, argument, text.QuoteCPP(condition), needs}
	if needs == noNeeds {
		if failure = failure[:3]; condition == "" {
			failure = failure[:2]
		}
	}
	call := "checker.fail({" + strings.Join(failure, ", ") + "}, " + message
	if len(parts) > 0 {
		call += ", {" + strings.Join(parts, ", ") + "}"
	}
	if b.open != 0 {
		call = "return " + call // only the first round that fails is reported
	}
	b.line(call, ");")
}

func (b *body) fill(t *term, leave string) {
	write := func() { b.call("inference."+t.code+"(", t.operands[1:], ");") }
	switch guard := t.operands[0]; {
	case guard.kind == rules.KindAnd && len(guard.operands) == 0:
		write()
	case guard.kind == rules.KindFails && guard.name == "":
		b.leaveIf(guard.operands[0], leave)
		write()
	default:
		b.wrapped("if (", guard, ") {")
		b.inBlock(write)
		b.line("}")
	}
}

// declareArguments declares the arguments that some uses read, so that they stand together.
func (b *body) declareArguments(uses []*use) {
	var arguments []*term
	var visit func(*term)
	visit = func(t *term) {
		if t.kind == rules.KindArgument {
			arguments = append(arguments, t)
		}
		for _, operand := range t.operands {
			visit(operand)
		}
	}
	for _, u := range uses {
		visit(u.statement)
	}
	slices.SortFunc(arguments, func(a, b *term) int { return a.number - b.number })
	for _, argument := range arguments {
		b.declare(argument, eagerly)
	}
}

// callOf writes a call of a use's routine, with the rule above it unless the routine has that.
func (b *body) callOf(u *use, s state) {
	values := make([]*term, len(u.rule.parameters))
	for i, p := range u.rule.parameters {
		values[i] = p.values[u.place]
	}
	spelled := append([]string{s.name}, b.list(values)...)
	if !u.rule.isWrittenOnce() && u.written != b.lastRule {
		b.lines = append(b.lines, wrapComment(b.indent+"// ", u.rule.heading(u.written))...)
	}
	b.lastRule, b.calls = u.written, append(b.calls, u.rule.routine)
	b.line(u.rule.routine.name, "(", strings.Join(spelled, ", "), ");")
}
