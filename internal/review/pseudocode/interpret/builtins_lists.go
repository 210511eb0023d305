package interpret

import "github.com/tosagen/tosagen/internal/rules"

func rank(c builtinCall, v value) value {
	if v.kind == argumentKind {
		v = c.shapeOf(c.arguments[v.number])
	}
	return length(c, v)
}

// length counts the members of a list, and the numbers of a tensor of rank 1.
func length(c builtinCall, v value) value {
	switch v.kind {
	case listKind:
		return integer(int64(len(c.lists[v.number])))
	case openShapeKind:
		return value{atLeastKind, v.number}
	case argumentKind:
		return c.element(shape(c, v), integer(0), c.doubt)
	}
	return unknownOr(v, c.doubt)
}

func shape(c builtinCall, v value) value {
	if v.kind != argumentKind {
		return unknownOr(v, c.doubt)
	}
	return c.shapeOf(c.arguments[v.number])
}

func elementType(c builtinCall, v value) value { return c.typeOf(v) }

func ofEachTensor(f func(builtinCall, value) value) func(builtinCall, value) value {
	return func(c builtinCall, tensors value) value {
		if tensors.kind != listKind {
			return unknownOr(tensors, c.doubt)
		}
		list, members := c.newList(len(c.lists[tensors.number]))
		for i, tensor := range c.lists[tensors.number] {
			members[i] = f(c, tensor)
		}
		return list
	}
}

// The two members of a graph's value.
const (
	graphInputs  = 0
	graphOutputs = 1
)

// ofGraph applies a function to each input of a graph, or to each output.
func ofGraph(side int64, f func(builtinCall, value) value) func(builtinCall, value) value {
	ofEach := ofEachTensor(f)
	return func(c builtinCall, graph value) value {
		if graph.kind != argumentKind || c.arguments[graph.number].Form != rules.FormGraph {
			return unknownOr(graph, c.doubt)
		}
		return ofEach(c, c.mapMembers(c.arguments[graph.number].Member(side).Members, (*machine).refer))
	}
}

// flatten gives the numbers of all its operands in one list.
func flatten(c builtinCall) value {
	flat, _ := c.newList(0)
	if unknown := c.appendNumbers(flat, c.operands); unknown != null {
		return unknown
	}
	return flat
}

// appendNumbers adds the numbers in some members to a list. It returns null, or an unknown value if it cannot tell
// how many numbers there are.
func (m *machine) appendNumbers(list value, members []value) value {
	for _, member := range members {
		m.steps++
		switch member = m.asList(member); {
		case m.steps > maxSteps:
			return data
		case member.kind == listKind:
			if unknown := m.appendNumbers(list, m.lists[member.number]); unknown != null {
				return unknown
			}
		case !member.isKnown() || len(m.lists[list.number]) >= maxListLength:
			return member.unknown()
		default:
			m.lists[list.number] = append(m.lists[list.number], member)
		}
	}
	return null
}

// fold combines all the numbers of the operands, which may be lists.
func fold(combine func(c builtinCall, a, b value) value) builtin {
	return func(c builtinCall) value {
		flat := flatten(c)
		if !flat.isKnown() {
			return flat
		}
		result := integer(0)
		for i, n := range c.lists[flat.number] {
			if i == 0 {
				result = n
			} else {
				result = combine(c, result, n)
			}
		}
		return result
	}
}

// selectFirstIf returns a function that gives the first of two numbers if a comparison holds, and else the second.
func selectFirstIf(test comparison) func(c builtinCall, a, b value) value {
	return func(c builtinCall, a, b value) value {
		switch holds := c.compare(test, a, b, c.doubt); {
		case holds.isTrue():
			return a
		case holds.isFalse():
			return b
		default:
			return holds
		}
	}
}
