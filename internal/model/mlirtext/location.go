package mlirtext

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A location is what loc(…) says of layers' names. One that can give none, such as a place in a file, is nil.
type location struct {
	names []string    // its own, or once it is resolved all that it stands for
	alias string      // of another location, which may be defined later
	parts []*location // the members of a fused location, or the callee and caller of a call site
	// isCall says that only the first part with a name counts.
	isCall bool
}

// locations holds what waits for the aliases at the end of the file.
type locations struct {
	aliases map[string]*location
	located []locatedOperation
	early   []aliasUse // of aliases that were not defined yet
}

type locatedOperation struct {
	operation *graph.Operation
	location  *location
}

type aliasUse struct {
	name         string
	line, column int
}

// locate reads the location that may follow an operation.
func (p *parser) locate(operation *graph.Operation) {
	if found := p.location(); found != nil {
		p.locations.located = append(p.locations.located, locatedOperation{operation, found})
	}
}

// location reads loc(…) if it is there.
func (p *parser) location() *location {
	if p.peek() == 'l' && p.acceptWord("loc") {
		return p.locationBody()
	}
	return nil
}

func (p *parser) locationBody() *location {
	p.expect('(')
	found := p.innerLocation()
	p.skipThrough(')')
	return found
}

func (p *parser) innerLocation() *location {
	p.enter()
	defer p.leave()
	switch {
	case p.peek() == '#':
		return p.aliasLocation()
	case p.peek() == '"':
		return p.namedLocation()
	case p.acceptWord("callsite"):
		p.expect('(')
		call := &location{isCall: true, parts: []*location{p.innerLocation()}}
		if p.acceptWord("at") {
			call.parts = append(call.parts, p.innerLocation())
		}
		p.skipThrough(')')
		return call
	case p.acceptWord("fused"):
		p.skipGroup('<')
		p.expect('[')
		fused := &location{}
		for i := 0; p.more(i, ']'); i++ {
			if part := p.innerLocation(); part != nil {
				fused.parts = append(fused.parts, part)
			}
			p.skipValue()
		}
		return fused
	}
	p.acceptWord("unknown")
	return nil
}

// aliasLocation notes an alias that is not defined yet. Those of locations end the file, so a missing one shows a cut.
func (p *parser) aliasLocation() *location {
	place := p.place()
	name := string(p.name())
	if strings.Contains(name, ".") { // a dialect's own location
		p.skipGroup('<')
		return nil
	}
	if _, isDefined := p.attributeAliases[name]; isDefined {
		return p.locations.aliases[name]
	}
	p.locations.early = append(p.locations.early, aliasUse{name, place.Line, place.Column})
	return &location{alias: name}
}

// namedLocation reads "name", "name"(location) or "file":1:2 to 3:4.
func (p *parser) namedLocation() *location {
	text, _ := p.quoted()
	if p.peek() == ':' {
		for p.accept(':') || p.acceptWord("to") {
			p.take(span(p.ahead(), digit))
		}
		return nil
	}
	name := string(text)
	var inner *location
	if p.peek() == '(' {
		inner = p.locationBody()
	}
	if !graph.IsLayerName(name) {
		return inner
	}
	return &location{names: []string{name}}
}

// nameLayers gives each operation its layer's name, once all aliases have been read.
func (p *parser) nameLayers() {
	for _, use := range p.locations.early {
		if _, defined := p.attributeAliases[use.name]; !defined {
			p.refuse(graph.Place{Line: use.line, Column: use.column},
				"the location %s is never defined, so the file was cut short; copy or export it again", use.name)
		}
	}
	for _, located := range p.locations.located {
		located.operation.Place.Layer = graph.JoinLayerNames(p.resolve(located.location))
	}
}

// resolve returns the names that a location stands for. It works them out once, which also ends a circle of aliases.
func (p *parser) resolve(l *location) []string {
	if l == nil {
		return nil
	}
	parts := l.parts
	if l.alias != "" {
		parts = []*location{p.locations.aliases[l.alias]}
	}
	if p.depth >= graph.MaxNesting {
		return l.names
	}
	l.parts, l.alias = nil, ""
	p.enter()
	defer p.leave()
	for _, part := range parts {
		for _, name := range p.resolve(part) {
			if len(l.names) < graph.MaxLayerNames && !slices.Contains(l.names, name) {
				l.names = append(l.names, name)
			}
		}
		if l.isCall && l.names != nil {
			break
		}
	}
	return l.names
}
