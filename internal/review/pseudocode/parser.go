package pseudocode

import (
	"fmt"

	"github.com/tosagen/tosagen/spec"
)

// maxDepth bounds the nesting of expressions and of blocks, and so the recursion of all that walks them.
const maxDepth = 200

// parser reads one clause. After its first failure it sees only the end of the file, so every loop ends.
type parser struct {
	file   string
	tokens []token
	at     int
	depth  int
	// failure says what is wrong at the token failedAt. It is empty while all is well.
	failure  string
	failedAt int
	slips    []Fault // faults that leave no doubt about what was meant
}

// peek returns the token that stands some places after the current one.
func (p *parser) peek(ahead int) *token {
	if p.failure != "" {
		return &p.tokens[len(p.tokens)-1]
	}
	return &p.tokens[min(p.at+ahead, len(p.tokens)-1)]
}

func (p *parser) sees(text string) bool { return p.peek(0).text == text }

func (p *parser) take() *token {
	t := p.peek(0)
	if t.kind != endToken {
		p.at++
	}
	return t
}

func (p *parser) accept(text string) bool {
	found := p.sees(text)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail(`expected "` + text + `"`)
	}
}

func (p *parser) name() *token {
	if !p.peek(0).isName() {
		p.fail("expected a name")
	}
	return p.take()
}

func (p *parser) fail(failure string) {
	if p.failure == "" {
		p.failure, p.failedAt = failure, p.at
	}
}

func (p *parser) slip(pos spec.Pos, message string) {
	p.slips = append(p.slips, Fault{Pos: pos, Message: message})
}

// attempt keeps what parse consumed only if it neither fails nor returns false.
func (p *parser) attempt(parse func() bool) bool {
	before := *p
	if parse() && p.failure == "" {
		return true
	}
	*p = before
	return false
}

var tooDeep = fmt.Sprintf("the nesting goes past the limit of %d levels", maxDepth)

func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.fail(tooDeep)
	}
}

func (p *parser) pos(t *token) spec.Pos {
	return spec.Pos{File: p.file, Line: t.line, Column: t.column}
}

// after returns the place that follows a token.
func (p *parser) after(t *token) spec.Pos {
	return spec.Pos{File: p.file, Line: t.line, Column: t.column + len(t.text)}
}

// list reads members with commas between them, up to and with the closing mark.
func (p *parser) list(closing string, member func() *Expr) []*Expr {
	members := []*Expr{}
	for more := !p.sees(closing); more; {
		members = append(members, member())
		more = p.accept(",")
		if closing == "}" && p.sees("}") {
			break // only braces may end with a comma
		}
	}
	p.expect(closing)
	return members
}
