// Package expr parses the one expression language of level limits, shapes, conditions and backend rules. It gives
// names no meaning.
//
//	or       = and { "||" and }
//	and      = relation { "&&" relation }
//	relation = sum { ("==" | "!=" | "<" | "<=" | ">" | ">=") sum } | sum "in" sum
//	sum      = product { ("+" | "-") product }
//	product  = unary { ("*" | "/" | "%") unary }
//	unary    = ("-" | "!") unary | operand { "[" ( or | [ or ] ":" [ or ] ) "]" }
//	operand  = number | string | name | name "(" items ")" | "[" items "]" | "(" or ")"
//	items    = [ or { "," or } ] | or "for" loops
//	loops    = loop { "," loop }
//	loop     = name "in" sum [ "if" or ]
package expr

import (
	"fmt"
	"slices"
	"strconv"
)

// maxLength is the longest expression, in bytes. It bounds the parser's depth as well.
const maxLength = 2000

// Kind says what a [Node] is.
type Kind int

// The kinds of node.
const (
	Number  Kind = iota // Number
	String              // Word, without its quotes
	Name                // Word
	Unary               // the operator Word, and one operand
	Binary              // the operator Word, and two operands
	Index               // what is indexed, and the index
	Call                // the function Word, and its arguments
	List                // its items
	Slice               // what is sliced, where the slice starts, and where it ends
	Omitted             // a bound of a slice that is left out
)

// Node is a part of an expression.
type Node struct {
	Kind     Kind
	Text     string // as written, with any parentheses around it
	Word     string
	Number   int64
	Operands []*Node
	Loops    []Loop // of a call or a list whose one operand is followed by "for"
}

// Loop is "NAME in OVER", and perhaps "if FILTER".
type Loop struct {
	Name   string
	Over   *Node
	Filter *Node // nil for none
}

// Parse reads an expression.
func Parse(text string) (*Node, error) {
	p := newParser(text)
	node := p.or()
	return node, p.finish()
}

// ParseLoops reads loops such as "t in tensors, i in axes(t)".
func ParseLoops(text string) ([]Loop, error) {
	p := newParser(text)
	loops := p.loops()
	return loops, p.finish()
}

// parser stops at its first error: from then on it sees only the end of the text.
type parser struct {
	scanner
	err error
}

func newParser(text string) *parser {
	p := &parser{scanner: scanner{text: text}}
	if len(text) > maxLength {
		p.fail(fmt.Errorf("the expression is longer than the limit of %d characters", maxLength))
	}
	p.next()
	return p
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.skipRest()
}

func (p *parser) unexpected(want string) {
	if p.token == "" {
		p.fail(fmt.Errorf("%q ends where %s should follow", p.text, want))
		return
	}
	p.fail(fmt.Errorf("%q has %q where %s should stand%s", p.text, p.token, want, slips[p.token]))
}

// slips are what people type out of habit from other languages.
var slips = map[string]string{
	"=": `; compare with "=="`, "&": `; write "&&"`, "and": `; write "&&"`, "|": `; write "||"`, "or": `; write "||"`,
	"not": `; write "!"`, "?": "; write if(condition, a, b)", ".": "; numbers are whole",
	"≤": `; write "<="`, "≥": `; write ">="`, "^": "; write pow2(n)", "<<": "; write pow2(n)",
}

func (p *parser) finish() error {
	if p.token != "" {
		p.unexpected("an operator")
	}
	return p.err
}

func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected(strconv.Quote(token))
	}
}

func (p *parser) binary(start int, operator string, left, right *Node) *Node {
	return &Node{Kind: Binary, Text: p.since(start), Word: operator, Operands: []*Node{left, right}}
}

func (p *parser) chain(operand func() *Node, operators ...string) *Node {
	start := p.start
	node := operand()
	for slices.Contains(operators, p.token) {
		operator := p.next()
		right := operand()
		node = p.binary(start, operator, node, right)
	}
	return node
}

func (p *parser) or() *Node { return p.chain(p.and, "||") }

func (p *parser) and() *Node { return p.chain(p.relation, "&&") }

func (p *parser) sum() *Node { return p.chain(p.product, "+", "-") }

func (p *parser) product() *Node { return p.chain(p.unary, "*", "/", "%") }

var relations = []string{"==", "!=", "<", "<=", ">", ">=", "in"}

// relation reads "a <= b < c" as "a <= b && b < c".
func (p *parser) relation() *Node {
	start := p.start
	left := p.sum()
	node := left
	for first := true; slices.Contains(relations, p.token); first = false {
		operator := p.next()
		right := p.sum()
		comparison := p.binary(start, operator, left, right)
		if first {
			node = comparison
		} else {
			node = p.binary(start, "&&", node, comparison)
		}
		left = right
	}
	return node
}

func (p *parser) unary() *Node {
	start := p.start
	if p.token == "-" || p.token == "!" {
		operator := p.next()
		operand := p.unary()
		return &Node{Kind: Unary, Text: p.since(start), Word: operator, Operands: []*Node{operand}}
	}
	node := p.operand()
	node.Text = p.since(start)
	for p.accept("[") {
		node = p.subscript(node)
		node.Text = p.since(start)
	}
	return node
}

// subscript reads an index or a slice, after its opening bracket.
func (p *parser) subscript(of *Node) *Node {
	node := &Node{Kind: Index, Operands: []*Node{of, p.boundBefore(":")}}
	if p.accept(":") {
		node.Kind, node.Operands = Slice, append(node.Operands, p.boundBefore("]"))
	}
	p.expect("]")
	return node
}

func (p *parser) boundBefore(token string) *Node {
	if p.token == token {
		return &Node{Kind: Omitted}
	}
	return p.or()
}

func (p *parser) operand() *Node {
	switch {
	case p.accept("("):
		node := p.or()
		p.expect(")")
		return node
	case p.accept("["):
		return p.items(&Node{Kind: List}, "]")
	case p.atNumber():
		digits := p.next()
		number, err := strconv.ParseInt(digits, 10, 64)
		if err != nil {
			p.fail(fmt.Errorf("%s is too large a number", digits))
		}
		return &Node{Kind: Number, Number: number}
	case p.atString():
		quoted := p.next()
		return &Node{Kind: String, Word: quoted[1 : len(quoted)-1]}
	case !p.atName() || p.token == "not":
		p.unexpected("a name or a number")
		return &Node{}
	}
	name := p.next()
	if p.accept("(") {
		return p.items(&Node{Kind: Call, Word: name}, ")")
	}
	return &Node{Kind: Name, Word: name}
}

func (p *parser) items(node *Node, closing string) *Node {
	if p.accept(closing) {
		return node
	}
	node.Operands = []*Node{p.or()}
	if p.accept("for") {
		node.Loops = p.loops()
	}
	for p.accept(",") {
		node.Operands = append(node.Operands, p.or())
	}
	p.expect(closing)
	return node
}

func (p *parser) loops() []Loop {
	var loops []Loop
	for more := true; more; more = p.accept(",") {
		if !p.atName() {
			p.unexpected("a name")
		}
		name := p.next()
		p.expect("in")
		loop := Loop{Name: name, Over: p.sum()}
		if p.accept("if") {
			loop.Filter = p.or()
		}
		loops = append(loops, loop)
	}
	return loops
}
