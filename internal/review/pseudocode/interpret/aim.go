package interpret

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Undecidable is the least distance of an operation for which a part of a check is not known.
const Undecidable = 1e13

// Aim is a state of one check that a search should bring about. It is not safe for concurrent use.
type Aim struct {
	check *Check
	// leaf is nil if the check is only to fire. Otherwise that part of its condition, or of an if around it, is to
	// decide alone whether the check fires, with its left side greater than its right by the offset. A leaf that
	// compares no numbers is to be true for the offset 0, and else false.
	leaf   *condition
	offset int64

	*route
	ofGuards float64 // the distance of the ifs that the run has been forced through
	least    float64
	// isPreempted is true once another ERROR_IF has fired before the check.
	isPreempted bool
}

// route is the code that leads from the start of an operator to a check.
type route struct {
	prefix    *block // the operator's statements up to the last that leads to the check
	functions map[*function]bool
	blocks    map[*block]bool // whether each leads to the check, as far as that has been asked
}

// Aims returns first the aim that a check fires, and then those at the bounds of each comparison in it and around it.
func (op *Operator) Aims(check *Check) []*Aim {
	r := &route{functions: withCallers(check.owner), blocks: map[*block]bool{}}
	aims := []*Aim{{check: check, route: r}}
	count := len(op.main.body.parts)
	for count > 0 && !aims[0].isReachedFrom(op.main.body.parts[count-1]) {
		count--
	}
	r.prefix = &block{statements: op.main.body.statements[:count]}
	for _, root := range append([]*condition{check.condition}, check.guards...) {
		for _, leaf := range root.leaves() {
			offsets := []int64{0, 1}
			if leaf.compared != nil {
				offsets = append(offsets, -1)
			}
			for _, offset := range offsets {
				aims = append(aims, &Aim{check: check, route: r, leaf: leaf, offset: offset})
			}
		}
	}
	return aims
}

func (c *condition) leaves() []*condition {
	if c.operands == nil {
		return []*condition{c}
	}
	var leaves []*condition
	for _, operand := range c.operands {
		leaves = append(leaves, operand.leaves()...)
	}
	return leaves
}

// Distance says how far an operation's numbers are from meeting an aim: 0 if they do, and infinite if the run does not
// come to the check. The run is forced through the ifs around the check, so only [Runner.Run] gives a verdict.
func (r *Runner) Distance(aim *Aim, o rules.Operation) float64 {
	aim.ofGuards, aim.least, aim.isPreempted = 0, math.Inf(1), false
	r.take(o)
	r.aim = aim
	r.run(fewRounds)
	r.aim = nil
	return aim.least
}

// StrictDistance is [Runner.Distance], but puts an operation far away if an earlier ERROR_IF refuses it.
func (r *Runner) StrictDistance(aim *Aim, o rules.Operation) float64 {
	distance := r.Distance(aim, o)
	if aim.isPreempted {
		return Undecidable + distance
	}
	return distance
}

// Obstacles says how far an operation is from being refused by no check but the aim's own, and whether that fires.
func (r *Runner) Obstacles(aim *Aim, o rules.Operation) (distance float64, fires bool) {
	r.take(o)
	r.excused, r.obstacles = aim.check, 0
	r.run(fewRounds)
	r.excused = nil
	return r.obstacles, slices.Contains(r.result.Fired, aim.check)
}

// distanceFromPassing measures a check that has just fired. The checks in its condition have been counted already.
func (c *Check) distanceFromPassing(m *machine) float64 {
	if c.IsResult {
		return 1
	}
	m.fork(data)
	defer func() { m.forks-- }()
	const ofUnknownPart = 1e6 // keeps the sum below Undecidable
	return min(c.condition.distance(m, c.IsRequire), ofUnknownPart)
}

func (a *Aim) isReachedFrom(code footprint) bool {
	return slices.Contains(code.checks, a.check) ||
		slices.ContainsFunc(code.calls, func(f *function) bool { return a.functions[f] })
}

// branchToCheck returns the one branch of an if that leads to the check, or nil if none does or both do.
func (a *Aim) branchToCheck(then, otherwise *block) *block {
	leads := func(b *block) bool {
		if len(b.checks)+len(b.calls) == 0 {
			return false
		}
		if _, ok := a.blocks[b]; !ok {
			a.blocks[b] = a.isReachedFrom(b.footprint)
		}
		return a.blocks[b]
	}
	switch byThen, byElse := leads(then), leads(otherwise); {
	case byThen == byElse:
		return nil
	case byThen:
		return then
	}
	return otherwise
}

// force runs a branch whatever its test says, and charges for that.
func (a *Aim) force(m *machine, test *condition, branch *block, wanted bool) exit {
	outer := a.ofGuards
	a.ofGuards += a.distanceOf(m, test, wanted)
	e := branch.run(m)
	a.ofGuards = outer
	return e
}

func (a *Aim) measure(m *machine) {
	if a.check.IsRequire && (m.forks > 0 || m.isAddressing) {
		return
	}
	a.least = min(a.least, a.ofGuards+a.distanceOf(m, a.check.condition, !a.check.IsRequire))
	m.isStopped = m.isStopped || a.least == 0
}

// distanceOf measures a whole condition. If the aim's leaf is in it, what counts is not the wanted Boolean, but
// that the leaf decides.
func (a *Aim) distanceOf(m *machine, root *condition, wanted bool) float64 {
	top := a.leaf
	for top != nil && top.parent != nil {
		top = top.parent
	}
	if top != root {
		return root.distance(m, wanted)
	}
	distance := a.distanceOfLeaf(m)
	for part := a.leaf; part != root; part = part.parent {
		for _, sibling := range part.parent.operands {
			if sibling != part {
				distance += sibling.distance(m, part.parent.operator == "&&")
			}
		}
	}
	return distance
}

func (a *Aim) distanceOfLeaf(m *machine) float64 {
	pair := a.leaf.compared
	if pair == nil {
		return a.leaf.distance(m, a.offset == 0)
	}
	left, right := pair.left(m), pair.right(m)
	equal := m.compare(comparison{equal: true}, left, right, pair.doubt)
	if x, y := m.comparedNumbers(pair.comparison, left, right); x.isNumber() && y.isNumber() {
		if math.IsNaN(x.float() - y.float()) {
			return Undecidable
		}
		return math.Abs(float64(differenceOf(x, y) - a.offset))
	}
	return distanceOfBoolean(equal, a.offset == 0)
}

// distance evaluates every part of a condition, even one that its other parts make needless.
func (c *condition) distance(m *machine, wanted bool) float64 {
	switch c.operator {
	case "":
		return distanceOfBoolean(c.holds(m), wanted)
	case "!":
		return c.operands[0].distance(m, !wanted)
	}
	first, second := c.operands[0].distance(m, wanted), c.operands[1].distance(m, wanted)
	if needsBoth := wanted == (c.operator == "&&"); needsBoth {
		return first + second
	}
	return min(first, second)
}

func distanceOfBoolean(v value, wanted bool) float64 {
	switch {
	case v.kind != booleanKind:
		return Undecidable
	case v.isTrue() == wanted:
		return 0
	}
	return math.Abs(float64(v.number))
}
