package mlirtext

import "github.com/tosagen/tosagen/internal/model/graph"

// customOperation reads what follows an operation's name in custom form.
func (p *parser) customOperation(d *draft) {
	switch d.operator.kind {
	case plainKind, constShapeKind:
		p.plainOperation(d)
	case returnKind, yieldKind:
		p.terminator(d)
	case condIfKind:
		p.condIf(d)
	case whileLoopKind:
		p.whileLoop(d)
	case variableKind:
		p.variable(d)
	case variableReadKind, variableWriteKind:
		p.variableAccess(d)
	case arithConstantKind:
		p.arithConstant(d)
	default:
		p.foreignOperation(d)
	}
}

// plainOperation reads operands, attributes and a type. Up to MLIR 22 the attributes are a dictionary; later they
// stand alone, as in axis(1) nan_mode<IGNORE>.
func (p *parser) plainOperation(d *draft) {
	p.operands(d)
	for is(p.peek(), letter) {
		name := p.intern(p.word("an attribute's name"))
		if p.peek() == '<' {
			p.addAttribute(d, name, textAttribute(p.enumValue()))
			continue
		}
		p.expect('(')
		p.addAttribute(d, name, p.attribute())
		p.expect(')')
	}
	p.properties(func() { p.attributeDictionary(d) })
	p.attributeDictionary(d)
	p.expect(':')
	p.operationType(d)
}

// terminator reads %a, %b : type, type. A yield of nothing may still have the colon.
func (p *parser) terminator(d *draft) {
	p.skipGroup('{')
	p.operands(d)
	p.skipGroup('{')
	if len(d.Operands) == 0 {
		p.accept(':')
		return
	}
	p.expect(':')
	p.typeRoom = p.typeRoom[:0]
	for more := true; more; more = p.accept(',') {
		p.typeRoom = append(p.typeRoom, p.valueType())
	}
	d.Faults = p.useAs(d.Faults, d.Operands, p.typeRoom, d.Place)
}

// condIf reads either form of the operation, and then {…} else {…}:
//
//	%c -> (types)                              MLIR 21
//	%c (%a = %x) : type (types) -> types       later; the lists in parentheses are optional
func (p *parser) condIf(d *draft) {
	d.Operands = []*graph.Value{p.use()}
	p.assignments(d) // each region names its inputs again
	if p.accept(':') {
		p.typeRoom = append(p.typeRoom[:0], p.valueType())
		if p.peek() == '(' {
			p.typeRoom = p.typeList(p.typeRoom)
		}
		d.Faults = p.useAs(d.Faults, d.Operands, p.typeRoom, d.Place)
	}
	if p.acceptMark("->") {
		p.results(d)
	}
	p.nestedRegion(d.body, d.Operation, nil)
	if p.acceptWord("else") {
		p.nestedRegion(d.body, d.Operation, nil)
	}
	p.attributeDictionary(d)
}

// whileLoop reads (%a = %x) : (types) -> types {…} do {…}. The names are the inputs of the first region.
func (p *parser) whileLoop(d *draft) {
	arguments := p.assignments(d)
	p.expect(':')
	p.typeRoom = p.typeList(p.typeRoom[:0])
	p.expectMark("->")
	d.Faults = p.useAs(d.Faults, d.Operands, p.typeRoom, d.Place)
	for i := range arguments {
		arguments[i].typed = p.typeRoom[i]
	}
	p.results(d)
	p.nestedRegion(d.body, d.Operation, arguments)
	if !p.acceptWord("do") {
		p.expected(`"do"`)
	}
	p.nestedRegion(d.body, d.Operation, nil)
	if p.acceptWord("attributes") {
		p.attributeDictionary(d)
	}
}

// assignments reads (%a = %x, …) if it is there. It adds the values to the operands, and returns the names.
func (p *parser) assignments(d *draft) (arguments []argument) {
	if !p.accept('(') {
		return nil
	}
	for i := 0; p.more(i, ')'); i++ {
		arguments = append(arguments, argument{name: p.newName()})
		p.location()
		p.expect('=')
		d.Operands = append(d.Operands, p.use())
	}
	return arguments
}

// variable reads @name : type, or @name = initial value.
func (p *parser) variable(d *draft) {
	p.addAttribute(d, "name", textAttribute(p.symbol()))
	p.attributeDictionary(d)
	var declared graph.Type
	if p.accept('=') {
		place := p.tokenPlace()
		initial := p.attribute()
		if initial.Kind != graph.ConstantAttribute {
			p.fail(place, "a variable's initial value must be a tensor")
		}
		p.addAttribute(d, "initial_value", initial)
		declared = initial.Constant.Type
	} else {
		p.expect(':')
		declared = p.valueType()
	}
	p.addAttribute(d, "type", elementAttribute(declared.Element))
	if declared.Kind == graph.TensorType {
		p.addAttribute(d, "var_shape", graph.Attribute{Kind: graph.IntsAttribute, Ints: declared.Dims})
	}
}

// variableAccess reads @name : type for a read, and @name, %value : type for a write.
func (p *parser) variableAccess(d *draft) {
	p.addAttribute(d, "name", textAttribute(p.symbol()))
	p.attributeDictionary(d)
	if d.operator.kind == variableReadKind {
		p.expect(':')
		d.Results = p.newValues(p.valueType())
		return
	}
	p.expect(',')
	p.operands(d)
	p.expect(':')
	d.Faults = p.useAs(d.Faults, d.Operands, []graph.Type{p.valueType()}, d.Place)
}

func (p *parser) arithConstant(d *draft) {
	p.attributeDictionary(d)
	value := p.attribute()
	p.addAttribute(d, "value", value)
	var result graph.Type
	if value.Kind == graph.ConstantAttribute {
		result = value.Constant.Type
	}
	d.Results = p.newValues(result)
}
