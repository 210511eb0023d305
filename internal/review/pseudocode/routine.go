package pseudocode

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Routine is an operator's pseudocode, or a function.
type Routine struct {
	Name       string
	IsOperator bool
	Pos        spec.Pos
	Generics   []string   // a function's type parameters
	Parameters []string   // a function's
	Checks     []Check    // in the order of the file
	Calls      []CallSite // of every function but ERROR_IF and REQUIRE, in the order of the file
}

// Check is an ERROR_IF or a REQUIRE.
type Check struct {
	Keyword   string // ERROR_IF or REQUIRE
	Pos       spec.Pos
	Text      string  // the whole statement in one layout, without comments and ";"
	Condition *Expr   // nil if it could not be read
	Guards    []Guard // the outermost first
}

// CallSite is a call, with what decides whether it is reached.
type CallSite struct {
	Function string
	Call     *Expr
	Guards   []Guard
}

// Guard is a condition or a loop around a statement.
type Guard struct {
	Text      string // "if (a > b)", "unless (a > b)", "for_each(0<=n<N)" or "case 1:"
	Condition *Expr  // nil for all but an if
	Negated   bool   // true in the else of that if, and after an if that returns
}

// Routines returns the operators and the functions, in the order of the files. Overloads share a name.
func (c *Code) Routines() []*Routine {
	var routines []*Routine
	for _, f := range c.Files {
		if name := f.Operator(); name != "" {
			operator := &Routine{Name: name, IsOperator: true, Pos: f.start()}
			operator.collect(f.Statements, nil)
			routines = append(routines, operator)
		}
		for _, s := range f.Statements {
			if s.Kind == FunctionStatement {
				function := &Routine{Name: s.Function.Name, Pos: s.Pos}
				function.Generics, function.Parameters = names(s.Function.Generics), names(s.Variables)
				function.collect(s.Body, nil)
				routines = append(routines, function)
			}
		}
	}
	return routines
}

func names(variables []Variable) []string {
	list := make([]string, len(variables))
	for i, v := range variables {
		list[i] = v.Name
	}
	return list
}

func (r *Routine) collect(statements []*Statement, guards []Guard) {
	outer := guards
	for _, s := range statements {
		if s.Kind == FunctionStatement {
			continue
		}
		r.collectOwn(s, guards)
		head := Guard{Text: spell(s.tokens)}
		switch s.Kind {
		case IfStatement:
			condition := s.Exprs[0]
			holds := Guard{Text: "if (" + condition.String() + ")", Condition: condition}
			fails := Guard{Text: "unless (" + condition.String() + ")", Condition: condition, Negated: true}
			r.collect(s.Body, within(guards, holds))
			r.collect(s.Otherwise, within(guards, fails))
			if last := len(s.Body) - 1; last >= 0 && s.Body[last].Kind == ReturnStatement && len(guards) < maxDepth {
				guards = within(guards, fails)
			}
		case CaseStatement:
			guards = within(outer, head)
		case BlockStatement:
			r.collect(s.Body, guards)
		default:
			r.collect(s.Body, within(guards, head))
			r.collect(s.Otherwise, within(guards, Guard{Text: "else of " + head.Text}))
		}
	}
}

func within(guards []Guard, inner Guard) []Guard { return append(slices.Clip(guards), inner) }

// IsCheck reports whether a function is ERROR_IF or REQUIRE.
func IsCheck(name string) bool { return name == "ERROR_IF" || name == "REQUIRE" }

// collectOwn leaves out the statement's bodies.
func (r *Routine) collectOwn(s *Statement, guards []Guard) {
	if keyword := s.tokens[0].text; s.Kind == UnreadStatement && IsCheck(keyword) {
		r.Checks = append(r.Checks, Check{Keyword: keyword, Pos: s.Pos, Text: s.String(), Guards: guards})
	}
	s.walkExprs(func(e *Expr) {
		switch name := e.Callee(); {
		case IsCheck(name):
			check := Check{Keyword: name, Pos: e.Pos, Text: e.String(), Guards: guards}
			if len(e.Operands) == 2 {
				check.Condition = e.Operands[1]
			}
			r.Checks = append(r.Checks, check)
		case name != "":
			r.Calls = append(r.Calls, CallSite{name, e, guards})
		}
	})
}
