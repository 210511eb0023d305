package pseudocode

import "slices"

// nester gives clauses their bodies. It trusts braces that balance, and otherwise finds the slip by the indentation.
type nester struct {
	file    *File
	clauses []*Statement
	depth   int
	surplus int // of "{" over "}", less those that have been reported
}

// nest takes one function at a time, so that a missing brace swallows no other.
func (f *File) nest(clauses []*Statement) []*Statement {
	var statements []*Statement
	for len(clauses) > 0 {
		startsFunction := func(s *Statement) bool { return s.Kind == FunctionStatement && s.indent() == 0 }
		length := slices.IndexFunc(clauses[1:], startsFunction) + 1
		if length == 0 {
			length = len(clauses)
		}
		n := &nester{file: f, clauses: clauses[:length]}
		for _, s := range n.clauses {
			switch s.Kind {
			case openClause:
				n.surplus++
			case closeClause:
				n.surplus--
			}
		}
		for len(n.clauses) > 0 {
			statements = append(statements, n.statement())
		}
		clauses = clauses[length:]
	}
	return statements
}

func (s *Statement) indent() int { return s.tokens[0].indent }

func (n *nester) sees(kind StatementKind) bool {
	return len(n.clauses) > 0 && n.clauses[0].Kind == kind
}

func (n *nester) take() *Statement {
	s := n.clauses[0]
	n.clauses = n.clauses[1:]
	return s
}

func (n *nester) report(s *Statement, message string) {
	s.Misnested = true
	if len(n.file.Faults) <= maxFaults {
		n.file.Faults = append(n.file.Faults, Fault{Pos: s.Pos, Statement: s.label(), Message: message})
	}
}

func (n *nester) statement() *Statement {
	n.depth++
	defer func() { n.depth-- }()
	s := n.take()
	if n.depth > maxDepth {
		n.report(s, tooDeep)
		n.clauses = nil
		return s
	}
	switch s.Kind {
	case openClause:
		s.Kind, s.Body = BlockStatement, n.block(s)
	case closeClause:
		n.report(s, `this "}" closes nothing`)
		n.surplus++
		s.Kind = PlainStatement
	case elseClause:
		n.report(s, `this "else" follows no "if"`)
		s.Kind, s.Body = BlockStatement, n.body(s)
	case IfStatement, LoopStatement, SwitchStatement:
		s.Body = n.body(s)
	case FunctionStatement, UnreadStatement:
		if n.sees(openClause) || n.lacksOpeningBrace(s) {
			s.Body = n.body(s)
		}
	}
	if (s.Kind == IfStatement || s.Kind == UnreadStatement) && n.sees(elseClause) {
		s.Otherwise = n.body(n.take())
	}
	return s
}

func (n *nester) body(head *Statement) []*Statement {
	switch {
	case n.sees(openClause):
		n.take()
		return n.block(head)
	case n.lacksOpeningBrace(head):
		n.file.dropFaultsOf(head)
		n.report(head, `"{" is missing after this`)
		n.surplus++
		return n.block(head)
	case len(n.clauses) == 0 || n.sees(closeClause):
		n.report(head, "no statement follows this")
		return nil
	}
	return []*Statement{n.statement()}
}

// dropFaultsOf takes back the complaint that a function's head lacks a ";", once it turns out to lack a "{".
func (f *File) dropFaultsOf(head *Statement) {
	if head.Kind == FunctionStatement {
		text := head.label()
		f.Faults = slices.DeleteFunc(f.Faults, func(fault Fault) bool { return fault.Statement == text })
	}
}

// lacksOpeningBrace reports whether a spare "}" stands right under a head, after the lines that are indented further.
func (n *nester) lacksOpeningBrace(head *Statement) bool {
	if n.surplus >= 0 || len(n.clauses) == 0 || !n.clauses[0].tokens[0].startsLine {
		return false
	}
	end := slices.IndexFunc(n.clauses, func(s *Statement) bool { return s.indent() <= head.indent() })
	return end >= 0 && n.clauses[end].Kind == closeClause && n.clauses[end].indent() == head.indent()
}

// block reads the statements after a "{", and the "}".
func (n *nester) block(head *Statement) []*Statement {
	statements := []*Statement{}
	for len(n.clauses) > 0 && !n.lacksClosingBrace(head) {
		next := n.clauses[0]
		isSpare := n.surplus < 0 && next.indent() > head.indent()
		if next.Kind == closeClause && !isSpare {
			n.take()
			return statements
		}
		statements = append(statements, n.statement())
	}
	n.surplus--
	endsUnexplained := len(n.clauses) == 0 && len(n.file.Faults) == 0
	if n.surplus >= 0 || endsUnexplained {
		n.report(head, `the block after this has no "}"`)
	}
	return statements
}

// lacksClosingBrace reports whether a "}" is missing somewhere, and the next line lies outside a head's block.
func (n *nester) lacksClosingBrace(head *Statement) bool {
	next := n.clauses[0]
	closesHead := next.Kind == closeClause && next.indent() == head.indent()
	if n.surplus <= 0 || next.Kind == CaseStatement || closesHead {
		return false
	}
	outdents := next.tokens[0].startsLine && next.indent() <= head.indent()
	return next.Kind == elseClause || outdents
}
