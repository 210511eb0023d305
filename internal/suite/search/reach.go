package search

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A descent follows a distance of which nothing is known but its values.
type descent struct {
	*Searcher
	measure func(rules.Operation) float64
	tries   int
	known   map[uint64]float64
	best    *operation
	least   float64
}

// Reach changes an operation until a distance is 0, and then mends what it can of the assertions that this has broken.
// It calls distance at most tries times, with an operation that is valid only during the call. A distance that is
// linear in some number is reached in a few tries, and any other in a few for each of its bits.
func (s *Searcher) Reach(
	start rules.Operation, distance func(rules.Operation) float64, tries int,
) (rules.Operation, bool) {
	d := &descent{Searcher: s, measure: distance, tries: tries, known: map[uint64]float64{}, least: math.Inf(1)}
	d.best = &operation{slices.Clone(start.Args), s.slotTypes(start.Args)}
	s.attempt = &attempt{movesLeft: math.MaxInt, mayBreakLinks: true}
	s.load(d.best)
	d.judge()
	for before := (*operation)(nil); before != d.best && !d.isOver(); {
		before = d.best
		d.moveNumbers(1)
		if before == d.best {
			d.moveStructure()
		}
		// A quotient is a staircase, on which a step of 1 may change nothing.
		for step := int64(4); step <= 64 && before == d.best; step *= 16 {
			d.moveNumbers(step)
		}
	}
	if d.least != 0 {
		return s.export(d.best), false
	}
	isReached := func() bool { return d.distance() == 0 }
	return s.export(s.pursue(goal{keeps: isReached, isWide: true, patience: littlePatience}, d.best).operation), true
}

// slotTypes returns the types that some arguments give the slots.
func (s *Searcher) slotTypes(args []rules.Value) []spec.Type {
	types := slices.Repeat([]spec.Type{spec.NoType}, len(s.op.Spec.Slots))
	for i, arg := range s.op.Arguments {
		v := &args[i]
		if arg.ScaleSlot >= 0 && v.Member(1).HasType() {
			types[arg.ScaleSlot] = v.Member(1).Type
		}
		if v.Form == rules.FormList {
			v = v.Member(0)
		}
		switch {
		case arg.Slot < 0:
		case v.HasType():
			types[arg.Slot] = v.Type
		case arg.Enum != nil && rules.EnumValue(arg.Enum, v.Element(0)) != nil:
			types[arg.Slot] = rules.EnumValue(arg.Enum, v.Element(0)).Type()
		}
	}
	return types
}

func (d *descent) isOver() bool { return d.least == 0 || d.tries <= 0 }

// distance measures the searcher's operation.
func (d *descent) distance() float64 {
	key := fingerprint(d.args)
	distance, isKnown := d.known[key]
	switch {
	case isKnown:
		return distance
	case d.tries <= 0:
		return math.Inf(1)
	}
	d.tries--
	d.known[key] = d.measure(rules.Operation{Operator: d.op, Args: d.args})
	return d.known[key]
}

func (d *descent) judge() {
	if d.least == 0 {
		return
	}
	if distance := d.distance(); distance < d.least {
		d.best, d.least = d.snapshot(), distance
	}
}

// judgeBoth judges the operation with inferred outputs, and as it is.
func (d *descent) judgeBoth() {
	d.try(d.infer, d.judge)
	d.judge()
}

// tryNumber reports whether a number's having some value brings the best operation nearer.
func (d *descent) tryNumber(e *rules.Expr, n int64) bool {
	if d.isOver() {
		return false
	}
	before := d.best
	d.load(before)
	d.move(e, exactly(n), d.judgeBoth)
	return d.best != before
}

func (d *descent) moveNumbers(step int64) {
	d.load(d.best)
	sizes, numbers := d.cells()
	for _, c := range slices.Concat(numbers, sizes) {
		if c.arg.Enum == nil {
			d.follow(c.Expr, step)
			d.follow(c.Expr, -step)
		}
	}
}

// follow moves a number in one direction while that helps: to where a straight line would end, or else by steps that
// double.
func (d *descent) follow(e *rules.Expr, firstStep int64) {
	const longestStep = 1 << 40
	for step := firstStep; step < longestStep && step > -longestStep; step *= 2 {
		from, before := d.valueIn(d.best, e), d.least
		if !rules.IsNumber(from) || !d.tryNumber(e, from+step) {
			return
		}
		if rest := d.least / (before - d.least) * float64(step); math.Abs(rest) < 1<<62 && rest != 0 {
			d.tryNumber(e, from+step+int64(math.Round(rest)))
		}
	}
}

// moveStructure tries each other rank, length, enum value and type, and what is not a whole number.
func (d *descent) moveStructure() {
	from := d.best
	d.load(from)
	for _, p := range d.places() {
		if d.best != from || d.isOver() {
			return
		}
		v, e := *d.at(p), p.expr(d.op)
		for _, step := range []int64{1, -1} {
			if v.Form == rules.FormTensor {
				d.moveRank(p, exactly(v.Rank()+step), d.judgeBoth)
			} else if length := v.Length(); length != rules.Unknown {
				d.moveLength(p, exactly(length+step), d.judgeBoth)
			}
			if len(v.Reals) > 0 {
				d.tryReal(p, float64(wholePart(&v)+step), d.judgeBoth)
			}
		}
		if len(v.Reals) > 0 {
			d.tryReal(p, math.NaN(), d.judgeBoth)
		}
		if v.Form == rules.FormTensor {
			d.moveRank(p, exactly(0), d.judgeBoth)
		}
		if v.Form == rules.FormAbsent {
			d.move(element(e, 0), exactly(1), d.judgeBoth)
		}
		d.tryTypes(p, d.judgeBoth)
	}
}
