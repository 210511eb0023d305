// Package golang prepares the data of the generated Go package.
package golang

import (
	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Package is the data of the Go package: the tables, and the rules of its validator.
type Package struct {
	*compliance.Tables
	Rules            []*OperatorRules      // one for each of Operators
	MaxRank          *compliance.Constant  // MAX_RANK, or nil if no level has it
	MaxLog2Size      *compliance.Constant  // MAX_LOG2_SIZE, or nil
	MaxSlots         int                   // the most that one operator has
	MaxVariables     int                   // the most that one operator has
	OperatorRoutines []*compliance.Routine // each checks whole operations
	ArgumentRoutines []*compliance.Routine // each checks one argument
}

// NewPackage prepares the package. With a target, it holds only the signatures that the target gets.
func NewPackage(program *rules.Program, target *spec.Target, name string) (*Package, error) {
	b, err := compliance.NewBuilder(program, target, name, dialect)
	if err != nil {
		return nil, err
	}
	p := &Package{Tables: b.Tables, MaxRank: b.Maximum("MAX_RANK"), MaxLog2Size: b.Maximum("MAX_LOG2_SIZE")}
	spell := func(assertions []*rules.Assertion, own *rules.Argument) *compliance.Routine {
		return spellInGo(b, assertions, own)
	}
	routines := compliance.NewRoutineSet("checkArgument", spell)
	for _, op := range b.Operators {
		p.addRules(b, op)
		routines.Add(op, "check"+op.Name)
	}
	p.OperatorRoutines, p.ArgumentRoutines = routines.Operators(), routines.Arguments()
	return p, nil
}
