package mlirtext

import "github.com/tosagen/tosagen/internal/model/graph"

const (
	resourcesStart = "{-#"
	resourcesEnd   = "#-}"
	// alignmentBytes start every resource, and are no part of its data.
	alignmentBytes = 4
)

// denseResource reads the rest of dense_resource<name> : type.
func (p *parser) denseResource() *graph.Constant {
	p.expect('<')
	name := string(p.wordOrString("a resource's name"))
	p.expect('>')
	p.expect(':')
	constant := p.constants.one()
	constant.Type = p.valueType()
	p.resourceUses[name] = append(p.resourceUses[name], constant)
	return constant
}

// resourceSection reads the rest of {-# dialect_resources: { builtin: { name: "0x…" } } #-}.
func (p *parser) resourceSection() {
	for i := 0; !p.acceptMark(resourcesEnd); i++ {
		if i > 0 {
			p.expect(',')
		}
		p.openResources("dialect_resources", func() {
			for j := 0; p.more(j, '}'); j++ {
				p.openResources("builtin", p.builtinResources)
			}
		})
	}
}

// openResources reads key: {, and leaves the rest to read if the key is the wanted one.
func (p *parser) openResources(wanted string, read func()) {
	isWanted := string(p.wordOrString("a key of the resources")) == wanted
	p.expect(':')
	p.expect('{')
	if isWanted {
		read()
	} else {
		p.skipThrough('}')
	}
}

func (p *parser) builtinResources() {
	for i := 0; p.more(i, '}'); i++ {
		name := string(p.wordOrString("a resource's name"))
		p.expect(':')
		place := p.tokenPlace()
		raw := p.hexString()
		if raw.size < alignmentBytes {
			p.fail(place, "the resource %q lacks the %d bytes that give its alignment", name, alignmentBytes)
		}
		raw.size -= alignmentBytes
		if raw.bytes != nil {
			raw.bytes = raw.bytes[alignmentBytes:]
		}
		p.resources[name] = raw
		p.linkResource(name)
	}
}

// linkResource gives its data to the constants that wait for a resource. MLIR leaves a resource out to elide it.
func (p *parser) linkResource(name string) {
	raw, held := p.resources[name]
	for _, constant := range p.resourceUses[name] {
		constant.Elided = !held
		if held {
			// MLIR does not say how a resource holds elements of less than a byte, and compilers differ.
			storeRaw(constant, raw, encodingOf(constant.Type.Element).width < 8)
		}
	}
	delete(p.resourceUses, name)
}
