package pseudocode

import (
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// StatementKind says what a [Statement] is.
type StatementKind uint8

// The kinds of statement.
const (
	PlainStatement StatementKind = iota // an expression, a declaration, break, continue, or nothing
	ReturnStatement
	IfStatement
	LoopStatement
	SwitchStatement
	CaseStatement
	BlockStatement
	FunctionStatement
	UnreadStatement // what no repair could make sense of

	// These are clauses that nesting turns into the bodies of statements.
	elseClause
	openClause
	closeClause
)

// Statement is at first a clause: a whole simple statement, a brace, or the head of a statement without its body.
type Statement struct {
	Kind      StatementKind
	Pos       spec.Pos
	Variables []Variable // what it declares: a function's parameters and a loop's counters too
	Exprs     []*Expr    // what it evaluates, after the declarations
	For       *ForHead   // nil for all but C's for
	Function  *Signature
	Body      []*Statement
	Otherwise []*Statement
	Guessed   bool // true if it was read only after a repair, which may have moved an argument
	Misnested bool // true if a brace is missing or spare here, so that the bodies around it are a guess

	tokens []token // of the clause
}

// ForHead sorts the Exprs of C's for into its three parts.
type ForHead struct{ Start, Test, Step []*Expr }

// Variable is a declared name: a value, or a type where a statement defines one.
type Variable struct {
	Name     string
	Pos      spec.Pos
	Declared *Expr   // its type, or nil
	Sizes    []*Expr // those of "used[N, K]" or "index(rank(shape))"
	Value    *Expr   // its first value, a parameter's default, or what a loop goes through; may be nil
	Generics []Variable
	IsList   bool // true for "shapes[]"
	Optional bool // true for a parameter that a call may leave out
}

// exprs returns the variable's sizes and its value.
func (v Variable) exprs() []*Expr {
	if v.Value == nil {
		return v.Sizes
	}
	return append(v.Sizes[:len(v.Sizes):len(v.Sizes)], v.Value)
}

// Signature is the head of a function.
type Signature struct {
	Name     string
	Result   *Expr // may be nil
	Generics []Variable
}

// Keyword returns the statement's first word or mark, such as "break" or "for_each".
func (s *Statement) Keyword() string { return s.tokens[0].text }

// String returns the statement without its bodies and its ";", in one layout.
func (s *Statement) String() string { return strings.TrimSuffix(spell(s.tokens), ";") }

// Names returns the names in the statement, but not those in its bodies. Even an unread statement has them.
func (s *Statement) Names() []string {
	var found []string
	for _, t := range s.tokens {
		if t.isName() {
			found = append(found, t.text)
		}
	}
	return found
}

// Walk calls visit for each statement and then for those in it.
func Walk(statements []*Statement, visit func(*Statement)) {
	for _, s := range statements {
		visit(s)
		Walk(s.Body, visit)
		Walk(s.Otherwise, visit)
	}
}

// walkExprs calls visit for each part of the statement's own expressions, but not for those of its bodies.
func (s *Statement) walkExprs(visit func(*Expr)) {
	for _, v := range s.Variables {
		for _, e := range v.exprs() {
			e.Walk(visit)
		}
	}
	for _, e := range s.Exprs {
		e.Walk(visit)
	}
}
