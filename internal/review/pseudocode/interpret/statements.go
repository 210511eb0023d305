package interpret

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

// exit says where a statement sends the run.
type exit uint8

const (
	goOn exit = iota
	exitRound
	exitLoop // or switch
	exitFunction
)

type statement func(*machine) exit

// block is some statements in one scope.
type block struct {
	statements []statement
	parts      []footprint // one for each statement
	footprint
}

func (b *block) run(m *machine) exit {
	for _, s := range b.statements {
		if m.isStopped {
			return exitFunction
		}
		if e := s(m); e != goOn {
			return e
		}
	}
	return goOn
}

func (c *compiler) block(statements []*pseudocode.Statement) *block {
	defer c.openScope()()
	return c.sequence(statements)
}

// sequence compiles statements within the scope at hand.
func (c *compiler) sequence(statements []*pseudocode.Statement) *block {
	b, start := &block{}, c.footprint
	for i := 0; i < len(statements); i++ {
		var compiled statement
		before := c.footprint
		// The parser takes the "while (…);" of a do for a loop of its own.
		if s := statements[i]; s.Keyword() == "do" && i+1 < len(statements) && statements[i+1].Keyword() == "while" {
			i++
			compiled = c.doLoop(s, statements[i])
		} else {
			compiled = c.statement(s)
		}
		if compiled != nil {
			b.statements, b.parts = append(b.statements, compiled), append(b.parts, c.since(before))
		}
	}
	b.footprint = c.since(start)
	return b
}

// statement returns nil for one that does nothing.
func (c *compiler) statement(s *pseudocode.Statement) statement {
	isRepairedCheck := s.Guessed && pseudocode.IsCheck(s.Keyword())
	isRepairedLoop := s.Guessed && s.Kind == pseudocode.LoopStatement
	if s.Kind == pseudocode.UnreadStatement || isRepairedCheck || isRepairedLoop || isMeaningless(s) {
		return c.unread(s)
	}
	defer func(outer value) { c.guess = outer }(c.guess)
	c.guess = null
	if s.Guessed {
		c.guess = c.syntaxDoubt(s)
	}
	switch s.Kind {
	case pseudocode.PlainStatement:
		return c.plain(s)
	case pseudocode.ReturnStatement:
		return c.returnStatement(s)
	case pseudocode.IfStatement:
		return c.ifStatement(s)
	case pseudocode.LoopStatement:
		return c.loop(s)
	case pseudocode.SwitchStatement:
		return c.switchStatement(s)
	case pseudocode.BlockStatement:
		return c.block(s.Body).run
	}
	return nil
}

// isMeaningless reports whether a statement parses only by chance, as two words of prose or a bare comparison do.
func isMeaningless(s *pseudocode.Statement) bool {
	if s.Kind != pseudocode.PlainStatement || s.Keyword() == "typedef" {
		return false
	}
	isOfNoType := func(v pseudocode.Variable) bool {
		isBare := v.Value == nil && v.Declared != nil && v.Declared.Kind == pseudocode.Name && v.Declared.Types == nil
		return isBare && !strings.HasSuffix(v.Declared.Text, "_t") && !slices.Contains(plainTypes, v.Declared.Text)
	}
	hasNoEffect := func(e *pseudocode.Expr) bool { return e.Kind != pseudocode.Call && !isAssignment(e) }
	return slices.ContainsFunc(s.Variables, isOfNoType) || slices.ContainsFunc(s.Exprs, hasNoEffect)
}

var plainTypes = strings.Fields("int long unsigned float double bool auto String Type")

// unread leaves the operation undecided, since the statement may have been meant to refuse it, or to assign any of the
// variables that it names.
func (c *compiler) unread(s *pseudocode.Statement) statement {
	defer c.openScope()()
	reason := c.syntaxDoubt(s)
	if pseudocode.IsCheck(s.Keyword()) {
		return discard(c.check(s.Keyword(), s.String(), s.Pos, nil, reason))
	}
	before := c.footprint
	for _, name := range s.Names() {
		if slots := c.scope[name]; len(slots) > 0 {
			c.writes = append(c.writes, write{slot: slots[len(slots)-1]})
		}
	}
	named, body, otherwise := c.since(before).writes, c.block(s.Body), c.block(s.Otherwise)
	return func(m *machine) exit {
		m.leaveUndecided(m.program.doubts[reason.number])
		m.forget(named, reason)
		m.runUncertain(body, reason)
		m.runUncertain(otherwise, reason)
		return goOn
	}
}

func discard(e expr) statement {
	return func(m *machine) exit {
		e(m)
		return goOn
	}
}

func (c *compiler) plain(s *pseudocode.Statement) statement {
	switch s.Keyword() {
	case "break":
		return func(*machine) exit { return exitLoop }
	case "continue":
		return func(*machine) exit { return exitRound }
	case "typedef", "struct", "enum":
		return nil
	}
	return c.simple(s.Variables, s.Exprs)
}

// simple compiles declarations, and expressions whose values are not used.
func (c *compiler) simple(variables []pseudocode.Variable, exprs []*pseudocode.Expr) statement {
	var steps []statement
	for _, v := range variables {
		steps = append(steps, c.declaration(v))
	}
	for _, e := range exprs {
		steps = append(steps, c.effect(e))
	}
	if len(steps) == 1 {
		return steps[0]
	}
	return (&block{statements: steps}).run
}

// effect compiles an expression whose value is not used. A function without code is then called only for its checks,
// which nobody can tell.
func (c *compiler) effect(e *pseudocode.Expr) statement {
	compiled := c.topExpr(e)
	name := e.Callee()
	if name == "" || pseudocode.IsCheck(name) || builtins[name] != nil || c.hasCode(name) {
		return discard(compiled)
	}
	reason := c.doubt(e.Operands[0], "is called, but has no code")
	return func(m *machine) exit {
		compiled(m)
		m.leaveUndecided(m.program.doubts[reason.number])
		return goOn
	}
}

func (c *compiler) declaration(v pseudocode.Variable) statement {
	first := constant(data)
	switch {
	case v.Value != nil:
		first = c.owned(v.Value, c.topExpr(v.Value))
	case len(v.Sizes) > 0:
		sizes := c.exprs(v.Sizes)
		first = func(m *machine) value { return m.newArray(sizes, maxListLength) }
	case v.Declared != nil && v.Declared.Text == "shape_t":
		first = func(m *machine) value { return m.listOf(nil, integer) }
	}
	slot := c.declare(v.Name)
	return func(m *machine) exit {
		m.frame[slot] = first(m)
		return goOn
	}
}

// owned copies the list that an expression may give, unless the expression has just made it.
func (c *compiler) owned(e *pseudocode.Expr, compiled expr) expr {
	if e.Kind == pseudocode.Literal || (e.Kind == pseudocode.Binary && !isAssignment(e)) {
		return compiled
	}
	return func(m *machine) value { return m.copyOf(compiled(m)) }
}

// newArray returns zeros, in a list of lists if there are several sizes. It is unknown if it needs more than room.
func (m *machine) newArray(sizes []expr, room int64) value {
	if len(sizes) == 0 {
		return integer(0)
	}
	size := m.scalar(sizes[0](m))
	if size.kind != integerKind || size.number < 0 || size.number > room {
		return size.unknown()
	}
	list, members := m.newList(int(size.number))
	for i := range members {
		members[i] = m.newArray(sizes[1:], room/size.number)
	}
	return list
}

func (c *compiler) returnStatement(s *pseudocode.Statement) statement {
	result := constant(data)
	if len(s.Exprs) > 0 {
		result = c.topExpr(s.Exprs[0])
		c.function.hasReturn = true
	}
	return func(m *machine) exit {
		m.returned = result(m)
		return exitFunction
	}
}

func (c *compiler) ifStatement(s *pseudocode.Statement) statement {
	test := c.topCondition(s.Exprs[0])
	c.guards = append(slices.Clip(c.guards), test)
	then, otherwise := c.block(s.Body), c.block(s.Otherwise)
	c.guards = c.guards[:len(c.guards)-1]
	return func(m *machine) exit {
		if m.aim != nil {
			if branch := m.aim.branchToCheck(then, otherwise); branch != nil {
				return m.aim.force(m, test, branch, branch == then)
			}
		}
		holds := test.holds(m)
		switch {
		case holds.isTrue():
			return then.run(m)
		case holds.isFalse():
			return otherwise.run(m)
		}
		m.runUncertain(then, holds)
		m.runUncertain(otherwise, holds)
		return goOn
	}
}

// switchCase is a label, and the statements up to the next.
type switchCase struct {
	label expr // nil for default
	body  *block
}

func (c *compiler) switchStatement(s *pseudocode.Statement) statement {
	defer c.openScope()()
	chosen, incomparable := c.topExpr(s.Exprs[0]), c.doubt(s.Exprs[0], "cannot be compared with a case")
	isLabel := func(s *pseudocode.Statement) bool { return s.Kind == pseudocode.CaseStatement }
	var cases []switchCase
	for i, label := range s.Body {
		if !isLabel(label) {
			continue
		}
		body := s.Body[i+1:]
		if end := slices.IndexFunc(body, isLabel); end >= 0 {
			body = body[:end]
		}
		next := switchCase{body: c.sequence(body)}
		if len(label.Exprs) > 0 {
			next.label = c.expr(label.Exprs[0])
		}
		cases = append(cases, next)
	}
	return func(m *machine) exit { return m.runSwitch(chosen(m), cases, incomparable) }
}

func (m *machine) runSwitch(chosen value, cases []switchCase, incomparable value) exit {
	first := slices.IndexFunc(cases, func(c switchCase) bool { return c.label == nil })
	for i, c := range cases {
		if c.label == nil {
			continue
		}
		matches := m.compare(comparison{equal: true}, chosen, c.label(m), incomparable)
		if !matches.isKnown() {
			outer := m.enterLoop()
			for _, c := range cases {
				m.runUncertain(c.body, matches)
			}
			m.leaveLoop(outer)
			return goOn
		}
		if matches.isTrue() {
			first = i
			break
		}
	}
	for i := first; i >= 0 && i < len(cases); i++ {
		switch e := cases[i].body.run(m); e {
		case goOn:
		case exitLoop:
			return goOn
		default:
			return e
		}
	}
	return goOn
}
