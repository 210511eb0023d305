package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
)

// A walker goes through a model once, in the order of the file. It checks the graph's own rules, carries what it
// infers from each operation to the next, and sorts the operations into classes.
type walker struct {
	*Judge
	sites       []site
	classes     classes
	borders     []borderTensor
	graphFaults []Violation
	gaps        gaps
	err         error

	definitions definitions
	undefined   []undefinedUse
	visited     map[*graph.Graph]*scope
	scope       *scope
	variables   map[string]declaration

	fixedInputs map[*graph.Graph][]graph.Type // the types that the user gives a graph's inputs
	callers     map[*graph.Graph]int          // how often operations name each nested graph
	outermost   *graph.Graph                  // the one that is being walked; nil outside all graphs
	borderUses  map[*graph.Value]*borderUse   // of its inputs and outputs

	args      []rules.Value // room for one operation's arguments
	splats    map[splat]rules.Value
	allowance graph.Allowance // for splats
	listed    int             // tensors and shapes' numbers in all lists so far
}

// A scope is a graph that is being walked, or has been.
type scope struct {
	// home is the nearest graph that is TOSA's own, which may be this one. Another dialect's region hides nothing.
	home   *scope
	open   bool
	depth  int64 // how many of TOSA's operations are around it
	height int64 // how deep the graphs in it lie, counted from itself
}

// An undefinedUse is a violation whose words depend on whether a definition follows.
type undefinedUse struct {
	value *graph.Value
	site  int // index of the operation, or -1 for a graph's output
	fault int // index among its faults, or among graphFaults
}

func newWalker(j *Judge) *walker {
	root := &scope{open: true}
	root.home = root
	return &walker{
		Judge: j, classes: classes{byKey: map[string]*class{}}, scope: root,
		visited: map[*graph.Graph]*scope{}, variables: map[string]declaration{}, splats: map[splat]rules.Value{},
	}
}

func (w *walker) model(m *graph.Model) error {
	size := len(m.Globals)
	for _, g := range m.Graphs {
		size += len(g.Inputs) + len(g.Operations)
	}
	w.definitions, w.sites, w.callers = newDefinitions(size), make([]site, 0, size), countCallers(m)
	// A module's variables hold for all of it, wherever they stand.
	for _, foreign := range []bool{false, true} {
		for _, op := range m.Globals {
			if op.Foreign == foreign {
				w.operation(op)
			}
		}
	}
	for _, g := range m.Graphs {
		w.outermostGraph(g)
	}
	w.explainUndefined()
	if w.err == nil && len(w.sites) == 0 {
		return w.refuseWithoutOperations()
	}
	return w.err
}

// refuseWithoutOperations returns nil only for a model that is TOSA's alone, and illegal although it has no operation.
func (w *walker) refuseWithoutOperations() error {
	const cause = "the file has no TOSA operation"
	if w.gaps.foreign.count > 0 {
		return &graph.Error{Message: cause + ", only " + w.gaps.foreignPhrase() + "; convert the model to TOSA first"}
	}
	loosest := limitsOf(w.largest)
	if len(w.graphFaults) > 0 || slices.ContainsFunc(w.borders, func(b borderTensor) bool { return !b.fits(loosest) }) {
		return nil
	}
	return &graph.Error{Message: cause + "; give a model that has some"}
}

func (w *walker) refuse(at graph.Place, format string, args ...any) {
	w.err = cmp.Or(w.err, refusal(at, format, args...))
}

// graph walks a graph in a new scope. A scope with no home yet is TOSA's own. inputTypes are what is known from
// outside of the types of the graph's inputs, or nil.
func (w *walker) graph(g *graph.Graph, inner *scope, inputTypes []graph.Type) {
	outer := w.scope
	inner.home, inner.open = cmp.Or(inner.home, inner), true
	w.visited[g], w.scope = inner, inner
	for _, fault := range g.Faults {
		w.graphFault(g, "%s", fault)
	}
	for i, input := range g.Inputs {
		d := definition{scope: inner}
		if len(inputTypes) == len(g.Inputs) {
			d.inferred = refine(input.Type, inputTypes[i])
		}
		if !w.definitions.add(input, d) {
			w.graphFault(g, "the input %s is defined twice", nameOf(input))
		}
	}
	for _, op := range g.Operations {
		w.operation(op)
	}
	if inner.home == inner {
		w.checkBorder(g)
	}
	inner.open, w.scope = false, outer
}

func (w *walker) graphFault(g *graph.Graph, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	w.graphFaults = append(w.graphFaults, Violation{Place: g.Place, Rule: RuleGraph, Message: message})
}

// typeOf returns all that is known so far of a value's type.
func (w *walker) typeOf(v *graph.Value) graph.Type { return w.definitions.of(v).typeOf(v) }

// checkScope says why the current graph cannot use a definition, or returns "". All that a nested graph uses should
// come through its inputs. Converters often leave a constant outside all the same, and the specification is silent on
// that, so it is a gap and no violation.
func (w *walker) checkScope(d *definition, user graph.Place) string {
	switch {
	case !d.scope.open:
		return "is defined in another graph"
	case d.scope.home == w.scope.home:
		return ""
	case !d.constant:
		return "is computed outside this graph; pass it as an input"
	}
	w.gaps.outerConstants.add(user)
	return ""
}

func (w *walker) explainUndefined() {
	for _, use := range w.undefined {
		faults := w.graphFaults
		if use.site >= 0 {
			faults = w.sites[use.site].faults
		}
		if w.definitions.of(use.value) == nil {
			faults[use.fault].Message += " is never defined"
		} else {
			faults[use.fault].Message += " is used before it is defined"
		}
	}
}

func (w *walker) operation(o *graph.Operation) {
	if o.Foreign {
		w.foreign(o)
		return
	}
	op := w.operator(o.Operator)
	b := binding{walker: w, site: site{op: o, rules: op}, op: op}
	s, index := &b.site, len(w.sites)
	w.sites = append(w.sites, site{}) // its place is before the operations of its graphs
	for _, fault := range o.Faults {
		s.fault(RuleGraph, "", "%s", fault)
	}
	for _, operand := range o.Operands {
		if d := w.definitions.of(operand); d == nil {
			w.undefined = append(w.undefined, undefinedUse{operand, index, len(s.faults)})
			s.fault(RuleGraph, "", "%s", nameOf(operand))
		} else if fault := w.checkScope(d, o.Place); fault != "" {
			s.fault(RuleGraph, "", "%s %s", nameOf(operand), fault)
		}
	}
	b.walkGraphs()
	b.checkVariable()
	result := b.classify()
	result.scope = w.scope
	inferred := b.inferredResults()
	for i, v := range o.Results {
		if inferred != nil {
			result.inferred = refine(v.Type, inferred[i])
		}
		if !w.definitions.add(v, result) {
			s.fault(RuleGraph, "", "%s is defined twice", nameOf(v))
		}
	}
	w.sites[index] = *s
}

// foreign passes over another dialect's operation, but not over the graphs in it.
func (w *walker) foreign(op *graph.Operation) {
	w.gaps.addForeign(op)
	w.noteForeignUses(op.Operands)
	w.noteForeignUses(op.Results)
	for _, g := range op.Graphs {
		if g != nil && w.visited[g] == nil {
			w.graph(g, &scope{home: w.scope.home}, nil)
			w.noteForeignUses(g.Outputs)
		}
	}
	for _, v := range op.Results {
		w.definitions.add(v, definition{scope: w.scope})
	}
}
