// Package mlirtext reads a model from MLIR's text, in the custom and generic forms of MLIR 21 and later. It reads the
// file once and keeps no weights. It knows how the TOSA dialect is written, and nothing of TOSA's rules.
package mlirtext

import (
	"bytes"
	"io"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// Read returns the model in MLIR text. An error is the source's own, or a *graph.Error.
func Read(source io.Reader) (model *graph.Model, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			model, err = nil, cause.err
		default:
			panic(cause)
		}
	}()
	p := newParser(source)
	p.file()
	return p.model, nil
}

// maxCached keeps each cache small if little repeats.
const maxCached = 1024

// remember starts a full cache afresh, since what repeats in a model mostly does so soon.
func remember[T any](cache map[string]T, text string, value T) {
	if len(cache) == maxCached {
		clear(cache)
	}
	cache[text] = value
}

// A parser reads the grammar by recursive descent, and builds the model as it goes.
type parser struct {
	scanner
	model  *graph.Model
	scopes scopes

	typeAliases      map[string]parsedType
	attributeAliases map[string]*graph.Attribute // nil for an opaque one
	locationUses     []aliasUse
	resourceSizes    map[string]int64
	resourceUses     map[string][]*graph.Constant // those that wait for their data, which follows them
	// arithConstants are the operations of arith.constant that no TOSA operation has used yet, by their results.
	arithConstants map[*graph.Value]*graph.Operation
	module         graph.Place            // where the innermost module starts
	variables      map[string]graph.Place // the module that first names each variable

	allowance             graph.Allowance
	depth, operationCount int
	untyped               int64 // see untypedValues

	// Caches, by text.
	types        map[string]graph.Type
	dictionaries map[string]*dictionary
	operators    map[string]*operator
	words        map[string]string

	// Room that each operation uses again. The first two are stacks, since regions interrupt their operations.
	resultNames    []resultName
	attributeStack []graph.Attribute
	operandRoom    []*graph.Value
	typeRoom       []graph.Type
	digitRoom      []byte
	list           elementList

	operations slab[graph.Operation]
	attributes slab[graph.Attribute]
	constants  slab[graph.Constant]
	values     slab[graph.Value]
	valueLists slab[*graph.Value]
	integers   slab[int64]
	floats     slab[float64]
}

type aliasUse struct {
	name         string
	line, column int
}

func newParser(source io.Reader) *parser {
	return &parser{
		scanner:          newScanner(source),
		model:            &graph.Model{},
		scopes:           newScopes(),
		typeAliases:      map[string]parsedType{},
		attributeAliases: map[string]*graph.Attribute{},
		resourceSizes:    map[string]int64{},
		resourceUses:     map[string][]*graph.Constant{},
		arithConstants:   map[*graph.Value]*graph.Operation{},
		variables:        map[string]graph.Place{},
		types:            map[string]graph.Type{},
		dictionaries:     map[string]*dictionary{},
		operators:        map[string]*operator{},
		words:            map[string]string{},
	}
}

func (p *parser) file() {
	const byteOrderMark = "\uFEFF"
	if hasPrefix(p.fill(), byteOrderMark) {
		p.next += len(byteOrderMark)
		p.lineStart = p.offset()
	}
	top := body{kind: moduleBody}
	for c := p.peek(); c != 0; c = p.peek() {
		switch {
		case c == '#' || c == '!':
			p.aliasDefinition()
		case p.acceptMark(resourcesStart):
			p.resourceSection()
		default:
			p.operation(&top)
		}
	}
	for _, use := range p.locationUses {
		if _, defined := p.attributeAliases[use.name]; !defined {
			p.refuse(graph.Place{Line: use.line, Column: use.column},
				"the location %s is never defined, so the file was cut short; copy or export it again", use.name)
		}
	}
	p.linkRemainingResources()
}

// aliasDefinition reads #name = attribute or !name = type.
func (p *parser) aliasDefinition() {
	name := string(p.name())
	p.expect('=')
	_, wasType := p.typeAliases[name]
	if wasType || p.attributeAliases[name] != nil { // as in a file of several tests
		p.types, p.dictionaries = map[string]graph.Type{}, map[string]*dictionary{}
	}
	if name[0] == '!' {
		p.typeAliases[name] = p.anyType()
		return
	}
	var kept *graph.Attribute
	if value := p.attribute(); value.Kind != graph.OpaqueAttribute {
		kept = p.attributes.one()
		*kept = value
	}
	p.attributeAliases[name] = kept
}

// isAliasName tells #name from #dialect.name.
func isAliasName(name []byte) bool { return bytes.IndexByte(name, '.') < 0 }

// intern returns a word as a string, which its repeats share.
func (p *parser) intern(word []byte) string {
	if known, ok := p.words[string(word)]; ok {
		return known
	}
	text := string(word)
	remember(p.words, text, text)
	return text
}

// enter counts a step into something that can hold its own kind, so that recursion has a bound.
func (p *parser) enter() {
	// Graphs may nest to their limit inside modules and a function, and still hold types.
	const besideGraphs = 20
	p.depth++
	if p.depth > graph.MaxNesting+besideGraphs {
		p.refuseNesting()
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) refuseNesting() {
	p.refuse(p.place(), "regions or types nest deeper than the limit of %d", graph.MaxNesting)
}
