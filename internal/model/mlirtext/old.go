package mlirtext

import (
	"fmt"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// An oldForm is how the dialect wrote an operation before TOSA 1.0, where that differs from today.
// Leftover attributes alone prove nothing: MLIR ignores them, and files of 1.0 have them.
type oldForm struct {
	gone      bool   // the name is no longer in use
	operands  int    // how many it had, or 0 if as many as today
	attribute string // one that it had, or ""
	lacks     string // one that it has only today, or ""
	// tensorOperand says that its last operand was a tensor, where today's has a shape.
	tensorOperand bool
}

var oldForms = map[string]oldForm{
	"div":              {gone: true},
	"int_div":          {gone: true},
	"fully_connected":  {gone: true},
	"reduce_prod":      {gone: true},
	"reluN":            {gone: true},
	"variable.read":    {gone: true},
	"variable.write":   {gone: true},
	"const":            {attribute: "value", lacks: "values"},
	"const_shape":      {attribute: "value", lacks: "values"},
	"clamp":            {attribute: "min_int", lacks: "min_val"},
	"custom":           {attribute: "identifier", lacks: "operator_name"},
	"mul":              {operands: 2, attribute: "shift"},
	"rescale":          {operands: 1, attribute: "multiplier"},
	"reshape":          {operands: 1, attribute: "new_shape"},
	"resize":           {operands: 1, attribute: "scale"},
	"slice":            {operands: 1, attribute: "start"},
	"tile":             {operands: 1, attribute: "multiples"},
	"transpose":        {operands: 2, lacks: "perms"},
	"pad":              {operands: 2, tensorOperand: true},
	"avg_pool2d":       {operands: 1},
	"negate":           {operands: 1},
	"matmul":           {operands: 2},
	"conv2d":           {operands: 3},
	"conv3d":           {operands: 3},
	"depthwise_conv2d": {operands: 3},
	"transpose_conv2d": {operands: 3},
}

// refuseOldForm refuses an operation that is written just as it was before 1.0.
func (p *parser) refuseOldForm(d *draft) {
	old := d.operator.old
	switch {
	case old == oldForm{}:
	case old.operands > 0 && old.operands != len(d.Operands):
	case old.attribute != "" && p.attributeOf(d, old.attribute) == nil:
	case old.lacks != "" && p.attributeOf(d, old.lacks) != nil:
	case old.tensorOperand && d.Operands[len(d.Operands)-1].Type.Kind != graph.TensorType:
	case old.attribute != "":
		p.refuseOld(d.Place, fmt.Sprintf("%s with the attribute %q is the form", d.operator.spelling, old.attribute))
	case old.operands == 1:
		p.refuseOld(d.Place, d.operator.spelling+" with 1 operand is the form")
	default:
		p.refuseOld(d.Place, fmt.Sprintf("%s with %d operands is the form", d.operator.spelling, old.operands))
	}
}

func (p *parser) refuseOld(place graph.Place, evidence string) {
	p.refuse(place, "%s of the dialect before TOSA 1.0; export the model again with a tool built on MLIR 21 or later",
		evidence)
}
