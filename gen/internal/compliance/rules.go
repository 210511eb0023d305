package compliance

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tosagen/tosagen/spec"
)

// Package is the data of the Go package: the tables, and the rules of its validator.
type Package struct {
	*Tables
	Rules        []*OperatorRules  // one for each of Operators
	Unchecked    []spec.Diagnostic // the limits and shapes that could not be resolved
	MaxRank      *Constant         // MAX_RANK, or nil if no level has it
	MaxLog2Size  *Constant         // MAX_LOG2_SIZE, or nil
	MaxSlots     int               // the most that one operator has
	MaxVariables int               // the most that one operator has
}

// OperatorRules is what the validator knows of an operator.
type OperatorRules struct {
	*Operator
	Arguments []*ArgumentRules // in order
	Variables []string         // the names of dimensions, such as N and IC
	Counts    [][]string       // for each symbolic number that a rule uses, its value in each signature
}

// ArgumentRules is what the validator knows of an argument.
type ArgumentRules struct {
	*spec.Argument
	Slot        int          // its place among the operator's slots, counted from 1; 0 for none
	ScaleSlot   int          // the same for its scales
	FixedType   *Constant    // its type if that never varies, or nil
	EnumNumber  int          // its enum's place in Tables.Enums, counted from 1; 0 for none
	SameShapeAs []int        // the earlier arguments whose shape has the same name
	Dimensions  []*Node      // nil for a shape that lists none
	LevelLimits []LevelLimit // those that could be resolved
	ConstantFor Requirements // targets that need it constant
	LiftedFor   Requirements // unless they meet one of these
	ExistsFor   Requirements // empty if it exists for every target
}

// LevelLimit says that Value must not exceed Maximum.
type LevelLimit struct {
	Value   *Node     // the expression
	Maximum *Constant // one of Tables.Maxima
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

// NewPackage prepares the package. With a target, it holds only the signatures that the target gets.
func NewPackage(s *spec.Spec, target *spec.Target, name string) (*Package, error) {
	b, err := newBuilder(s, target, name, goDialect)
	if err != nil {
		return nil, err
	}
	p := &Package{Tables: b.Tables, MaxRank: b.maximum("MAX_RANK"), MaxLog2Size: b.maximum("MAX_LOG2_SIZE")}
	for _, op := range b.Operators {
		r := ruleBuilder{b, p, &OperatorRules{Operator: op}, op.Model}
		for _, arg := range r.op.Arguments {
			r.rules.Arguments = append(r.rules.Arguments, r.argument(arg))
		}
		p.Rules = append(p.Rules, r.rules)
		p.MaxSlots, p.MaxVariables = max(p.MaxSlots, len(r.op.Slots)), max(p.MaxVariables, len(r.rules.Variables))
	}
	return p, nil
}

type ruleBuilder struct {
	*builder
	pkg   *Package
	rules *OperatorRules
	op    *spec.Operator
}

func (r ruleBuilder) argument(arg *spec.Argument) *ArgumentRules {
	slot := func(scale bool) int {
		return 1 + slices.IndexFunc(r.op.Slots, func(s spec.Slot) bool { return s.Argument == arg && s.Scale == scale })
	}
	rules := &ArgumentRules{
		Argument: arg, Slot: slot(false), ScaleSlot: slot(true), EnumNumber: 1 + slices.Index(r.Spec.Enums, arg.Enum),
		ExistsFor: r.requirements(arg.Requires),
	}
	if t := spec.Type(arg.ElementType); rules.Slot == 0 && t.Bits() > 0 {
		rules.FixedType = r.dataType(t)
	}
	// On an output, the rule says what the operator gives, not what it needs.
	if arg.Category == spec.Input {
		rules.ConstantFor, rules.LiftedFor = r.requirements(arg.ConstantIn), r.requirements(arg.LiftedBy)
	}
	for i, earlier := range r.op.Arguments[:len(r.rules.Arguments)] {
		if arg.Kind == spec.KindTensor && earlier.Kind == spec.KindTensor && arg.ShapeNames() != nil && earlier.Shape == arg.Shape {
			rules.SameShapeAs = append(rules.SameShapeAs, i)
		}
	}
	dimensions, err := r.op.Dimensions(arg)
	if err != nil {
		r.unchecked(arg.Pos, "the shape of "+arg.Name, err)
	}
	for _, dimension := range dimensions {
		rules.Dimensions = append(rules.Dimensions, r.node(dimension))
	}
	for _, limit := range arg.Limits {
		value, err := r.op.Resolve(arg, limit.Value)
		if err == nil && r.maximum(limit.Maximum) == nil {
			err = fmt.Errorf("no level sets %s", limit.Maximum)
		}
		if err != nil {
			r.unchecked(limit.Pos, "the limit "+limit.String(), err)
		} else {
			rules.LevelLimits = append(rules.LevelLimits, LevelLimit{r.node(value), r.maximum(limit.Maximum)})
		}
	}
	return rules
}

func (r ruleBuilder) unchecked(pos spec.Pos, what string, why error) {
	r.pkg.Unchecked = append(r.pkg.Unchecked, spec.Diagnostic{Pos: pos, Message: fmt.Sprintf("%s: %s is not checked: %v", r.op.Name, what, why)})
}

var operatorWords = map[spec.ExprKind]string{
	spec.ExprAdd: "add", spec.ExprSubtract: "subtract", spec.ExprMultiply: "multiply", spec.ExprDivide: "divide",
}

func (r ruleBuilder) node(e *spec.Expr) *Node {
	n := &Node{Kind: string(e.Kind), Text: e.Text, Argument: max(0, slices.Index(r.op.Arguments, e.Argument)), Index: int64(e.Index)}
	switch e.Kind {
	case spec.ExprNumber:
		n.Index = e.Number
	case spec.ExprSymbol:
		n.Index = int64(len(r.rules.Counts))
		r.rules.Counts = append(r.rules.Counts, r.counts(e.Index))
	case spec.ExprDimension:
		// Every dimension with one name is one variable, so that any of them can give its size.
		if dimensions, err := r.op.Dimensions(e.Argument); err == nil && dimensions[e.Index].Kind == spec.ExprDimension {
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
		tuples := signature.model.Tuples
		count, err := strconv.ParseInt(string(tuples[0].Types[symbol]), 10, 64)
		if err != nil || slices.ContainsFunc(tuples, func(t *spec.Tuple) bool { return t.Types[symbol] != tuples[0].Types[symbol] }) {
			counts = append(counts, "Unknown")
		} else {
			counts = append(counts, strconv.FormatInt(count, 10))
		}
	}
	return counts
}
