package compliance

// Routine is some assertions, spelled as one function. Operators and arguments whose code is the same share one.
type Routine struct {
	Name        string
	Operators   []*Constant  // whom it checks; empty for the routine of an argument
	Calls       []Call       // the routines of the arguments
	Definitions []Definition // the arguments and variables that Checks use
	Checks      []Check
}

// Call runs the routine of one argument.
type Call struct {
	Routine  string
	Argument int    // counted from 0
	Name     string // of the argument
}

// Definition is a local variable.
type Definition struct{ Name, Value string }

// Check is one assertion. Its fields are source code.
type Check struct {
	Loops    []Definition // each index, and what it stays below
	Holds    string
	Rule     string
	Argument string
	Needs    Requirements
	Message  string
}
