package mlirtext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A body is a region that is being read.
type body struct {
	kind    bodyKind
	graph   *graph.Graph // nil for a module, whose contents go to the model
	nesting int          // how many operations' graphs enclose this one's operations
	// ended says that the current block has had its return or yield, and returns that any block has.
	ended, returns bool
}

type bodyKind uint8

const (
	moduleBody bodyKind = iota
	functionBody
	tosaBody // a graph of COND_IF or WHILE_LOOP
	foreignBody
)

// An argument is a region's input that is named before the region.
type argument struct {
	name  string
	typed graph.Type
}

// nestedBody starts a graph of an operation, after its opening brace.
func (p *parser) nestedBody(outer *body, operation *graph.Operation) *body {
	inner := &body{kind: tosaBody, graph: &graph.Graph{Place: p.place()}, nesting: outer.nesting + 1}
	inner.graph.Place.Column--
	if operation.Foreign {
		inner.kind = foreignBody
	}
	if inner.nesting > graph.MaxNesting {
		p.refuseNesting()
	}
	operation.Graphs = append(operation.Graphs, inner.graph)
	return inner
}

// nestedRegion reads a region as the operation's next graph.
func (p *parser) nestedRegion(outer *body, operation *graph.Operation, arguments []argument) {
	p.expect('{')
	p.region(p.nestedBody(outer, operation), arguments)
}

// region reads blocks up to the closing brace. They make one graph, whose inputs are all their arguments.
func (p *parser) region(b *body, arguments []argument) {
	p.enter()
	outer := p.scopes.open(b.kind == moduleBody || b.kind == functionBody)
	for _, argument := range arguments {
		p.addInput(b, argument)
	}
	for !p.accept('}') {
		if p.peek() == '^' {
			p.blockLabel(b)
		} else {
			p.operation(b)
		}
	}
	p.scopes.close(outer)
	p.leave()
}

func (p *parser) addInput(b *body, input argument) {
	values := p.newValues(input.typed)
	p.scopes.define(input.name, values)
	if b.graph != nil {
		b.graph.Inputs = append(b.graph.Inputs, values[0])
	}
}

// blockLabel reads ^bb0(%a: type, …):.
func (p *parser) blockLabel(b *body) {
	p.name()
	if p.accept('(') {
		for i := 0; p.more(i, ')'); i++ {
			p.addInput(b, p.typedArgument())
		}
	}
	p.expect(':')
	b.ended = false
}

// typedArgument reads %a: type, and passes over its attributes and location.
func (p *parser) typedArgument() argument {
	name := p.newName()
	p.expect(':')
	typed := p.valueType()
	p.skipGroup('{')
	p.location()
	return argument{name, typed}
}

// newName reads the name of a value that is being defined.
func (p *parser) newName() string {
	if p.peek() != '%' {
		p.expected("a value such as %0")
	}
	return string(p.name())
}

// add puts an operation that has been read into its graph.
func (p *parser) add(b *body, operation *graph.Operation) {
	if b.graph == nil {
		p.model.Globals = append(p.model.Globals, operation)
		return
	}
	if b.ended {
		operation.Faults = append(operation.Faults, "it stands after the end of its graph")
	}
	b.graph.Operations = append(b.graph.Operations, operation)
}

// end takes the operands of a return or a yield as the graph's outputs.
func (p *parser) end(b *body, terminator *graph.Operation, kind operatorKind) {
	if b.graph == nil {
		p.fail(terminator.Place, "%s stands outside every function", terminator.Operator)
	}
	faults := terminator.Faults
	if b.kind == functionBody && kind == yieldKind || b.kind == tosaBody && kind == returnKind {
		faults = append(faults, fmt.Sprintf("%s on line %d cannot end it", terminator.Operator, terminator.Place.Line))
	}
	if b.ended {
		faults = append(faults, fmt.Sprintf("it ends a second time on line %d", terminator.Place.Line))
	}
	b.graph.Outputs = terminator.Operands
	b.graph.Faults = append(b.graph.Faults, faults...)
	b.ended, b.returns = true, true
}

// customModule reads the rest of module @name attributes {…} {…}.
func (p *parser) customModule(place graph.Place) {
	if p.peek() == '@' {
		p.symbol()
	}
	if p.acceptWord("attributes") {
		p.dictionary(p.moduleAttribute, nil)
	}
	p.moduleRegion(place)
}

func (p *parser) genericModule(place graph.Place) {
	p.genericContainer(p.moduleAttribute, func() { p.moduleRegion(place) })
}

func (p *parser) moduleRegion(place graph.Place) {
	outer := p.module
	p.module = place
	p.expect('{')
	p.region(&body{kind: moduleBody}, nil)
	p.module = outer
}

func (p *parser) moduleAttribute(key string) bool {
	if key != targetKey {
		return false
	}
	place := p.tokenPlace()
	target := p.attribute().Text
	switch {
	case !strings.HasPrefix(target, targetPrefix):
		p.fail(place, "%s is not written as #%s<…>", targetKey, targetKey)
	case p.model.Target == "":
		p.model.Target, p.model.TargetPlace = target, place
	case p.model.Target != target:
		p.refuse(place, "this module declares another target than the one on line %d; put each in a file of its own",
			p.model.TargetPlace.Line)
	}
	return true
}

// genericContainer reads the rest of a module or a function in generic form: () <{…}> ({…}) {…} : () -> ().
func (p *parser) genericContainer(attribute func(key string) bool, region func()) {
	p.expect('(')
	p.expect(')')
	p.properties(func() { p.dictionary(attribute, nil) })
	p.expect('(')
	region()
	p.expect(')')
	if p.peek() == '{' {
		p.dictionary(attribute, nil)
	}
	p.expect(':')
	p.functionType()
}

// customFunction reads the rest of func.func private @name(%a: type) -> type attributes {…} {…}.
func (p *parser) customFunction(place graph.Place) {
	private := p.acceptWord("private") || p.acceptWord("nested")
	p.acceptWord("public")
	b := &body{kind: functionBody, graph: &graph.Graph{Name: p.symbol(), Private: private, Place: place}}
	var arguments []argument
	var declared signature
	p.expect('(')
	for i := 0; p.more(i, ')'); i++ {
		if p.peek() != '%' {
			declared.inputs = append(declared.inputs, p.annotatedType())
			continue
		}
		arguments = append(arguments, p.typedArgument())
		declared.inputs = append(declared.inputs, arguments[len(arguments)-1].typed)
	}
	if p.acceptMark("->") {
		declared.results = p.functionResults()
	}
	if p.acceptWord("attributes") {
		p.skipGroup('{')
	}
	if !private && p.peek() == 0 {
		p.cutShort()
	}
	if !p.startsDictionary() { // a declaration
		return
	}
	p.expect('{')
	p.region(b, arguments)
	p.addFunction(b, declared)
}

func (p *parser) functionResults() (results []graph.Type) {
	if !p.accept('(') {
		return append(results, p.valueType())
	}
	for i := 0; p.more(i, ')'); i++ {
		results = append(results, p.annotatedType())
	}
	return results
}

// annotatedType reads a type in a function's signature, and passes over its attributes and location.
func (p *parser) annotatedType() graph.Type {
	typed := p.valueType()
	p.skipGroup('{')
	p.location()
	return typed
}

func (p *parser) genericFunction(place graph.Place) {
	b := &body{kind: functionBody, graph: &graph.Graph{Place: place}}
	var declared signature
	var hasBody bool
	attribute := func(key string) bool {
		switch key {
		case "sym_name":
			b.graph.Name = p.attribute().Text
		case "sym_visibility":
			b.graph.Private = p.attribute().Text != "public"
		case "function_type":
			declared = p.functionType()
		default:
			return false
		}
		return true
	}
	p.genericContainer(attribute, func() {
		p.expect('{')
		hasBody = p.peek() != '}'
		p.region(b, nil)
	})
	if hasBody {
		p.addFunction(b, declared)
	}
}

// addFunction compares a function with its signature, and adds it to the model.
func (p *parser) addFunction(b *body, declared signature) {
	function := b.graph
	p.model.Graphs = append(p.model.Graphs, function)
	inputs := function.Inputs
	branches := slices.ContainsFunc(function.Operations, func(o *graph.Operation) bool { return o.Foreign })
	if branches { // only another dialect can lead to further blocks, whose arguments follow those of the first
		inputs = inputs[:min(len(inputs), len(declared.inputs))]
	}
	compareSignature(function, "input", inputs, declared.inputs)
	switch last := len(function.Operations) - 1; {
	case b.returns:
		compareSignature(function, "output", function.Outputs, declared.results)
	case last < 0 || !function.Operations[last].Foreign:
		function.Faults = append(function.Faults, "it does not end with a return")
	}
}

func compareSignature(function *graph.Graph, role string, values []*graph.Value, declared []graph.Type) {
	if len(values) != len(declared) {
		function.Faults = append(function.Faults,
			fmt.Sprintf("its number of %ss is %d, but its signature has %d", role, len(values), len(declared)))
		return
	}
	for i, value := range values {
		if differ(value.Type, declared[i]) {
			function.Faults = append(function.Faults,
				fmt.Sprintf("its %s %s is %s, but its signature has %s", role, value.Name, value.Type, declared[i]))
		}
	}
}
