package compliance

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Package is the data of the Go package: the tables, and the rules of its validator.
type Package struct {
	*Tables
	Rules            []*OperatorRules // one for each of Operators
	MaxRank          *Constant        // MAX_RANK, or nil if no level has it
	MaxLog2Size      *Constant        // MAX_LOG2_SIZE, or nil
	MaxSlots         int              // the most that one operator has
	MaxVariables     int              // the most that one operator has
	OperatorRoutines []*Routine       // each checks whole operations
	ArgumentRoutines []*Routine       // each checks one argument
}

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

// NewPackage prepares the package. With a target, it holds only the signatures that the target gets.
func NewPackage(program *rules.Program, target *spec.Target, name string) (*Package, error) {
	b, err := newBuilder(program, target, name, goDialect)
	if err != nil {
		return nil, err
	}
	p := &Package{Tables: b.Tables, MaxRank: b.maximum("MAX_RANK"), MaxLog2Size: b.maximum("MAX_LOG2_SIZE")}
	routines := sharedRoutines{}
	for _, op := range b.Operators {
		p.addRules(b, op)
		joint := spellInGo(b, op.rules.Joint, nil)
		for _, arg := range slices.DeleteFunc(slices.Clone(op.rules.Arguments), hasNoOwnRules) {
			name := fmt.Sprint("checkArgument", len(p.ArgumentRoutines)+1)
			own := routines.share(spellInGo(b, arg.Own, arg), &p.ArgumentRoutines, name)
			joint.Calls = append(joint.Calls, Call{own.Name, arg.Index, arg.Name})
		}
		routine := routines.share(joint, &p.OperatorRoutines, "check"+op.Name)
		routine.Operators = append(routine.Operators, op.Constant)
	}
	return p, nil
}

func hasNoOwnRules(arg *rules.Argument) bool { return len(arg.Own) == 0 }
