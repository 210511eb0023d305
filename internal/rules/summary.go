package rules

// Summary is an operator's conditions as a person would write them: with its own arguments' names, and without what
// is only there for unknown values.
type Summary struct {
	Conditions  []Statement // in the order of their file
	Outputs     []Statement // the formulas of the outputs
	Definitions []string    // of the names that those use: "span_y = IH - 1 + pad_top + pad_bottom"
}

// Statement is what one rule says of one operator.
type Statement struct {
	Condition *Condition // nil for what the XML says
	Lines     []string   // "if per_channel: rank(input) >= 1"
}
