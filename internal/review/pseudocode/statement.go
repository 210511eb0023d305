package pseudocode

import "github.com/tosagen/tosagen/spec"

type statementKind uint8

const (
	plainStatement statementKind = iota // an expression, a declaration, break, or nothing
	returnStatement
	ifStatement
	loopStatement
	switchStatement
	caseStatement
	blockStatement
	functionStatement
	unreadStatement // what no repair could make sense of

	// These are clauses that nesting turns into the bodies of statements.
	elseClause
	openClause
	closeClause
)

// statement is at first a clause: a whole simple statement, a brace, or the head of a statement without its body.
type statement struct {
	kind      statementKind
	pos       spec.Pos
	tokens    []token    // of the clause
	variables []variable // what it declares: a function's parameters too
	exprs     []*Expr    // what it evaluates, after the declarations
	function  *signature
	body      []*statement
	otherwise []*statement
	guessed   bool // true if it was read only after a repair, which may have moved an argument
}

// variable is a declared name: a value, or a type where a statement defines one.
type variable struct {
	name     string
	pos      spec.Pos
	declared *Expr   // its type, or nil
	values   []*Expr // its sizes and its first value
	generics []variable
	isList   bool // true for "shapes[]"
	optional bool // true if it has a first value, which for a parameter is its default
}

// signature is the head of a function.
type signature struct {
	name     string
	result   *Expr // may be nil
	generics []variable
}

// walk calls visit for each statement and then for those in it.
func walk(statements []*statement, visit func(*statement)) {
	for _, s := range statements {
		visit(s)
		walk(s.body, visit)
		walk(s.otherwise, visit)
	}
}

// walkExprs calls visit for each part of the statement's own expressions, but not for those of its bodies.
func (s *statement) walkExprs(visit func(*Expr)) {
	for _, v := range s.variables {
		for _, e := range v.values {
			e.walk(visit)
		}
	}
	for _, e := range s.exprs {
		e.walk(visit)
	}
}
