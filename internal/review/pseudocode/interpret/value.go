package interpret

import (
	"math"

	"github.com/tosagen/tosagen/internal/rules"
)

type kind uint8

// The kinds of value, with what their numbers hold. The first four are not known.
const (
	dataKind      kind = iota // depends on a tensor's data, or on what else the operation leaves open
	atLeastKind               // a whole number of at least this: an open dimension or rank
	openShapeKind             // a shape of open dimensions, with at least this rank
	doubtKind                 // comes from a slip: a place in Program.doubts

	integerKind
	booleanKind  // its margin: above 0 if true, else below, by how far the numbers are from turning it over
	realKind     // the bits of a float64. A whole number that 64 bits do not hold is a real too
	typeKind     // a place in the typeTable
	listKind     // a place in machine.lists
	argumentKind // a tensor, a scalar or a graph of the operation: a place in machine.arguments
	nullKind     // NULL, or an argument that is left out
)

// value holds no pointer, so that a run gives the garbage collector no work. The zero value is unknown data.
type value struct {
	kind   kind
	number int64
}

var (
	data = value{}
	null = value{kind: nullKind}
)

func integer(n int64) value { return value{integerKind, n} }

func realNumber(x float64) value { return value{realKind, int64(math.Float64bits(x))} }

func boolean(holds bool) value {
	if holds {
		return value{booleanKind, 1}
	}
	return value{booleanKind, -1}
}

// numberOf converts a number of the rule program, which may be unknown.
func numberOf(n int64) value {
	if !rules.IsNumber(n) {
		return data
	}
	return integer(n)
}

// sizeOf converts a dimension, which is at least 1 even if it is unknown.
func sizeOf(n int64) value {
	if !rules.IsNumber(n) {
		return value{atLeastKind, 1}
	}
	return integer(n)
}

func (v value) isKnown() bool { return v.kind >= integerKind }

func (v value) isNumber() bool { return v.kind == integerKind || v.kind == realKind }

func (v value) isTrue() bool { return v.kind == booleanKind && v.number > 0 }

func (v value) isFalse() bool { return v.kind == booleanKind && v.number < 0 }

func (v value) float() float64 {
	if v.kind == realKind {
		return math.Float64frombits(uint64(v.number))
	}
	return float64(v.number)
}

// unknown returns what is computed from a value that is not known: the doubt that it holds, or else data.
func (v value) unknown() value {
	if v.kind == doubtKind {
		return v
	}
	return data
}

// unknownOf returns what is computed from two values of which at least one is not known. Data outweighs a doubt, since
// mending the slip would decide nothing.
func unknownOf(a, b value) value {
	switch {
	case a.kind == doubtKind && (b.isKnown() || b.kind == doubtKind):
		return a
	case a.isKnown():
		return b.unknown()
	}
	return data
}

// maxListLength bounds a list or an array. A longer one is unknown.
const maxListLength = 1 << 14

// newList returns a list of some unknown members, which last until the next run.
func (m *machine) newList(length int) (value, []value) {
	const membersPerStep = 8
	m.steps += length / membersPerStep
	if len(m.cells)+length > cap(m.cells) {
		m.cells = make([]value, 0, 2*cap(m.cells)+length)
	}
	start := len(m.cells)
	m.cells = m.cells[:start+length]
	members := m.cells[start : start+length : start+length]
	clear(members)
	m.lists = append(m.lists, members)
	return value{listKind, int64(len(m.lists) - 1)}, members
}

func (m *machine) listOf(numbers []int64, convert func(int64) value) value {
	list, members := m.newList(len(numbers))
	for i, n := range numbers {
		members[i] = convert(n)
	}
	return list
}

// copyOf gives a variable a list of its own.
func (m *machine) copyOf(v value) value {
	if v.kind != listKind {
		return v
	}
	original := m.lists[v.number]
	if m.steps++; m.steps > maxSteps { // a list may hold another twice, again and again
		return data
	}
	list, members := m.newList(len(original))
	for i, member := range original {
		members[i] = m.copyOf(member)
	}
	return list
}

// scalar returns the number that a Boolean or a tensor of one element stands for. Any other value stays as it is.
func (m *machine) scalar(v value) value {
	switch v.kind {
	case booleanKind:
		return integer(rules.Flag(v.isTrue()))
	case argumentKind:
		switch arg := m.arguments[v.number]; {
		case len(arg.Numbers) == 1:
			return numberOf(arg.Numbers[0])
		case len(arg.Reals) == 1:
			return realNumber(arg.Reals[0])
		}
		return data
	}
	return v
}

// asList returns the numbers of a constant as a list. Any other value stays as it is.
func (m *machine) asList(v value) value {
	if v.kind != argumentKind {
		return v
	}
	if arg := m.arguments[v.number]; arg.Form == rules.FormInts || len(arg.Numbers) > 0 {
		return m.listOf(arg.Numbers, numberOf)
	}
	return data
}

// asBoolean returns a Boolean, or an unknown one. What is no Boolean gives the doubt.
func (m *machine) asBoolean(v, doubt value) value {
	if v.kind == booleanKind {
		return v
	}
	switch v = m.scalar(v); {
	case v.isNumber():
		return boolean(v.float() != 0)
	case v.kind == nullKind:
		return boolean(false)
	case v.isKnown():
		return doubt
	}
	return v.unknown()
}

// element returns one member of a list, or one number of a tensor in row-major order.
func (m *machine) element(of, index, pastEnd value) value {
	index = m.scalar(index)
	switch {
	case of.kind == openShapeKind:
		return value{atLeastKind, 1}
	case !of.isKnown() || !index.isKnown():
		return unknownOf(of, index)
	case index.kind != integerKind || (of.kind != listKind && of.kind != argumentKind):
		return pastEnd
	case of.kind == argumentKind:
		return m.elementOfArgument(m.arguments[of.number], index.number, pastEnd)
	}
	if members := m.lists[of.number]; uint64(index.number) < uint64(len(members)) {
		return members[index.number]
	}
	return pastEnd
}

func (m *machine) elementOfArgument(arg *rules.Value, i int64, pastEnd value) value {
	count := int64(max(len(arg.Numbers), len(arg.Reals)))
	isTensor := arg.Form != rules.FormInts
	m.hasReadConstant = m.hasReadConstant || (isTensor && count > 1)
	switch {
	case (i < 0 || i >= count) && isTensor:
		return data // whether positions lie inside their tensors is not judged
	case i < 0 || i >= count:
		return pastEnd
	case len(arg.Reals) > 0:
		return realNumber(arg.Reals[i])
	}
	return numberOf(arg.Numbers[i])
}
