package mlirtext

import (
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A resultName is %name, or %name:2 for several results.
type resultName struct {
	name  string
	count int64
}

// A draft is an operation that is being read.
type draft struct {
	*graph.Operation
	operator *operator
	body     *body // in which it stands
	// named is how many results the names before it stand for.
	named int64
	// firstAttribute is where its attributes start in the parser's stack.
	firstAttribute int
	// dictionary is set if all of its attributes are those of one that was known already.
	dictionary *dictionary
}

// A dictionary is attributes that are known by their text.
type dictionary struct {
	attributes []graph.Attribute
	user       *operator         // the last to have just these
	kept       []graph.Attribute // with that one's defaults
}

// operation reads one operation, with its results' names and its location.
func (p *parser) operation(b *body) {
	firstName := len(p.resultNames)
	named := p.readResultNames()
	generic := p.peek() == '"'
	place := p.place()
	operator := p.operatorNamed(p.wordOrString("an operation"), place)
	// Only in its own regions can another dialect leave out its name.
	if !operator.qualified && !generic && b.kind != foreignBody {
		p.fail(place, "MLIR text needs an operation here, but has %+q", operator.name)
	}
	p.operationCount++
	if p.operationCount > graph.MaxOperations {
		p.refuse(place, "the file has more operations than the limit of %d", graph.MaxOperations)
	}
	if operator.kind == moduleKind || operator.kind == functionKind {
		p.container(operator.kind, generic, place)
		p.location()
	} else {
		d := draft{p.operations.one(), operator, b, named, len(p.attributeStack), nil}
		d.Operator, d.Foreign, d.Place = operator.name, operator.foreign, place
		if generic {
			p.genericOperation(&d)
		} else {
			p.customOperation(&d)
		}
		p.nameResults(&d, p.resultNames[firstName:])
		p.finish(&d)
		p.locate(d.Operation)
	}
	p.resultNames = p.resultNames[:firstName]
}

func (p *parser) container(kind operatorKind, generic bool, place graph.Place) {
	switch {
	case kind == moduleKind && generic:
		p.genericModule(place)
	case kind == moduleKind:
		p.customModule(place)
	case generic:
		p.genericFunction(place)
	default:
		p.customFunction(place)
	}
}

// readResultNames reads %a, %b:2 = if it is there, and returns how many results that names.
func (p *parser) readResultNames() (total int64) {
	if p.peek() != '%' {
		return 0
	}
	for more := true; more; more = p.accept(',') {
		result := resultName{p.newName(), 1}
		if p.accept(':') {
			place := p.tokenPlace()
			result.count = p.natural("a number of results")
			if result.count < 1 || result.count > graph.MaxOperations {
				p.fail(place, "a name cannot stand for %d results", result.count)
			}
		}
		p.resultNames = append(p.resultNames, result)
		total += result.count
	}
	p.expect('=')
	return total
}

func (p *parser) nameResults(d *draft, names []resultName) {
	if len(names) > 0 && d.named != int64(len(d.Results)) {
		p.fail(d.Place, "the numbers of results (%d) and of their types (%d) differ", d.named, len(d.Results))
	}
	rest := d.Results
	for _, result := range names {
		p.scopes.define(result.name, rest[:result.count])
		rest = rest[result.count:]
	}
}

// finish turns what the dialect wrote into what the specification means, and adds it to the graph.
func (p *parser) finish(d *draft) {
	switch kind := d.operator.kind; kind {
	case returnKind, yieldKind:
		p.end(d.body, d.Operation, kind)
		if kind == yieldKind {
			p.adoptConstants(d.Operands)
		}
	case arithConstantKind:
		p.noteConstant(d)
		p.add(d.body, d.Operation)
	default:
		if !d.Foreign {
			p.translate(d)
		}
		p.add(d.body, d.Operation)
	}
	p.attributeStack = p.attributeStack[:d.firstAttribute]
}

// genericOperation reads (operands) [successors] <{properties}> (regions) {attributes} : (types) -> types.
func (p *parser) genericOperation(d *draft) {
	p.expect('(')
	p.operands(d)
	p.expect(')')
	p.skipGroup('[')
	p.properties(func() { p.attributeDictionary(d) })
	if p.accept('(') {
		for i := 0; p.more(i, ')'); i++ {
			p.nestedRegion(d.body, d.Operation, nil)
		}
	}
	p.attributeDictionary(d)
	p.expect(':')
	p.operationType(d)
}

// properties reads <{…}> if it is there. Another dialect's properties need not be a dictionary.
func (p *parser) properties(dictionary func()) {
	if !p.accept('<') {
		return
	}
	if p.peek() != '{' {
		p.skipThrough('>')
		return
	}
	dictionary()
	p.expect('>')
}

// operands reads a list of values, which may be empty.
func (p *parser) operands(d *draft) {
	p.operandRoom = p.operandRoom[:0]
	for more := p.peek() == '%'; more; more = p.accept(',') {
		p.operandRoom = append(p.operandRoom, p.use())
	}
	d.Operands = p.valueLists.clone(p.operandRoom)
}

// operationType reads (types) -> types, checks the operands against it, and makes the results.
func (p *parser) operationType(d *draft) {
	p.typeRoom = p.typeList(p.typeRoom[:0])
	p.expectMark("->")
	d.Faults = p.useAs(d.Faults, d.Operands, p.typeRoom, d.Place)
	p.results(d)
}

// results reads the types after an arrow, and makes the results.
func (p *parser) results(d *draft) {
	p.typeRoom = p.resultTypes(p.typeRoom[:0])
	d.Results = p.newValues(p.typeRoom...)
}

// attributeDictionary reads {name = value, …} if it is there. Layers repeat, so it knows short ones by their text.
func (p *parser) attributeDictionary(d *draft) {
	const maxLength = 256
	if !p.startsDictionary() {
		return
	}
	if d.operator.kind == foreignKind {
		p.skipGroup('{')
		return
	}
	text := p.aheadThrough('}', maxLength)
	if cached, ok := p.dictionaries[string(text)]; ok && len(p.attributeStack) == d.firstAttribute {
		p.next += len(text)
		p.attributeStack = append(p.attributeStack, cached.attributes...)
		d.dictionary = cached
		return
	}
	spelling, start, line, first := string(text), p.offset(), p.line, len(p.attributeStack)
	isOwn := func(key string) bool { return !strings.Contains(key, ".") }
	read := func(key string) bool {
		if isOwn(key) {
			p.addAttribute(d, key, p.attribute())
		}
		return isOwn(key)
	}
	p.dictionary(read, func(key string) {
		if isOwn(key) {
			p.addAttribute(d, key, otherAttribute)
		}
	})
	whole := p.offset()-start == int64(len(spelling)) && p.line == line
	if whole && !strings.Contains(spelling, "dense_resource") {
		remember(p.dictionaries, spelling, &dictionary{attributes: p.attributes.clone(p.attributeStack[first:])})
	}
}

func (p *parser) addAttribute(d *draft, name string, value graph.Attribute) {
	if p.attributeOf(d, name) != nil {
		p.fail(d.Place, "this operation has the attribute %q twice", name)
	}
	if len(p.attributeStack)-d.firstAttribute >= maxAttributes {
		p.refuse(d.Place, "an operation has more attributes than the limit of %d", maxAttributes)
	}
	value.Name, d.dictionary = name, nil
	p.attributeStack = append(p.attributeStack, value)
}

// attributeOf returns an attribute that has been read, or nil.
func (p *parser) attributeOf(d *draft, name string) *graph.Attribute {
	read := graph.Operation{Attributes: p.attributeStack[d.firstAttribute:]}
	return read.Attribute(name)
}
