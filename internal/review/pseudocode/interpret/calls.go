package interpret

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

// function is a function of the pseudocode, or the code of an operator.
type function struct {
	head   *pseudocode.Statement   // nil for an operator
	source []*pseudocode.Statement // all its text
	body   *block

	// Its frame starts with the types in angle brackets, and then has the parameters.
	slots        int
	prologue     []func(*machine) // prepares the parameters
	takesAddress bool             // true if a parameter is a pointer, through which it reads or writes a tensor
	hasReturn    bool
	misreading   value // a doubt if its head or its braces had to be guessed, or else null

	targetNames    []string
	globalValues   []*pseudocode.Expr
	callers        []*function
	leadsToErrorIf bool
}

// functions holds the overloads of each name.
type functions map[string][]*function

func (p *Program) declareFunctions(f *pseudocode.File, into functions) {
	for i, s := range f.Statements {
		if s.Kind != pseudocode.FunctionStatement {
			continue
		}
		source := f.Statements[i : i+1]
		declared := &function{head: s, source: source, misreading: p.misreading(source)}
		declared.takesAddress = slices.ContainsFunc(s.Variables, isPointer)
		into[s.Function.Name] = append(into[s.Function.Name], declared)
		p.functions = append(p.functions, declared)
	}
}

func isPointer(v pseudocode.Variable) bool { return v.Declared != nil && v.Declared.Text == "*" }

func (p *Program) compileFunction(f *function, own functions, operatorName string) {
	c := p.newCompiler(f, own, operatorName)
	generics, parameters := f.head.Function.Generics, f.head.Variables
	for _, v := range slices.Concat(generics, parameters) {
		c.declare(v.Name)
	}
	for i, v := range parameters {
		c.prepareParameter(v, len(generics)+i)
	}
	f.body = c.block(f.head.Body)
	for i := range parameters {
		if slot := len(generics) + i; f.body.writesTo(slot) {
			f.prologue = append(f.prologue, func(m *machine) { m.frame[slot] = m.copyOf(m.frame[slot]) })
		}
	}
}

// prepareParameter adds to the prologue what a parameter's type asks for.
func (c *compiler) prepareParameter(v pseudocode.Variable, slot int) {
	if v.Declared == nil {
		return
	}
	f, declared := c.function, v.Declared
	if declared.Text == "shape_t" && !v.IsList {
		// WHILE_LOOP passes the list of a graph's shapes, of which there must be one.
		f.prologue = append(f.prologue, func(m *machine) {
			if list := m.frame[slot]; list.kind == listKind && len(m.lists[list.number]) == 1 {
				if only := m.lists[list.number][0]; only.kind == listKind {
					m.frame[slot] = only
				}
			}
		})
	}
	if isPointer(v) {
		declared = declared.Operands[0]
	}
	typeSlot, isGeneric := c.slotOf(declared)
	if _, isType := c.types.named(declared.Text); !isGeneric && (isType || declared.Kind != pseudocode.Name) {
		return
	}
	if !isGeneric { // "in_t" in a head without angle brackets
		typeSlot = c.declare(declared.Text)
	}
	f.prologue = append(f.prologue, func(m *machine) {
		if m.frame[typeSlot] == data {
			m.frame[typeSlot] = m.typeOf(m.frame[slot])
		}
	})
}

func (c *compiler) overloads(name string) []*function {
	if own := c.own[name]; own != nil {
		return own
	}
	return c.library[name]
}

func (f *function) hasCode() bool { return f.head.Body != nil }

func (c *compiler) hasCode(name string) bool {
	return slices.ContainsFunc(c.overloads(name), (*function).hasCode)
}

func (f *function) takes(types, arguments int) bool {
	parameters := f.head.Variables
	isVariadic := len(parameters) > 0 && parameters[len(parameters)-1].IsList
	leavesOutOnlyOptional := arguments >= len(parameters) || parameters[arguments].Optional
	fitsArguments := isVariadic || (arguments <= len(parameters) && leavesOutOnlyOptional)
	return fitsArguments && (types <= len(f.head.Function.Generics) || f.head.Function.Generics == nil)
}

// isForBlocks reports whether a function is the specialization of a template for block-scaled types.
func (f *function) isForBlocks() bool {
	generics := f.head.Function.Generics
	return len(generics) == 1 && generics[0].Name == string(anyBlockScaled)
}

func (c *compiler) call(e *pseudocode.Expr) expr {
	callee, arguments := e.Operands[0], e.Operands[1:]
	switch {
	case pseudocode.IsCheck(e.Callee()) && len(arguments) == 1:
		return c.check(callee.Text, e.String(), e.Pos, arguments[0], null)
	case pseudocode.IsCheck(e.Callee()):
		return c.check(callee.Text, e.String(), e.Pos, nil, c.doubt(e, "needs one argument"))
	case callee.Kind == pseudocode.Name:
		return c.callFunction(e, callee, arguments)
	case callee.Text == ".append" && len(arguments) == 1:
		return c.appendTo(callee.Operands[0], arguments[0])
	case callee.Kind == pseudocode.Member && callee.Operands[0].Text == "std::numeric_limits":
		if limit := builtins["numeric_limits"+callee.Text]; limit != nil {
			return c.callBuiltin(e, limit, c.exprs(callee.Operands[0].Types), nil)
		}
	}
	return c.inDoubt(c.doubt(callee, "is no function that can be run"), c.exprs(arguments))
}

// inDoubt evaluates a call's arguments for their checks, and gives the doubt.
func (c *compiler) inDoubt(doubt value, arguments []expr) expr {
	return func(m *machine) value {
		for _, argument := range arguments {
			argument(m)
		}
		return doubt
	}
}

// callFunction prefers the library's code to what is built in.
func (c *compiler) callFunction(e, callee *pseudocode.Expr, arguments []*pseudocode.Expr) expr {
	site := &callSite{expr: e, types: c.exprs(callee.Types), builtin: builtins[callee.Text], misfit: null}
	isPrototype := func(f *function) bool { return !f.hasCode() }
	overloads := slices.DeleteFunc(slices.Clone(c.overloads(callee.Text)), isPrototype)
	switch {
	case len(overloads) > 0:
	case site.builtin != nil:
		return c.callBuiltin(e, site.builtin, site.types, c.exprs(arguments))
	case c.overloads(callee.Text) != nil:
		return c.inDoubt(c.doubt(callee, "is described only in words"), c.exprs(arguments))
	default:
		return c.inDoubt(c.doubt(callee, "is not defined in the pseudocode"), c.exprs(arguments))
	}
	site.noResult = c.doubt(e, "returns nothing")
	site.function, site.forBlocks = chooseOverload(overloads, len(callee.Types), len(arguments))
	if !site.function.takes(len(callee.Types), len(arguments)) {
		site.misfit = c.doubt(e, "does not fit the function's parameters")
	}
	site.arguments = c.arguments(site, arguments)
	c.calls = append(c.calls, site.function)
	if site.forBlocks != nil {
		c.calls = append(c.calls, site.forBlocks)
	}
	if len(site.types) == 1 && len(arguments) == 0 {
		return site.callWithCache
	}
	return site.call
}

// chooseOverload returns the function that fits a call best, and its specialization for block-scaled types or nil.
func chooseOverload(overloads []*function, types, arguments int) (best, forBlocks *function) {
	bestScore := -1
	for _, f := range overloads {
		score := 0
		if f.takes(types, arguments) {
			score += 2
		}
		if len(f.head.Function.Generics) == types {
			score++
		}
		switch {
		case f.isForBlocks() && len(overloads) > 1 && types == 1 && arguments == 0 && forBlocks == nil:
			forBlocks = f
		case score > bestScore:
			best, bestScore = f, score
		}
	}
	return best, forBlocks
}

// arguments returns an expression for each of the function's parameters.
func (c *compiler) arguments(site *callSite, given []*pseudocode.Expr) []expr {
	parameters := site.function.head.Variables
	compiled := make([]expr, len(parameters))
	for i, argument := range given {
		place := i
		if argument.Kind == pseudocode.Named {
			place = slices.IndexFunc(parameters, func(v pseudocode.Variable) bool { return v.Name == argument.Text })
		}
		if place == len(parameters)-1 && place >= 0 && parameters[place].IsList && len(given) > len(parameters) {
			compiled[place] = c.list(given[i:]) // flatten(shape_t shapes[]) takes the members one by one
			break
		}
		if place >= 0 && place < len(parameters) {
			compiled[place] = c.expr(argument)
		}
	}
	for i, v := range parameters {
		switch {
		case compiled[i] != nil:
		case v.Value != nil && (v.Value.Kind == pseudocode.Name || v.Value.Kind == pseudocode.Literal):
			compiled[i] = c.global(v.Value, &parameters[i])
		default:
			compiled[i] = constant(site.noResult)
		}
	}
	return compiled
}

// callSite is a call of a function that has code.
type callSite struct {
	expr                *pseudocode.Expr
	function, forBlocks *function
	builtin             builtin // gives the result of a function that says it only in a comment; may be nil
	types, arguments    []expr
	misfit              value // a doubt if the counts of types or arguments are wrong, or else null
	noResult            value
}

// activation is a call that has not yet returned.
type activation struct {
	function *function
	forks    int
}

type cacheKey struct {
	function   *function
	typeNumber int64
}

// callWithCache calls a function of one type, such as is_floating_point<in_t>(), only once for each type.
func (site *callSite) callWithCache(m *machine) value {
	t := site.types[0](m)
	if t.kind != typeKind || !site.function.isPlain() || site.misfit != null {
		return site.call(m)
	}
	key := cacheKey{site.function, t.number}
	result, ok := m.cache[key]
	if !ok {
		result = site.call(m)
		if result.isKnown() && result.kind != listKind && !m.isStopped {
			m.cache[key] = result
		}
	}
	return result
}

// isPlain reports whether a call has no effect but its result.
func (f *function) isPlain() bool { return !f.leadsToErrorIf && len(f.body.checks) == 0 }

var endlessRecursion = fmt.Sprintf("does not end within %d nested calls, or %d steps", maxCallDepth, maxSteps)

func (site *callSite) call(m *machine) value {
	f := site.function
	if site.forBlocks != nil {
		if t := site.types[0](m); t.kind == typeKind && m.program.types.all[t.number].isBlockScaled() {
			f = site.forBlocks
		}
	}
	stackSize, generics := len(m.stack), len(f.head.Function.Generics)
	frame := m.newFrame(f.slots)
	for i, t := range site.types[:min(len(site.types), generics)] {
		frame[i] = t(m)
	}
	if f == site.function {
		for i, argument := range site.arguments {
			frame[generics+i] = argument(m)
		}
	}
	result := data
	switch m.steps += f.body.steps(); {
	case m.steps > maxSteps || len(m.calls) > maxCallDepth:
		m.giveUp(Doubt{Pos: site.expr.Pos, subject: site.expr, reason: endlessRecursion})
	case m.recursesOnUnknown(f):
	default:
		result = site.enter(m, f, frame)
	}
	m.stack = m.stack[:stackSize]
	return result
}

// recursesOnUnknown reports whether a function calls itself behind a branch on data, where it may well end.
func (m *machine) recursesOnUnknown(f *function) bool {
	return m.forks > 0 && slices.ContainsFunc(m.calls, func(a activation) bool {
		return a.function == f && a.forks < m.forks
	})
}

func (site *callSite) enter(m *machine, f *function, frame []value) value {
	outerFrame, outer := m.frame, m.control
	m.frame, m.mayHaveLeft, m.mayHaveReturned = frame, false, false
	m.isAddressing = m.isAddressing || f.takesAddress
	doubt := site.misfit
	if f.misreading != null {
		doubt = f.misreading
		if f.leadsToErrorIf {
			m.leaveUndecided(m.program.doubts[doubt.number])
		}
	}
	if doubt != null {
		m.fork(doubt)
	}
	m.calls = append(m.calls, activation{f, m.forks})
	for _, prepare := range f.prologue {
		prepare(m)
	}
	hasReturned := f.body.run(m) == exitFunction
	result := m.returned
	switch {
	case doubt != null:
		result = doubt
	case m.isStopped:
		result = data
	case m.mayHaveReturned:
		result = m.reason
	case !f.hasReturn && site.builtin != nil:
		generics := len(f.head.Function.Generics)
		result = site.builtin(builtinCall{m, frame[:generics], frame[generics:][:len(f.head.Variables)], site.noResult})
	case !hasReturned:
		result = site.noResult
	}
	m.frame, m.control, m.calls = outerFrame, outer, m.calls[:len(m.calls)-1]
	return result
}
