package mlirtext

import (
	"bytes"
	"strconv"
)

// Only its own dialect knows the custom syntax of a foreign operation. So the reader passes over tokens until
// something starts that can only be the next operation, and looks into each brace for a region.

// foreignOperation passes over an operation in unknown syntax, but reads its regions.
func (p *parser) foreignOperation(d *draft) {
	if len(p.fill()) == 0 { // the name itself may be cut
		p.cutShort()
	}
	var arguments []argument
	var previous byte
	for {
		line := p.line
		text := p.ahead()
		if p.startsNext(text, p.line != line, previous) {
			break
		}
		previous = text[0]
		p.foreignToken(d, &arguments)
	}
	d.Results = p.untypedValues(d.named, d.Place)
}

// foreignToken passes over a token, or a bracket with its contents. It collects the operands, and the names that may
// be the arguments of a later region.
func (p *parser) foreignToken(d *draft, arguments *[]argument) {
	switch c := p.peek(); {
	case c == '%' && nameLength(p.ahead()) > 1:
		p.foreignValue(d, arguments)
	case c == '"':
		p.quoted()
	case c == '(' || c == '[' || c == '{':
		p.next++
		line := p.line
		if text := p.ahead(); c == '{' && startsRegion(text, p.line != line) {
			p.foreignRegion(d, *arguments)
		} else {
			p.foreignGroup(d, arguments, closerOf(c))
		}
	case c == ')' || c == ']' || c == '}':
		p.fail(p.place(), "%q closes nothing", string(c))
	case c == '#' || c == '!' || c == '@' || c == '^' || is(c, wordByte):
		p.take(1 + span(p.ahead()[1:], wordByte))
		if p.touching('<') { // anywhere else it could be an operator
			p.skipGroup('<')
		}
	default:
		p.next++
	}
}

func (p *parser) foreignGroup(d *draft, arguments *[]argument, closer byte) {
	p.enter()
	for !p.accept(closer) {
		if c := p.peek(); c == 0 || c == ')' || c == ']' || c == '}' {
			p.expected(strconv.Quote(string(closer)))
		}
		p.foreignToken(d, arguments)
	}
	p.leave()
}

// foreignValue reads a name. It is an operand if it is defined, and may be a region's argument if it is not, or if it
// is written as a definition, as in %a: type.
func (p *parser) foreignValue(d *draft, arguments *[]argument) {
	name := p.name()
	known, found := p.scopes.find(name)
	if found {
		d.Operands = append(d.Operands, p.chooseResult(known))
	} else {
		known.name = string(name)
	}
	if !found || p.touching(':') {
		*arguments = append(*arguments, argument{name: known.name})
	}
}

// foreignRegion reads a region after its brace. The names get a scope of their own, since a block may repeat them.
func (p *parser) foreignRegion(d *draft, arguments []argument) {
	inner := p.nestedBody(d.body, d.Operation)
	inner.graph.Place = d.Place
	outer := p.scopes.open(false)
	inputs := p.untypedValues(int64(len(arguments)), d.Place)
	for i, argument := range arguments {
		if indexOf(&p.scopes, argument.name) < p.scopes.current.first {
			p.scopes.define(argument.name, inputs[i:i+1])
			inner.graph.Inputs = append(inner.graph.Inputs, inputs[i])
		}
	}
	p.region(inner, nil)
	p.scopes.close(outer)
}

// startsNext reports whether text, which is outside the operation's brackets, no longer belongs to the operation.
// previous is the first byte of the token before it, or 0 after the operation's name.
func (p *parser) startsNext(text []byte, startsLine bool, previous byte) bool {
	if len(text) == 0 || text[0] == '}' || hasPrefix(text, resourcesStart) {
		return true
	}
	if text[0] == '"' && previous == 0 && !startsLine { // a pattern names an operation: pdl.operation "tosa.add"(…)
		return false
	}
	name := operationName(text)
	if hasPrefix(name, dialectPrefix) || string(name) == "return" {
		return true
	}
	if previous == ',' || previous == '=' {
		return false
	}
	switch text[0] {
	case '%':
		name := operationName(afterResultNames(text))
		return isQualified(name) || startsLine && len(name) > 0
	case '^':
		return startsLine && isBlockLabel(text)
	case '#', '!':
		return p.depth == 0 && hasPrefix(trimSpace(text[nameLength(text):]), "=") && startsLine
	}
	return startsLine && previous != ':' && isQualified(name)
}

// startsRegion tells a region from attributes or a list, by the text after the brace.
func startsRegion(text []byte, startsLine bool) bool {
	switch {
	case hasPrefix(text, "^"):
		return true
	case hasPrefix(text, "%"):
		return len(operationName(afterResultNames(text))) > 0
	case hasPrefix(text, `"`):
		return len(operationName(text)) > 0
	}
	name := operationName(text)
	rest := trimSpace(text[len(name):])
	if hasPrefix(rest, "}") { // one operation or one attribute, which MLIR prints on the brace's line
		return startsLine && isQualified(name)
	}
	return len(name) > 0 && len(rest) > 0 && bytes.IndexByte([]byte("=,:"), rest[0]) < 0
}

// operationName returns the word that starts text, or the name of an operation in generic form.
func operationName(text []byte) []byte {
	if len(text) > 0 && is(text[0], letter) {
		return text[:span(text, wordByte)]
	}
	if !hasPrefix(text, `"`) {
		return nil
	}
	name := text[1 : 1+span(text[1:], nameByte)]
	if rest := text[1+len(name):]; hasPrefix(rest, `"`) && hasPrefix(trimSpace(rest[1:]), "(") {
		return name
	}
	return nil
}

// isQualified reports whether a name says that it is an operation's.
func isQualified(name []byte) bool {
	_, short := shortNames[string(name)]
	return short || bytes.IndexByte(name, '.') > 0
}

// afterResultNames returns what follows %a, %b:2 =, or nil if text does not start so.
func afterResultNames(text []byte) []byte {
	for hasPrefix(text, "%") {
		text = trimSpace(text[nameLength(text):])
		if hasPrefix(text, ":") {
			text = trimSpace(text[1:])
			text = trimSpace(text[span(text, digit):])
		}
		if hasPrefix(text, "=") {
			return trimSpace(text[1:])
		}
		if !hasPrefix(text, ",") {
			break
		}
		text = trimSpace(text[1:])
	}
	return nil
}

// isBlockLabel tells ^bb1(%a: type): from a branch's destination, which has no colon after it.
func isBlockLabel(text []byte) bool {
	text = trimSpace(text[nameLength(text):])
	for depth := 0; depth > 0 || hasPrefix(text, "("); text = text[1:] {
		if len(text) == 0 {
			return true
		}
		switch text[0] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return hasPrefix(trimSpace(text), ":")
}

// trimSpace drops the white space and comments at the start of text.
func trimSpace(text []byte) []byte {
	for len(text) > 0 {
		switch {
		case text[0] <= ' ':
			text = text[1:]
		case hasPrefix(text, "//"):
			end := bytes.IndexAny(text, "\r\n")
			if end < 0 {
				return nil
			}
			text = text[end:]
		default:
			return text
		}
	}
	return nil
}
