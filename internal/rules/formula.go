package rules

// Formula gives one fact of an operation's outputs, or with loops, one for each of their rounds.
//
// An operator's formulas run in order, and each sees what the earlier ones gave. One changes nothing unless its subject
// is unknown and its value is a number that the subject can have. The variables in a formula read no output, so they
// can be computed at any time.
type Formula struct {
	Loops []*Loop // the outermost first; a loop whose count is unknown has no rounds
	If    *Expr   // a predicate; nil if the formula always applies
	// Subject is a KindLength, KindRank, KindTypeOf, KindDimension or KindElement of an output, or of its member.
	Subject   *Expr
	Value     *Expr
	Condition *Condition // where it was written; nil for what the XML says
}

// MaxInferredCount is the greatest rank or length that a formula can give. No level allows nearly as much.
const MaxInferredCount = 4096

// Walk visits every expression in the formula, but not the definitions of variables.
func (f *Formula) Walk(visit func(*Expr)) {
	for _, loop := range f.Loops {
		loop.Count.Walk(visit)
	}
	if f.If != nil {
		f.If.Walk(visit)
	}
	f.Subject.Walk(visit)
	f.Value.Walk(visit)
}

// String returns words such as "for i in axes(input): shape(output)[i] = shape(input)[i]".
func (f *Formula) String() string {
	text := f.Subject.String() + " = " + f.Value.String()
	if f.If != nil {
		text += " if " + f.If.String()
	}
	return loopsText(f.Loops) + text
}

// FormulaVariables returns the variables that some formulas use, each after those that it uses itself.
func FormulaVariables(formulas []*Formula) []*Variable {
	return variablesIn(func(visit func(*Expr)) {
		for _, f := range formulas {
			f.Walk(visit)
		}
	})
}
