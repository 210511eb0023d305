package cpp

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
)

// Written out as C++, all the assertions would take several seconds to compile, and from the table they run several
// times slower. So the table is complete, and only those that gain most also get a routine.
const (
	maxCompiled = 200 // the assertions in all routines
	manyUsers   = 8   // what this many operators or arguments share comes first, and then the slowest operators
	maxCPPDepth = 120 // keeps below the 256 nested brackets that every compiler should take
)

// candidate is one use of a RuleList.
type candidate struct {
	*RuleList
	assertions []*rules.Assertion
	own        *rules.Argument // nil for those of an operator
}

func (h *headerBuilder) addRoutines() {
	candidates, room := h.candidates(), maxCompiled
	users := map[int]int{}
	for _, c := range candidates {
		users[c.Node]++
	}
	isRare := func(c candidate) bool { return users[c.Node] < manyUsers }
	named := map[string]bool{}
	for _, c := range append(slices.DeleteFunc(slices.Clone(candidates), isRare), candidates...) {
		name, all := fmt.Sprint("operationHolds", c.Node), &h.header.OperatorRoutines
		if c.own != nil {
			name, all = fmt.Sprint("argumentHolds", c.Node), &h.header.ArgumentRoutines
		}
		if !named[name] && len(c.assertions) <= room && !slices.ContainsFunc(c.assertions, isTooDeepForCPP) {
			*all = append(*all, spellInCPP(h, name, c.assertions, c.own))
			named[name], room = true, room-len(c.assertions)
		}
		if named[name] {
			c.Routine = name
		}
	}
}

// candidates begins with the operator that has the most assertions.
func (h *headerBuilder) candidates() []candidate {
	var layouts []*Layout
	for i := range h.header.Layouts {
		layouts = append(layouts, &h.header.Layouts[i])
	}
	slices.SortStableFunc(layouts, func(a, b *Layout) int {
		return len(compliance.Lowered(b.Operator).Assertions) - len(compliance.Lowered(a.Operator).Assertions)
	})
	var all []candidate
	for _, layout := range layouts {
		all = append(all, candidate{&layout.Joint, compliance.Lowered(layout.Operator).Joint, nil})
		for i, arg := range compliance.Lowered(layout.Operator).Arguments {
			all = append(all, candidate{&h.header.Formals[layout.Formals[i]].Own, arg.Own, arg})
		}
	}
	return all
}

func isTooDeepForCPP(a *rules.Assertion) bool {
	return nestsPast(maxCPPDepth, a.Holds) || slices.ContainsFunc(a.Loops, func(loop *rules.Loop) bool {
		return nestsPast(maxCPPDepth, loop.Count)
	})
}

func nestsPast(limit int, e *rules.Expr) bool {
	if e.Kind == rules.KindVariable {
		return nestsPast(limit, e.Variable.Value)
	}
	return limit == 0 || slices.ContainsFunc(e.Operands, func(x *rules.Expr) bool { return nestsPast(limit-1, x) })
}
