// Package mlirtext reads a model from MLIR's text, in the custom and generic forms of MLIR 21 and later. It reads the
// file once and keeps no weights. It knows how the TOSA dialect is written, and nothing of TOSA's rules.
package mlirtext

import (
	"errors"
	"fmt"
	"io"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// Read returns the models in MLIR text: one for each part between lines of "// -----" that has more than comments.
// There is at least one. A part's error is the source's own, or a *graph.Error.
func Read(source io.Reader) []graph.Part {
	split := newSplitter(source)
	p := newParser(newScanner(split), 0)
	var parts []graph.Part
	for count := 1; ; count++ {
		part := p.part()
		if part.Err != nil || p.hasContent {
			parts = append(parts, part)
		}
		_, isRefusal := errors.AsType[*graph.Error](part.Err)
		if part.Err != nil && !isRefusal || p.operationCount > graph.MaxOperations {
			break // the source has failed, or the rest would pass the limit too
		}
		if err := catch(p.skipRest); err != nil {
			return append(parts, graph.Part{Line: p.line, Err: err})
		}
		if !split.nextPart() {
			break
		}
		if count == maxParts {
			message := fmt.Sprint("the file has more parts than the limit of ", maxParts)
			return append(parts, graph.Part{Line: p.line, Err: &graph.Error{Line: p.line, Column: 1, Message: message}})
		}
		p = newParser(p.restarted(), p.operationCount)
	}
	if len(parts) == 0 {
		return []graph.Part{{Model: &graph.Model{}}}
	}
	if len(parts) == 1 {
		parts[0].Line = 0
	}
	return parts
}

func (p *parser) part() graph.Part {
	line := p.line
	if err := catch(p.file); err != nil {
		return graph.Part{Line: line, Err: err}
	}
	return graph.Part{Line: line, Model: p.model}
}

// catch returns the error that a step of the parser ends with.
func catch(step func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	step()
	return nil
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
	attributeAliases map[string]*graph.Attribute // nil for one that TOSA has no use for
	locations        locations
	resourceSizes    map[string]int64
	resourceUses     map[string][]*graph.Constant // those that wait for their data, which follows them
	// arithConstants are the operations of arith.constant that no TOSA operation has used yet, by their results.
	arithConstants map[*graph.Value]*graph.Operation
	module         graph.Place            // where the innermost module starts
	variables      map[string]graph.Place // the module that first names each variable

	allowance      graph.Allowance
	depth          int
	valueCount     int
	operationCount int   // in this part and those before it
	hasContent     bool  // the part has more than comments
	untyped        int64 // see untypedValues

	// Caches, by text.
	types, scalars map[string]parsedType
	dictionaries   map[string]*dictionary
	operators      map[string]*operator
	words          map[string]string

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

func newParser(s scanner, operationCount int) *parser {
	return &parser{
		scanner:          s,
		operationCount:   operationCount,
		locations:        locations{aliases: map[string]*location{}},
		scalars:          map[string]parsedType{},
		model:            &graph.Model{},
		scopes:           newScopes(),
		typeAliases:      map[string]parsedType{},
		attributeAliases: map[string]*graph.Attribute{},
		resourceSizes:    map[string]int64{},
		resourceUses:     map[string][]*graph.Constant{},
		arithConstants:   map[*graph.Value]*graph.Operation{},
		variables:        map[string]graph.Place{},
		types:            map[string]parsedType{},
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
		p.hasContent = true
		switch {
		case c == '#' || c == '!':
			p.aliasDefinition()
		case p.acceptMark(resourcesStart):
			p.resourceSection()
		default:
			p.operation(&top)
		}
	}
	p.nameLayers()
	p.linkRemainingResources()
}

// aliasDefinition reads #name = attribute or !name = type.
func (p *parser) aliasDefinition() {
	name := string(p.name())
	p.expect('=')
	_, wasType := p.typeAliases[name]
	if wasType || p.attributeAliases[name] != nil { // what is cached may depend on the old definition
		p.types, p.dictionaries = map[string]parsedType{}, map[string]*dictionary{}
	}
	if name[0] == '!' {
		p.typeAliases[name] = p.anyType()
		return
	}
	var kept *graph.Attribute
	if p.acceptWord("loc") {
		p.locations.aliases[name] = p.locationBody()
	} else if value := p.attribute(); value.Kind != graph.OtherAttribute {
		kept = p.attributes.one()
		*kept = value
	}
	p.attributeAliases[name] = kept
}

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
