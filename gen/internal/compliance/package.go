package compliance

import (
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

// NewPackage prepares the package. With a target, it holds only the signatures that the target gets.
func NewPackage(program *rules.Program, target *spec.Target, name string) (*Package, error) {
	b, err := newBuilder(program, target, name, goDialect)
	if err != nil {
		return nil, err
	}
	p := &Package{Tables: b.Tables, MaxRank: b.maximum("MAX_RANK"), MaxLog2Size: b.maximum("MAX_LOG2_SIZE")}
	routines := newRoutineSet("checkArgument", b.spellInGo)
	for _, op := range b.Operators {
		p.addRules(b, op)
		routines.add(op, "check"+op.Name)
	}
	p.OperatorRoutines, p.ArgumentRoutines = routines.operators.all, routines.arguments.all
	return p, nil
}
