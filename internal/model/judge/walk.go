package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
)

// A walker goes through a model once, in the order of the file. It checks the graph's own rules, and sorts the
// operations into classes.
type walker struct {
	*Judge
	sites       []site
	classes     classes
	graphFaults []Violation
	gaps        gaps
	err         error

	definitions []definition // by the mark of each value
	undefined   []undefinedUse
	visited     map[*graph.Graph]*scope
	scope       *scope
	variables   map[string]declaration
	entry       *graph.Graph  // the outermost graph that is being walked; nil outside all
	args        []rules.Value // room for one operation's arguments
	splats      map[splat][]int64
	allowance   graph.Allowance // for splats
	listed      int             // tensors and shapes' numbers in all lists so far
}

// A scope is a graph that is being walked, or has been.
type scope struct {
	// home is the nearest graph that is TOSA's own, which may be this one. Another dialect's region hides nothing.
	home   *scope
	open   bool
	depth  int64 // how many of TOSA's operations are around it
	height int64 // how deep the graphs in it lie, counted from itself
}

// A definition is what is known of a value.
type definition struct {
	value    *graph.Value
	scope    *scope
	constant bool            // a compile-time constant
	data     *graph.Constant // of a constant tensor
	numbers  []int64         // of a shape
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
		visited: map[*graph.Graph]*scope{}, variables: map[string]declaration{}, splats: map[splat][]int64{},
	}
}

func (w *walker) model(m *graph.Model) error {
	size := len(m.Globals)
	for _, g := range m.Graphs {
		size += len(g.Inputs) + len(g.Operations)
	}
	w.definitions, w.sites = make([]definition, 0, size), make([]site, 0, size)
	// A module's variables hold for all of it, wherever they stand.
	for _, foreign := range []bool{false, true} {
		for _, op := range m.Globals {
			if op.Foreign == foreign {
				w.operation(op)
			}
		}
	}
	for _, g := range m.Graphs {
		w.entry = g
		w.graph(g, &scope{})
	}
	w.explainUndefined()
	if w.err == nil && len(w.sites) == 0 {
		return &graph.Error{Message: "the file has no TOSA operation" + w.gaps.otherDialects()}
	}
	return w.err
}

func (w *walker) refuse(at graph.Place, format string, args ...any) {
	w.err = cmp.Or(w.err, refusal(at, format, args...))
}

// graph walks a graph in a new scope. One with no home yet is TOSA's own.
func (w *walker) graph(g *graph.Graph, inner *scope) {
	outer := w.scope
	inner.home, inner.open = cmp.Or(inner.home, inner), true
	w.visited[g], w.scope = inner, inner
	for _, fault := range g.Faults {
		w.graphFault(g, "%s", fault)
	}
	for _, input := range g.Inputs {
		if !w.define(input, definition{}) {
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

// checkBorder checks what a graph takes and gives.
func (w *walker) checkBorder(g *graph.Graph) {
	for _, input := range g.Inputs {
		if isShape(input) {
			w.graphFault(g, "the input %s is a shape, but a graph takes only tensors", nameOf(input))
		}
	}
	for _, output := range g.Outputs {
		if isShape(output) && (w.scope.depth > 0 || !hasOnlyShapes(g)) {
			w.graphFault(g, "the output %s is a shape, but a graph gives only tensors", nameOf(output))
		} else if isShape(output) {
			w.gaps.shapeGraph = true
		}
		if d := w.definitionOf(output); d == nil {
			w.undefined = append(w.undefined, undefinedUse{output, -1, len(w.graphFaults)})
			w.graphFault(g, "the output %s", nameOf(output))
		} else if fault := w.reach(d); fault != "" {
			w.graphFault(g, "the output %s %s", nameOf(output), fault)
		}
	}
}

func isShape(v *graph.Value) bool { return v.Type.Kind == graph.ShapeType }

// hasOnlyShapes reports whether a graph has no tensor at all. That is no network but a test of shape operators, which
// has nothing else to give, and which Arm's conformance tests count as legal.
func hasOnlyShapes(g *graph.Graph) bool {
	isOther := func(v *graph.Value) bool { return !isShape(v) }
	givesOther := func(op *graph.Operation) bool { return slices.ContainsFunc(op.Results, isOther) }
	return len(g.Inputs) == 0 && !slices.ContainsFunc(g.Operations, givesOther)
}

func nameOf(v *graph.Value) string {
	isBlank := func(b byte) bool { return b <= ' ' }
	if len(v.Name) > 0 && v.Name[0] == '%' && !slices.ContainsFunc([]byte(v.Name), isBlank) {
		return v.Name
	}
	return fmt.Sprintf("%q", v.Name)
}

// define reports false if the value has a definition already.
func (w *walker) define(v *graph.Value, d definition) bool {
	if w.definitionOf(v) != nil {
		return false
	}
	d.value, d.scope, v.Mark = v, w.scope, len(w.definitions)
	w.definitions = append(w.definitions, d)
	return true
}

// definitionOf returns nil if the walk has met none so far.
func (w *walker) definitionOf(v *graph.Value) *definition {
	if v.Mark < len(w.definitions) && w.definitions[v.Mark].value == v {
		return &w.definitions[v.Mark]
	}
	return nil
}

// reach says why the current graph cannot use a definition, or returns "". A nested graph is an attribute, and so
// fixed at compile time: it may refer to a constant around it, but all else has to come through its inputs.
func (w *walker) reach(d *definition) string {
	switch {
	case !d.scope.open:
		return "is defined in another graph"
	case d.scope.home != w.scope.home && !d.constant:
		return "is computed outside this graph; pass it as an input"
	}
	return ""
}

func (w *walker) explainUndefined() {
	for _, use := range w.undefined {
		faults := w.graphFaults
		if use.site >= 0 {
			faults = w.sites[use.site].faults
		}
		if w.definitionOf(use.value) == nil {
			faults[use.fault].Message += " is never defined"
		} else {
			faults[use.fault].Message += " is used before it is defined"
		}
	}
}

func (w *walker) operation(op *graph.Operation) {
	if op.Foreign {
		w.foreign(op)
		return
	}
	index, s := len(w.sites), site{op: op}
	w.sites = append(w.sites, s)
	for _, fault := range op.Faults {
		s.fault(RuleGraph, "", "%s", fault)
	}
	for _, operand := range op.Operands {
		if d := w.definitionOf(operand); d == nil {
			w.undefined = append(w.undefined, undefinedUse{operand, index, len(s.faults)})
			s.fault(RuleGraph, "", "%s", nameOf(operand))
		} else if fault := w.reach(d); fault != "" {
			s.fault(RuleGraph, "", "%s %s", nameOf(operand), fault)
		}
	}
	w.nestedGraphs(&s)
	w.checkVariable(&s)
	result := w.classify(&s)
	for _, v := range op.Results {
		if !w.define(v, result) {
			s.fault(RuleGraph, "", "%s is defined twice", nameOf(v))
		}
	}
	w.sites[index] = s
}

func (s *site) fault(rule rules.Rule, argument, format string, args ...any) {
	s.faults = append(s.faults, s.violation(rule, argument, fmt.Sprintf(format, args...)))
}

func (w *walker) nestedGraphs(s *site) {
	here := w.scope.home
	for _, g := range s.op.Graphs {
		if g == nil {
			continue
		}
		inner := w.visited[g]
		switch {
		case inner == nil:
			// Operations further in answer for their own depth.
			inner = &scope{depth: here.depth + 1}
			w.graph(g, inner)
			s.nesting = max(s.nesting, inner.depth)
		case inner.open:
			s.fault(RuleGraph, "", "it runs %q, of which it is itself a part", g.Name)
		default:
			s.nesting = max(s.nesting, here.depth+1+inner.height)
		}
		here.height = max(here.height, 1+inner.height)
	}
}

// foreign passes over another dialect's operation, but not over the graphs in it.
func (w *walker) foreign(op *graph.Operation) {
	w.gaps.countForeign(op.Operator)
	for _, g := range op.Graphs {
		if g != nil && w.visited[g] == nil {
			w.graph(g, &scope{home: w.scope.home})
		}
	}
	for _, v := range op.Results {
		w.define(v, definition{})
	}
}
