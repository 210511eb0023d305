package interpret

import (
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

func isAssignment(e *pseudocode.Expr) bool {
	_, compares := comparisons[e.Text]
	switch e.Kind {
	case pseudocode.Binary:
		return strings.HasSuffix(e.Text, "=") && !compares
	case pseudocode.Prefix, pseudocode.Postfix:
		return e.Text == "++" || e.Text == "--"
	}
	return false
}

func (c *compiler) assignment(e *pseudocode.Expr) expr {
	target := e.Operands[0]
	var assigned expr
	switch {
	case e.Text == "=":
		assigned = c.owned(e.Operands[1], c.expr(e.Operands[1]))
	case e.Kind == pseudocode.Binary:
		assigned = c.arithmetic(e, strings.TrimSuffix(e.Text, "="), c.expr(target), c.expr(e.Operands[1]))
	default:
		assigned = c.arithmetic(e, e.Text[:1], c.expr(target), constant(integer(1)))
	}
	store := c.store(target)
	if e.Kind == pseudocode.Postfix {
		earlier := c.expr(target)
		return func(m *machine) value {
			v := earlier(m)
			store(m, assigned(m))
			return v
		}
	}
	return func(m *machine) value {
		v := assigned(m)
		store(m, v)
		return v
	}
}

// store compiles the left side of an assignment. What is stored in a tensor or a structure is not kept.
func (c *compiler) store(target *pseudocode.Expr) func(*machine, value) {
	var places []func(*machine, value) value
	for ; target.Kind == pseudocode.Index; target = target.Operands[0] {
		var inner []func(*machine, value) value
		for _, index := range target.Operands[1:] {
			inner = append(inner, c.place(index))
		}
		places = append(inner, places...)
	}
	slot, ok := c.slotOf(target)
	if !ok {
		return func(*machine, value) {}
	}
	c.writes = append(c.writes, write{slot, len(places) > 0})
	return func(m *machine, v value) {
		cell := &m.frame[slot]
		for _, place := range places {
			if cell.kind == openShapeKind {
				*cell = data
			}
			if cell.kind != listKind {
				return
			}
			members, i := m.lists[cell.number], place(m, *cell)
			if i.kind != integerKind {
				m.forgetMembers(*cell, i.unknown())
				return
			}
			if i.number == int64(len(members)) && len(members) < maxListLength {
				members = append(members, data) // a shape may be filled one number after another
				m.lists[cell.number] = members
			}
			if uint64(i.number) >= uint64(len(members)) {
				return
			}
			cell = &members[i.number]
		}
		*cell = v
	}
}

// appendTo compiles "list.append(member)".
func (c *compiler) appendTo(list, member *pseudocode.Expr) expr {
	earlier, added, store := c.expr(list), c.owned(member, c.expr(member)), c.store(list)
	return func(m *machine) value {
		old, last := earlier(m), added(m)
		if old.kind != listKind || len(m.lists[old.number]) >= maxListLength {
			store(m, old.unknown())
			return data
		}
		m.lists[old.number] = append(m.lists[old.number], last)
		return data
	}
}
