package released

import (
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// This file projects the rule program into the data that the Go templates of f285ac2 interpreted. Those of 099924f read
// a part of it.

// OperatorRules is what the validator knows of an operator.
type OperatorRules struct {
	*compliance.Operator
	Arguments []*ArgumentRules // in order
	Variables []string         // the names of dimensions, such as N and IC
	Counts    [][]string       // for each symbolic number that a rule uses, its value in each signature
}

// ArgumentRules is what the validator knows of an argument.
type ArgumentRules struct {
	*spec.Argument
	Slot        int                     // its place among the operator's slots, counted from 1; 0 for none
	ScaleSlot   int                     // the same for its scales
	FixedType   *compliance.Constant    // its type if that never varies, or nil
	EnumNumber  int                     // its enum's place in Tables.Enums, counted from 1; 0 for none
	SameShapeAs []int                   // the earlier arguments whose shape has the same name
	Dimensions  []*Node                 // nil for a shape that lists none
	LevelLimits []LevelLimit            // those that could be resolved
	ConstantFor compliance.Requirements // targets that need it constant
	LiftedFor   compliance.Requirements // unless they meet one of these
	ExistsFor   compliance.Requirements // empty if it exists for every target
	Forms       compliance.Forms        // of the values that it takes
}

// LevelLimit says that Value must not exceed Maximum.
type LevelLimit struct {
	Value   *Node                // the expression
	Maximum *compliance.Constant // one of Tables.Maxima
}

// Node is an expression, with its names replaced by numbers.
type Node struct {
	Kind     string // a spec.ExprKind, spelled as a word, or "variable"
	Text     string // as written
	Argument int    // counted from 0
	Index    int64  // a literal, or which variable, dimension, value, member or count
	Left     *Node  // the first operand, or nil
	Right    *Node  // the second operand, or nil
}

// Rules returns one for each operator.
func (g *Go) Rules() []*OperatorRules {
	g.tables.ForOldestTemplates()
	var all []*OperatorRules
	for _, op := range g.tables.Operators {
		r := ruleBuilder{g.tables, &OperatorRules{Operator: op}, compliance.Lowered(op)}
		for _, arg := range r.op.Arguments {
			r.rules.Arguments = append(r.rules.Arguments, r.argument(arg))
		}
		all = append(all, r.rules)
	}
	return all
}

// MaxVariables returns the most that one operator has.
func (g *Go) MaxVariables() int {
	most := 0
	for _, op := range g.Rules() {
		most = max(most, len(op.Variables))
	}
	return most
}

// MaxRank returns MAX_RANK, or nil if no level has it.
func (g *Go) MaxRank() *compliance.Constant { return g.tables.Maximum("MAX_RANK") }

// MaxLog2Size returns MAX_LOG2_SIZE, or nil.
func (g *Go) MaxLog2Size() *compliance.Constant { return g.tables.Maximum("MAX_LOG2_SIZE") }

type ruleBuilder struct {
	*compliance.Builder
	rules *OperatorRules
	op    *rules.Operator
}

func (r ruleBuilder) argument(arg *rules.Argument) *ArgumentRules {
	view := &ArgumentRules{
		Argument: arg.Argument, Slot: arg.Slot + 1, ScaleSlot: arg.ScaleSlot + 1,
		EnumNumber: 1 + slices.Index(r.Spec.Enums, arg.Enum), ExistsFor: r.Offers(arg.ExistsFor),
		Forms: compliance.FormsOf(arg),
	}
	if t := spec.Type(arg.ElementType); view.Slot == 0 && t.Bits() > 0 {
		view.FixedType = r.DataType(t)
	}
	// On an output, the rule says what the operator gives, not what it needs.
	if arg.Category == spec.Input {
		view.ConstantFor, view.LiftedFor = r.Requirements(arg.ConstantIn), r.Requirements(arg.LiftedBy)
	}
	for i, earlier := range r.op.Arguments[:arg.Index] {
		areTensors := arg.Kind == spec.KindTensor && earlier.Kind == spec.KindTensor
		if areTensors && arg.ShapeNames() != nil && earlier.Shape == arg.Shape {
			view.SameShapeAs = append(view.SameShapeAs, i)
		}
	}
	for _, dimension := range arg.Dimensions {
		view.Dimensions = append(view.Dimensions, r.node(dimension))
	}
	for _, limit := range arg.LevelLimits {
		if maximum := r.Maximum(limit.Maximum); limit.Error == nil && maximum != nil {
			view.LevelLimits = append(view.LevelLimits, LevelLimit{r.node(limit.Expr), maximum})
		}
	}
	return view
}

var operatorWords = map[spec.ExprKind]string{
	spec.ExprAdd: "add", spec.ExprSubtract: "subtract", spec.ExprMultiply: "multiply", spec.ExprDivide: "divide",
}

func (r ruleBuilder) node(e *spec.Expr) *Node {
	n := &Node{
		Kind: string(e.Kind), Text: e.Text, Argument: max(0, slices.Index(r.op.Spec.Arguments, e.Argument)),
		Index: int64(e.Index),
	}
	switch e.Kind {
	case spec.ExprNumber:
		n.Index = e.Number
	case spec.ExprSymbol:
		n.Index = int64(len(r.rules.Counts))
		r.rules.Counts = append(r.rules.Counts, r.counts(e.Index))
	case spec.ExprDimension:
		// Every dimension with one name is one variable, so that any of them can give its size.
		dimensions := r.op.Arguments[n.Argument].Dimensions
		if dimensions != nil && dimensions[e.Index].Kind == spec.ExprDimension {
			name := dimensions[e.Index].Text
			if !slices.Contains(r.rules.Variables, name) {
				r.rules.Variables = append(r.rules.Variables, name)
			}
			n.Kind, n.Argument, n.Index = "variable", 0, int64(slices.Index(r.rules.Variables, name))
		}
	case spec.ExprAdd, spec.ExprSubtract, spec.ExprMultiply, spec.ExprDivide:
		n.Kind, n.Left, n.Right = operatorWords[e.Kind], r.node(e.Left), r.node(e.Right)
	}
	return n
}

// counts returns a symbolic number's value in each signature. It is unknown where the signature's tuples differ.
func (r ruleBuilder) counts(symbol int) []string {
	var counts []string
	for _, signature := range r.rules.Signatures {
		tuples := compliance.TuplesOf(signature)
		count, err := strconv.ParseInt(string(tuples[0].Types[symbol]), 10, 64)
		if err != nil || slices.ContainsFunc(tuples, func(t *spec.Tuple) bool { return t.Types[symbol] != tuples[0].Types[symbol] }) {
			counts = append(counts, "Unknown")
		} else {
			counts = append(counts, strconv.FormatInt(count, 10))
		}
	}
	return counts
}
