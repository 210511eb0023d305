package judge

import (
	"iter"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// RuleGraph is the rule of what no single operation shows.
const RuleGraph rules.Rule = "graph"

// A Violation is one reason why a model is not legal.
type Violation struct {
	Place     graph.Place
	Operator  string // "" if it concerns a graph as a whole
	Argument  string // "" if it concerns the whole operation
	Rule      rules.Rule
	Condition string // the name of the condition or of the backend's rule, or ""
	Message   string
	// Restriction is the backend's rule that refuses the operation, or nil.
	Restriction *rules.Restriction
}

// A Verdict is all that was found out about one model.
type Verdict struct {
	Target   *spec.Target // nil if the question was whether any would do
	Declared bool         // the target is the model's own
	Backend  string       // the name of the device that has the target, or ""
	Tallies  []Tally      // for a device, each operator in the order of first use

	Violations []Violation // in the order of the file
	Operations int         // of TOSA
	Failing    int         // operations with a violation
	NeverLegal int         // those of the failing operations that no target allows

	Smallest []*spec.Target // empty if no target allows the model
	// SmallestForRest takes the place of an empty Smallest. It is for the operations that some target allows.
	SmallestForRest []*spec.Target
	Reasons         []Reason // why the parts of those targets are needed

	Gaps    []Gap
	Outputs []graph.Value // of the main graph, with all that was inferred of their types

	// Detail keeps the whole model in memory, which nothing else in the verdict does.
	Detail *Detail
}

// Legal reports whether no violation was found.
func (v *Verdict) Legal() bool { return len(v.Violations) == 0 }

// Complete reports whether every rule was checked on all of the model.
func (v *Verdict) Complete() bool { return len(v.Gaps) == 0 }

// Detail is what was found out about each operation and value of a model.
type Detail struct {
	sites       []site
	violations  [][]Violation // of each site; nil if the model is legal on some target, and none was named
	definitions definitions
}

// Operations yields each operation of TOSA with its violations, in the order of the file, nested graphs included.
func (d *Detail) Operations() iter.Seq2[*graph.Operation, []Violation] {
	return func(yield func(*graph.Operation, []Violation) bool) {
		for i, s := range d.sites {
			var violations []Violation
			if d.violations != nil {
				violations = d.violations[i]
			}
			if !yield(s.op, violations) {
				return
			}
		}
	}
}

// TypeOf returns a value's type, with all that was inferred of it.
func (d *Detail) TypeOf(v *graph.Value) graph.Type { return d.definitions.of(v).typeOf(v) }
