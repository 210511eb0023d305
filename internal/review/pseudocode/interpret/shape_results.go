package interpret

import (
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// shapeResult is an output that is a shape. Its numbers are computed, so the operation is refused if it gives others.
type shapeResult struct {
	slot     int
	argument int
	check    *Check // stands for the assignments to it
}

// noteResult takes the first use of a name that the XML defines.
func (c *compiler) noteResult(e *pseudocode.Expr, slot int) {
	for _, arg := range c.operator.Rules.Arguments {
		if arg.Name == e.Text && isShapeResult(arg) {
			check := &Check{
				Pos: e.Pos, Text: "the assignment to " + arg.Name, Operator: c.operatorName,
				IsRequire: true, IsResult: true,
			}
			c.operator.results = append(c.operator.results, shapeResult{slot, arg.Index, check})
		}
	}
}

func isShapeResult(arg *rules.Argument) bool {
	return arg.Kind == spec.KindShape && arg.Category == spec.Output
}

// unwritten returns a list of the length of a shape, with NULL for each number.
func (m *machine) unwritten(shape *rules.Value) value {
	if shape.Form == rules.FormOpaque {
		return data
	}
	return m.listOf(shape.Numbers, func(int64) value { return null })
}

// judgeResult compares the numbers that the code has written with those of the operation.
func (m *machine) judgeResult(r shapeResult) {
	list, given := m.asList(m.frame[r.slot]), &m.args[r.argument]
	if list.kind != listKind || given.Form == rules.FormOpaque || m.forks > 0 {
		return
	}
	written := m.lists[list.number]
	differs := len(written) != len(given.Numbers)
	for i, n := range written[:min(len(written), len(given.Numbers))] {
		isEqual := m.compare(comparison{equal: true}, n, numberOf(given.Numbers[i]), data)
		differs = differs || n == null || isEqual.isFalse()
	}
	if differs {
		m.refuse(r.check)
	}
}
