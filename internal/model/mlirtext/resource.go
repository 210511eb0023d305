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
	p.constantType(constant)
	if constant.Scales == 0 { // nothing says where a resource has its scales
		constant.NeededScales = 0
	}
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
		raw.digits = raw.digits[2*alignmentBytes:]
		p.linkResource(name, raw)
		p.resourceSizes[name] = raw.size
	}
}

// linkResource gives its data to the constants that wait for a resource.
func (p *parser) linkResource(name string, raw rawData) {
	for _, constant := range p.resourceUses[name] {
		// MLIR does not say how a resource holds elements of less than a byte, and compilers differ.
		p.storeRaw(constant, raw, encodingOf(constant.Type.Element).width < 8)
	}
	delete(p.resourceUses, name)
}

// linkRemainingResources handles the constants that no resource follows. MLIR leaves a resource out to elide it. If
// one came first, which MLIR never prints, only its size is still known.
func (p *parser) linkRemainingResources() {
	for name, constants := range p.resourceUses {
		for _, constant := range constants {
			constant.Elided = true
		}
		if size, held := p.resourceSizes[name]; held {
			p.linkResource(name, rawData{size: size})
		}
	}
}
