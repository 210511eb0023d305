// Package graph is a model as its file states it, in terms that belong to no file format. Every reader gives this
// form. A reader links names to values, and judges nothing: a Model may break any rule of TOSA.
package graph

// A Part is one model of a file, or the reason why it cannot be read. Only MLIR text can have several.
type Part struct {
	Line  int // where it starts, or 0 if it is the file's only part
	Model *Model
	Err   error
}

// A Model is a set of graphs that share variables and a target.
type Model struct {
	// Graphs are those that no operation holds: MLIR's functions, or a flatbuffer's entry blocks.
	Graphs []*Graph
	// Globals are the operations outside every graph, such as a module's variables.
	Globals []*Operation
	// Target is the target that the file declares, spelled as for --target, or "".
	Target      string
	TargetPlace Place
	// NewerFormat names the file's format, such as "schema 1.7", if the reader knows only older ones. Else it is "".
	NewerFormat string
}

// Main returns the graph that a user runs: the one named main, or else the first that is not private, or else the
// first. It is nil if there is none.
func (m *Model) Main() *Graph {
	for _, g := range m.Graphs {
		if g.Name == "main" {
			return g
		}
	}
	for _, g := range m.Graphs {
		if !g.Private {
			return g
		}
	}
	if len(m.Graphs) == 0 {
		return nil
	}
	return m.Graphs[0]
}

// Operators returns the names of the operators in the outermost graphs, in the order of their first use.
func (m *Model) Operators() []string {
	var names []string
	seen := map[string]bool{}
	for _, g := range m.Graphs {
		for _, op := range g.Operations {
			if !op.Foreign && !seen[op.Operator] {
				names, seen[op.Operator] = append(names, op.Operator), true
			}
		}
	}
	return names
}

// A Graph is a list of operations, with the values that it takes and gives.
type Graph struct {
	Name       string // "" if it is written inside its operation
	Private    bool   // a function of MLIR that only its module can call
	Place      Place
	Inputs     []*Value
	Operations []*Operation
	Outputs    []*Value // the very values that its inputs or operations define
	Faults     []string // as in Operation
}

// An Operation is one use of an operator.
type Operation struct {
	// Operator is the specification's name, such as CONV2D. A foreign operation has its dialect's: tensor.cast.
	Operator string
	// Foreign marks an operation of another dialect. Its results count as defined, and the graphs in it are judged.
	Foreign bool
	Place   Place
	// Operands and Results are in the file's order, however many there are. None is nil: a name that nothing defines
	// is a Value that is no graph's input and no operation's result.
	Operands []*Value
	Results  []*Value
	// Attributes include those that the format lets a file leave at their defaults. Operations may share them.
	Attributes []Attribute
	// Graphs are the nested graphs, in the order of the operator's arguments. One is nil if the file names it but
	// does not hold it. A nested graph that uses an outer value has that very Value among its operands.
	Graphs []*Graph
	// Faults are what is wrong here that the linked form cannot show, such as a use that states another type than the
	// definition. Each is a clause in lower case.
	Faults []string
}

// The operators that declare and use variables, whose attributes [Attribute] describes.
const (
	Variable      = "VARIABLE"
	VariableRead  = "VARIABLE_READ"
	VariableWrite = "VARIABLE_WRITE"
)

// renamed pairs the names that one operator has in different revisions of the specification.
var renamed = [][2]string{{"AVG_POOL2D_ADAPTIVE", "AVG_POOL2D_V2"}, {"MAX_POOL2D_ADAPTIVE", "MAX_POOL2D_V2"}}

// OtherName returns the name that an operator had before it was renamed, or has since. It is "" for most operators.
func OtherName(operator string) string {
	for _, names := range renamed {
		switch operator {
		case names[0]:
			return names[1]
		case names[1]:
			return names[0]
		}
	}
	return ""
}

// A Value is a tensor or a shape. One that a file defines twice is the result of both operations.
type Value struct {
	Name string // as the file spells it: %0, or softmax/in
	Type Type
	// Number is the value's own among those of its model, from 1, or 0 if it has none. A table by these numbers is far
	// quicker than a map.
	Number int
}

// A Place is where something stands in a file. Text has lines; a flatbuffer has only names.
type Place struct {
	Line, Column int // from 1, or 0

	Graph  string // the name of the block
	Index  int    // of the operation in its block, from 1, or 0 for the block itself
	Tensor string // the name of the operation's first result

	Layer string // the name that the model's author knows the operation by, if the file has one
}
