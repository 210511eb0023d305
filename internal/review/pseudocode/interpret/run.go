package interpret

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Limits on runs. A step is a round of a loop or a call, and long code counts for several.
const (
	maxSteps      = 400_000
	maxCallDepth  = 200
	maxTotalSteps = 40_000_000 // of all the runs of one Runner
	// A counted loop with more rounds than its limit is entered only in its first and its last.
	maxRounds  = 4096
	fewRounds  = 2       // the limit of a loop over data, unless a constant's numbers are read
	hurryAfter = 100_000 // steps, after which fewRounds is every counted loop's limit
)

// Runner runs one operator's code for one target. It is not safe for concurrent use.
type Runner struct{ machine }

// machine is the state of a run. Its memory serves one run after another.
type machine struct {
	program  *Program
	operator *Operator
	target   []value // for each of the program's targetNames
	sizeBits int64   // of tensor_size_t; 0 if unknown
	cache    map[cacheKey]value

	args      []rules.Value
	symbols   []value          // for each of the operator's symbolic types
	signature *rules.Signature // from which the symbols come, or nil

	stack, frame []value
	cells        []value // of the lists
	lists        [][]value
	arguments    []*rules.Value
	returned     value
	calls        []activation
	control

	steps, totalSteps int
	dataRounds        int
	hasSkipped        *loop // one whose rounds were not all run, or nil
	hasReadConstant   bool  // true once a tensor of several known numbers has been read
	isStopped         bool
	result            Result
	aim               *Aim // nil in a run for a verdict

	obstacles float64 // the sum of the distances of the checks that fire from not firing
	excused   *Check  // does not count towards that; nil unless the sum is asked for
}

// control says whether the statement at hand is certain to be reached.
type control struct {
	forks           int   // how many unknown decisions it depends on
	reason          value // the first of those
	mayHaveLeft     bool  // true if uncertain code has left the innermost loop's round, or the function
	mayHaveReturned bool
	isAddressing    bool // true within a function that takes a tensor's address
}

// On returns a runner for a target. With none, whatever the code asks of the target is unknown.
func (op *Operator) On(target *spec.Target) *Runner {
	p := op.program
	r := &Runner{machine{
		program: p, operator: op, target: make([]value, len(p.targetNames)), cache: map[cacheKey]value{},
		symbols: make([]value, len(op.Rules.Spec.Symbols)),
	}}
	if target == nil {
		return r
	}
	for i, name := range p.targetNames {
		r.target[i] = boolean(slices.Contains(target.Profiles, name) || slices.Contains(target.Extensions, name))
		if p.Rules.Spec.Profile(name) == nil && p.Rules.Spec.Extension(name) == nil {
			r.target[i] = maximumOf(p.Rules.Spec, target, name)
		}
	}
	if log2 := maximumOf(p.Rules.Spec, target, "MAX_LOG2_SIZE"); log2.isKnown() {
		r.sizeBits = log2.number + 1
	}
	return r
}

func maximumOf(s *spec.Spec, target *spec.Target, name string) value {
	if level := s.Level(cmp.Or(target.Level, "none")); level != nil && level.Maximum(name) != nil {
		return integer(level.Maximum(name).Value)
	}
	return data
}

// Run judges an operation, which must have a value for each of the operator's arguments.
func (r *Runner) Run(o rules.Operation) Result {
	r.take(o)
	r.run(fewRounds)
	missesNumbers := func() bool { return r.result.Verdict == Accepted && r.hasSkipped != nil && r.hasReadConstant }
	if missesNumbers() {
		r.run(maxRounds)
	}
	if missesNumbers() {
		head := r.hasSkipped.head
		r.leaveUndecided(Doubt{Cause: TooLarge, Pos: head.Pos, subject: head, reason: "has too many rounds to try"})
	}
	return r.result
}

// RunTuple judges all operations at once that have a tuple's types and a setting's flags and enum values, as
// [rules.Operator.Settings] gives them. So Refused means that every one of them is refused.
func (r *Runner) RunTuple(tuple *spec.Tuple, setting []rules.Value) Result {
	r.args, r.signature = setting, nil
	r.setSymbols(tuple)
	r.run(fewRounds)
	return r.result
}

// take finds the values of the symbolic types too. Those that no argument has come from the signature's first tuple.
func (m *machine) take(o rules.Operation) {
	m.args = o.Args
	var buffer [16]spec.Type
	given := appendTypes(buffer[:0], o)
	if m.signature != nil && slices.Equal(given, m.signature.Types) {
		return
	}
	if m.signature = signatureWith(o.Operator, given); m.signature != nil {
		m.setSymbols(m.signature.Tuples[0])
		return
	}
	clear(m.symbols)
	for i, slot := range slices.Backward(o.Operator.Spec.Slots) {
		m.symbols[slot.Symbol] = m.program.types.symbol(given[i])
	}
}

// SignatureOf returns the first signature that has all the types which an operation gives, or nil.
func SignatureOf(o rules.Operation) *rules.Signature {
	return signatureWith(o.Operator, appendTypes(nil, o))
}

func signatureWith(op *rules.Operator, given []spec.Type) *rules.Signature {
	for _, signature := range op.Signatures {
		if slices.EqualFunc(given, signature.Types, func(t, wanted spec.Type) bool { return t == wanted || t == "" }) {
			return signature
		}
	}
	return nil
}

func appendTypes(types []spec.Type, o rules.Operation) []spec.Type {
	for _, slot := range o.Operator.Spec.Slots {
		types = append(types, typeAt(slot, &o.Args[slices.Index(o.Operator.Spec.Arguments, slot.Argument)]))
	}
	return types
}

func (m *machine) setSymbols(tuple *spec.Tuple) {
	for i, t := range tuple.Types {
		m.symbols[i] = m.program.types.symbol(t)
	}
}

// typeAt returns the type that an argument's value gives a slot, or "" if it gives none.
func typeAt(slot spec.Slot, v *rules.Value) spec.Type {
	switch enum := slot.Argument.Enum; {
	case slot.Scale:
		return cmp.Or(v.Member(1).Type, spec.NoType)
	case v.Form == rules.FormList:
		return v.Member(0).Type
	case enum != nil && !v.HasType():
		if named := rules.EnumValue(enum, v.Element(0)); named != nil {
			return named.Type()
		}
	}
	return v.Type
}

var tooMuchInAll = fmt.Sprintf("takes more than the limit of %d steps for all the operations tried", maxTotalSteps)

func (m *machine) run(dataRounds int) {
	m.stack, m.cells, m.lists, m.arguments = m.stack[:0], m.cells[:0], m.lists[:0], m.arguments[:0]
	m.control, m.result = control{}, Result{}
	main := m.operator.main
	m.totalSteps += m.steps + main.body.steps()
	m.steps, m.dataRounds, m.hasSkipped, m.hasReadConstant, m.isStopped = 0, dataRounds, nil, false, false
	if m.totalSteps > maxTotalSteps {
		m.giveUp(Doubt{Pos: m.operator.Start, subject: m.operator.Rules.Spec, reason: tooMuchInAll})
		return
	}
	m.frame = m.newFrame(main.slots)
	for _, b := range m.operator.bindings {
		m.frame[b.slot] = b.value(m)
	}
	if m.aim != nil {
		m.aim.prefix.run(m)
		return
	}
	if !main.misreading.isKnown() {
		m.leaveUndecided(m.program.doubts[main.misreading.number])
	}
	main.body.run(m)
	for _, r := range m.operator.results {
		if m.result.Verdict == Accepted {
			m.judgeResult(r)
		}
	}
}

// newFrame returns slots on the stack. A stack that is full is replaced, and the frames on it stay where they are.
func (m *machine) newFrame(slots int) []value {
	start := len(m.stack)
	if start+slots > cap(m.stack) {
		m.stack = make([]value, start, 2*cap(m.stack)+slots)
	}
	m.stack = m.stack[:start+slots]
	frame := m.stack[start:]
	clear(frame)
	return frame
}

// judge takes the value of a check's condition.
func (m *machine) judge(check *Check, holds value) {
	if check.IsRequire {
		m.judgeRequire(check, holds)
		return
	}
	switch {
	case holds.isFalse():
	case holds.isTrue() && m.forks == 0:
		m.refuse(check)
	case holds.isTrue():
		m.leaveCheckUndecided(check, m.reason)
	default:
		m.leaveCheckUndecided(check, holds)
	}
}

// judgeRequire passes over what the data decides, which no check of an operation can. It passes over the REQUIREs on
// positions within a tensor too, since most positions are never tried.
func (m *machine) judgeRequire(check *Check, holds value) {
	switch {
	case m.forks > 0 || m.isAddressing:
	case holds.isFalse():
		m.refuse(check)
	case holds.kind == doubtKind && check.hasDoubt(holds):
		m.leaveCheckUndecided(check, holds)
	}
}

// hasDoubt reports whether a doubt comes from the check's own text.
func (c *Check) hasDoubt(doubt value) bool {
	return c.firstDoubt <= doubt.number && doubt.number < c.endOfDoubts
}

func (m *machine) refuse(check *Check) {
	if m.excused != nil && check != m.excused {
		m.obstacles += check.distanceFromPassing(m)
	}
	m.result.Verdict = Refused
	if !slices.Contains(m.result.Fired, check) {
		m.result.Fired = append(m.result.Fired, check)
	}
}

func (m *machine) leaveCheckUndecided(check *Check, reason value) {
	doubt := Doubt{Cause: Data, Pos: check.Pos, subject: check, reason: "depends on a tensor's data"}
	if reason.kind == doubtKind {
		doubt = m.program.doubts[reason.number]
	}
	doubt.Check = check
	m.leaveUndecided(doubt)
}

func (m *machine) leaveUndecided(doubt Doubt) {
	if m.result.Verdict == Accepted {
		m.result.Verdict, m.result.Doubt = Undecided, doubt
	}
}

// giveUp ends a run that has passed a limit.
func (m *machine) giveUp(doubt Doubt) {
	if m.isStopped {
		return
	}
	doubt.Cause = Endless
	m.leaveUndecided(doubt)
	m.result.Doubt, m.isStopped = doubt, true
}

// fork starts code that may or may not be reached.
func (m *machine) fork(reason value) {
	if m.forks == 0 {
		m.reason = reason.unknown()
	}
	m.forks++
}

// evaluateUncertain evaluates an expression that may or may not be reached.
func (m *machine) evaluateUncertain(e expr, reason value) value {
	m.fork(reason)
	v := e(m)
	m.forks--
	return v
}

// runUncertain runs a block that may or may not be reached. If the block returns or leaves a loop, all that follows it
// stays uncertain.
func (m *machine) runUncertain(b *block, reason value) {
	m.fork(reason)
	exit := b.run(m)
	m.forget(b.writes, reason)
	if exit == goOn {
		m.forks--
		return
	}
	m.mayHaveLeft = true
	m.mayHaveReturned = m.mayHaveReturned || exit == exitFunction
}

// forget makes unknown all that some assignments may have changed.
func (m *machine) forget(writes []write, reason value) {
	for _, w := range writes {
		if w.isOfElement {
			m.forgetMembers(m.frame[w.slot], reason.unknown())
		} else {
			m.frame[w.slot] = reason.unknown()
		}
	}
}

func (m *machine) forgetMembers(list, unknown value) {
	if list.kind != listKind {
		return
	}
	for i, member := range m.lists[list.number] {
		if member.kind == listKind {
			m.forgetMembers(member, unknown)
		} else {
			m.lists[list.number][i] = unknown
		}
	}
}
