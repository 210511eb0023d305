package pseudocode

import "slices"

// nester gives clauses their bodies. It trusts braces that balance, and otherwise finds the slip by the indentation.
type nester struct {
	file    *File
	clauses []*statement
	depth   int
	surplus int // of "{" over "}", less those that have been reported
}

// nest takes one function at a time, so that a missing brace swallows no other.
func (f *File) nest(clauses []*statement) []*statement {
	var statements []*statement
	for len(clauses) > 0 {
		startsFunction := func(s *statement) bool { return s.kind == functionStatement && s.indent() == 0 }
		length := slices.IndexFunc(clauses[1:], startsFunction) + 1
		if length == 0 {
			length = len(clauses)
		}
		n := &nester{file: f, clauses: clauses[:length]}
		for _, s := range n.clauses {
			switch s.kind {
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

func (s *statement) indent() int { return s.tokens[0].indent }

func (n *nester) sees(kind statementKind) bool {
	return len(n.clauses) > 0 && n.clauses[0].kind == kind
}

func (n *nester) take() *statement {
	s := n.clauses[0]
	n.clauses = n.clauses[1:]
	return s
}

func (n *nester) report(s *statement, message string) {
	if len(n.file.Faults) <= maxFaults {
		n.file.Faults = append(n.file.Faults, Fault{Pos: s.pos, Statement: s.label(), Message: message})
	}
}

func (n *nester) statement() *statement {
	n.depth++
	defer func() { n.depth-- }()
	s := n.take()
	if n.depth > maxDepth {
		n.report(s, tooDeep)
		n.clauses = nil
		return s
	}
	switch s.kind {
	case openClause:
		s.kind, s.body = blockStatement, n.block(s)
	case closeClause:
		n.report(s, `this "}" closes nothing`)
		n.surplus++
		s.kind = plainStatement
	case elseClause:
		n.report(s, `this "else" follows no "if"`)
		s.kind, s.body = blockStatement, n.body(s)
	case ifStatement, loopStatement, switchStatement:
		s.body = n.body(s)
	case functionStatement, unreadStatement:
		if n.sees(openClause) || n.lacksOpeningBrace(s) {
			s.body = n.body(s)
		}
	}
	if (s.kind == ifStatement || s.kind == unreadStatement) && n.sees(elseClause) {
		s.otherwise = n.body(n.take())
	}
	return s
}

func (n *nester) body(head *statement) []*statement {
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
	return []*statement{n.statement()}
}

// dropFaultsOf takes back the complaint that a function's head lacks a ";", once it turns out to lack a "{".
func (f *File) dropFaultsOf(head *statement) {
	if head.kind == functionStatement {
		text := head.label()
		f.Faults = slices.DeleteFunc(f.Faults, func(fault Fault) bool { return fault.Statement == text })
	}
}

// lacksOpeningBrace reports whether a spare "}" stands right under a head, after the lines that are indented further.
func (n *nester) lacksOpeningBrace(head *statement) bool {
	if n.surplus >= 0 || len(n.clauses) == 0 || !n.clauses[0].tokens[0].startsLine {
		return false
	}
	end := slices.IndexFunc(n.clauses, func(s *statement) bool { return s.indent() <= head.indent() })
	return end >= 0 && n.clauses[end].kind == closeClause && n.clauses[end].indent() == head.indent()
}

// block reads the statements after a "{", and the "}".
func (n *nester) block(head *statement) []*statement {
	statements := []*statement{}
	for len(n.clauses) > 0 && !n.lacksClosingBrace(head) {
		next := n.clauses[0]
		isSpare := n.surplus < 0 && next.indent() > head.indent()
		if next.kind == closeClause && !isSpare {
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
func (n *nester) lacksClosingBrace(head *statement) bool {
	next := n.clauses[0]
	closesHead := next.kind == closeClause && next.indent() == head.indent()
	if n.surplus <= 0 || next.kind == caseStatement || closesHead {
		return false
	}
	outdents := next.tokens[0].startsLine && next.indent() <= head.indent()
	return next.kind == elseClause || outdents
}
