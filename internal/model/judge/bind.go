package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// An operator is the rules of one operator, with its arguments sorted as a file gives them.
type operator struct {
	*rules.Operator
	inputs, outputs    port
	attributes, graphs []*rules.Argument
	readsContents      []bool
	givesConstant      bool
	givesShape         bool
}

// A port is an operator's inputs, or its outputs.
type port struct {
	noun     string
	args     []*rules.Argument
	required int // how many values it takes at least
	hasList  bool
}

// operator returns nil if the revision has none of that name, nor one that was renamed from or to it.
func (j *Judge) operator(name string) *operator {
	if op, ok := j.operators[name]; ok {
		return op
	}
	compiled := j.program.Operator(name)
	if compiled == nil {
		compiled = j.program.Operator(graph.OtherName(name))
	}
	var op *operator
	if compiled != nil {
		op = newOperator(compiled)
	}
	j.operators[name] = op
	return op
}

// hasMet reports whether the judge has looked an operator up before.
func (j *Judge) hasMet(name string) bool {
	_, ok := j.operators[name]
	return ok
}

func newOperator(compiled *rules.Operator) *operator {
	op := &operator{Operator: compiled, readsContents: compiled.ReadsContents()}
	op.inputs.noun, op.outputs.noun = "operand", "result"
	for _, arg := range compiled.Arguments {
		switch {
		case arg.Category == spec.Input:
			op.inputs.add(arg)
		case arg.Category == spec.Output:
			op.outputs.add(arg)
			op.givesShape = op.givesShape || arg.Kind == spec.KindShape
			// Every shape that an operator gives is resolved at compile time.
			op.givesConstant = op.givesConstant || len(arg.ConstantIn) > 0 || op.givesShape
		case arg.Kind == spec.KindGraph:
			op.graphs = append(op.graphs, arg)
		default:
			op.attributes = append(op.attributes, arg)
		}
	}
	return op
}

func isList(arg *rules.Argument) bool {
	return arg.Kind == spec.KindTensorList || arg.Kind == spec.KindShapeList
}

func (p *port) add(arg *rules.Argument) {
	p.args = append(p.args, arg)
	if isList(arg) {
		p.hasList = true
	} else if !arg.Optional {
		p.required++
	}
}

// checkCount reports whether the port takes so many values.
func (p *port) checkCount(s *site, count int) bool {
	if count >= p.required && (p.hasList || count <= len(p.args)) {
		return true
	}
	takes := fmt.Sprint(p.required)
	if p.hasList {
		takes = "at least " + takes
	}
	if len(p.args) > 0 {
		names := make([]string, len(p.args))
		for i, arg := range p.args {
			names[i] = arg.Name
		}
		takes += ": " + strings.Join(names, ", ")
	}
	s.fault(RuleGraph, "", "it has %s, but must have %s", phrase.Count(count, p.noun), takes)
	return false
}

// A binding gives each of an operator's arguments its value in one operation.
type binding struct {
	*walker
	site site
	op   *operator // nil if the revision lacks it

	variableType graph.Type   // as declared, if the operation reads a variable
	changingBody *graph.Graph // if the operation is a loop whose later rounds may have other shapes than the first

	unusable       bool // a value has no type that the program could be told
	hasOpenOperand bool // a dimension, a rank or a shape's number is not known, other than a result's
	hasOpenResult  bool // the file leaves a result's dimension or rank open
	unread         bool // the numbers of a constant or an attribute matter, but are not known
}

// classify puts the operation into its class, and returns the part of a definition that all its results share.
func (b *binding) classify() definition {
	s, op := &b.site, b.op
	if op == nil {
		b.lacksOperator(s)
		isData := func(v *graph.Value) bool { return !isShape(v) }
		return definition{constant: !slices.ContainsFunc(s.op.Results, isData)}
	}
	b.gaps.addRules(op, s.op.Place)
	result := definition{constant: op.givesConstant}
	if !b.checkCounts() {
		return result
	}
	b.args = slices.Grow(b.args[:0], len(op.Arguments))[:len(op.Arguments)]
	clear(b.args)
	b.bindPort(op.inputs, s.op.Operands)
	b.bindPort(op.outputs, s.op.Results)
	b.bindGraphs()
	result.data = b.bindAttributes()
	if !b.unusable {
		var isNew bool
		if s.class, isNew = b.classes.find(op, b.args); isNew {
			b.infer(s.class)
		}
		result.class = s.class
	}
	b.gaps.addOperation(b)
	return result
}

// lacksOperator tells an operator of a later revision from one of which nothing is known.
func (w *walker) lacksOperator(s *site) {
	name, revision := s.op.Operator, w.program.Spec
	if compile.IsTOSAOperator(name) || compile.IsTOSAOperator(graph.OtherName(name)) {
		s.fault(RuleGraph, "", "specification %s does not have this operator", revision.Release())
		return
	}
	var names []string
	for _, op := range revision.Operators {
		names = append(names, op.Name)
	}
	hint := phrase.Hint(name, names)
	w.refuse(s.op.Place, "specification %s has no operator %s; give a newer one with --xml, or correct the name%s",
		revision.Release(), name, hint)
}

func (b *binding) checkCounts() bool {
	o := b.site.op
	operandsFit := b.op.inputs.checkCount(&b.site, len(o.Operands))
	resultsFit := b.op.outputs.checkCount(&b.site, len(o.Results))
	graphsFit := len(o.Graphs) == len(b.op.graphs)
	if !graphsFit {
		b.site.fault(RuleGraph, "", "it has %s, but must have %d",
			phrase.Count(len(o.Graphs), "graph"), len(b.op.graphs))
	}
	return operandsFit && resultsFit && graphsFit
}

// bindPort gives a list all the values that the other arguments leave.
func (b *binding) bindPort(p port, values []*graph.Value) {
	spare := len(values) - p.required
	for _, arg := range p.args {
		switch {
		case isList(arg):
			b.args[arg.Index] = rules.List(b.values(arg, values[:spare])...)
			values, spare = values[spare:], 0
			continue
		case arg.Optional && spare == 0:
			continue
		case arg.Optional:
			spare--
		}
		b.args[arg.Index], values = b.value(arg, values[0]), values[1:]
	}
}

// values returns the members of a list. A file can name one graph or one long shape any number of times, so its size
// does not bound them.
func (b *binding) values(arg *rules.Argument, values []*graph.Value) []rules.Value {
	if b.err != nil {
		return nil
	}
	members := make([]rules.Value, len(values))
	for i, v := range values {
		members[i] = b.value(arg, v)
		b.listed += max(len(members[i].Numbers), 1)
	}
	if b.listed > graph.MaxValues {
		b.refuse(b.site.op.Place, "the lists of operations hold more values than the limit of %d", graph.MaxValues)
		b.unusable = true
	}
	return members
}

func (b *binding) bindGraphs() {
	for i, arg := range b.op.graphs {
		b.args[arg.Index] = rules.Value{Form: rules.FormOpaque}
		if g := b.site.op.Graphs[i]; g != nil {
			b.args[arg.Index] = rules.Graph(b.values(arg, g.Inputs), b.values(arg, g.Outputs))
		}
	}
}

// bindAttributes returns the attribute that holds a tensor's data, if there is one.
func (b *binding) bindAttributes() (data *graph.Constant) {
	o := b.site.op
	for _, arg := range b.op.attributes {
		attribute := o.Attribute(arg.Name)
		if attribute != nil && (!attribute.IsDefault || !arg.Optional) {
			b.args[arg.Index] = b.attribute(arg, attribute)
			if attribute.Kind == graph.ConstantAttribute {
				data = attribute.Constant
			}
		}
	}
	for _, name := range b.op.LaterArguments {
		if attribute := o.Attribute(name); attribute != nil && attribute.Int != 0 {
			b.site.fault(rules.RuleArguments, name, "specification %s does not have it", b.program.Spec.Release())
		}
	}
	return data
}
