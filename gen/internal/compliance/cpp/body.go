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

// leaveIf writes statements that leave if a predicate holds. An "or" becomes several of them if it takes steps.
func (b *body) leaveIf(predicate *term, leave string) {
	if predicate.kind == rules.KindOr && b.locals[predicate] == "" && predicate.name == "" {
		b.declareNamed(predicate, eagerly)
		takesSteps := func(operand *term) bool { return !b.fits(operand, b.room("if (() ||")/2) }
		isTooLong := !b.fits(predicate, b.room("if ()")) && slices.ContainsFunc(predicate.operands, takesSteps)
		if isTooLong || len(predicate.operands) == 0 {
			for _, operand := range predicate.operands {
				b.leaveIf(operand, leave)
			}
			return
		}
	}
	b.wrapped("if (", predicate, ")")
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
