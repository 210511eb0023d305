package mlirtable

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// Parse reads a TosaComplianceData.h.inc of any release, or a compliance.meta. Bare tuples get the zero version.
// Its error is of type spec.Diagnostics.
func Parse(source spec.Source) (*Table, error) {
	text, err := textfile.Decode(source.Data)
	if err != nil {
		return nil, spec.Diagnostics{{Pos: spec.Pos{File: source.Name, Line: 1, Column: 1}, Message: err.Error()}}
	}
	file, err := parse(source.Name, text)
	return file.Table, err
}

// parse reads text as it stands, so that the places in the result are those of its bytes.
func parse(name string, text []byte) (*File, error) {
	p := &parser{file: name}
	p.scanner.Init(bytes.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments
	p.scanner.Error = func(_ *scanner.Scanner, message string) {
		// A comment may be in any encoding, and elsewhere such a byte is a wrong token.
		if message != "invalid UTF-8 encoding" {
			p.fail(message)
		}
	}
	p.next()
	table := &Table{}
	file := &File{Table: table, name: name, text: text}
	unread := map[string]*[]*Operator{"profileComplianceMap": &table.Profiles, "extensionComplianceMap": &table.Extensions}
	for range len(unread) {
		operators := unread[p.token]
		if operators == nil {
			p.unexpected("an assignment to each of profileComplianceMap and extensionComplianceMap")
			break
		}
		delete(unread, p.token)
		scope, places := "Extension", &file.extensions
		if operators == &table.Profiles {
			scope, places = "Profile", &file.profiles
		}
		p.next()
		p.expect("=")
		*operators = p.operators(scope, places)
		p.expect(";")
	}
	if p.token != "" {
		p.unexpected("the end of the file")
	}
	return file, p.faults.Err()
}

// parser stops at its first fault: after one, its token stays empty.
type parser struct {
	file    string
	scanner scanner.Scanner
	token   string
	passed  keyPlace // collects the tokens and comments of the key that is being read
	faults  spec.Diagnostics
}

func (p *parser) next() string {
	token := p.token
	p.passed.tokens = append(p.passed.tokens, token...)
	for p.faults == nil && p.scanner.Scan() == scanner.Comment {
		p.passed.comments = append(p.passed.comments, strings.TrimSuffix(p.scanner.TokenText(), "\r"))
	}
	p.token = p.scanner.TokenText()
	if p.faults != nil {
		p.token = ""
	}
	return token
}

func (p *parser) fail(message string) {
	if p.faults == nil {
		pos := p.scanner.Position
		if !pos.IsValid() {
			pos = p.scanner.Pos()
		}
		p.faults.Addf(spec.Pos{File: p.file, Line: pos.Line, Column: max(pos.Column, 1)}, "%s", message)
	}
	p.token = ""
}

func (p *parser) unexpected(want string) {
	if p.token == "" {
		p.fail("the table ends where " + want + " should follow")
	}
	p.fail(fmt.Sprintf("the table has %.40q where %s should stand", p.token, want))
}

func (p *parser) accept(token string) bool {
	return p.token == token && p.next() != ""
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected(strconv.Quote(token))
	}
}

// list reads members in braces.
func (p *parser) list(member func()) {
	p.expect("{")
	p.members(member)
}

func (p *parser) members(member func()) {
	for p.token != "}" && p.faults == nil {
		member()
		if !p.accept(",") {
			break
		}
	}
	p.expect("}")
}

func (p *parser) closeBrace() {
	p.accept(",")
	p.expect("}")
}

// scoped reads "Scope::" and leaves the name as the token.
func (p *parser) scoped(scope string) {
	p.expect(scope)
	p.expect(":")
	p.expect(":")
}

func (p *parser) operators(scope string, places *mapPlaces) []*Operator {
	var operators []*Operator
	seen := map[string]bool{}
	places.open = p.scanner.Offset + len("{")
	p.list(func() {
		p.passed = keyPlace{start: p.scanner.Offset}
		p.expect("{")
		name, err := strconv.Unquote(p.token)
		if err != nil {
			p.unexpected("an operator's name in quotes")
		} else if seen[name] {
			p.fail(fmt.Sprintf("the map already has %q, and C++ would drop this entry in silence", name))
		}
		op := &Operator{Name: name}
		seen[name] = true
		operators = append(operators, op)
		p.next()
		p.expect(",")
		p.list(func() { op.Groups = append(op.Groups, p.group(scope)) })
		p.accept(",")
		place := p.passed
		place.name, place.end = name, p.scanner.Offset+len("}")
		p.passed = keyPlace{}
		p.expect("}")
		if p.token == "," {
			place.afterComma = p.scanner.Offset + len(",")
		}
		places.keys = append(places.keys, place)
	})
	return operators
}

func (p *parser) group(scope string) *Group {
	group := &Group{}
	p.expect("{")
	p.list(func() {
		p.scoped(scope)
		group.Names = append(group.Names, p.next())
	})
	p.expect(",")
	p.list(func() { group.Entries = append(group.Entries, p.entry()) })
	if p.accept(",") && p.token != "}" {
		if p.token == "CheckCondition" {
			p.scoped(p.token)
		}
		if !slices.Contains([]string{"anyOf", "allOf"}, p.token) {
			p.unexpected("anyOf or allOf")
		}
		group.All = p.next() == "allOf"
	}
	p.closeBrace()
	return group
}

func (p *parser) entry() Entry {
	var entry Entry
	readType := func() {
		name, ok := strings.CutSuffix(p.token, "T")
		if !ok {
			p.unexpected("a type such as fp16T")
		}
		entry.Types = append(entry.Types, spec.Type(name+"_t"))
		p.next()
	}
	p.expect("{")
	if p.token != "{" {
		p.members(readType)
		return entry
	}
	p.list(readType)
	p.expect(",")
	p.scoped("SpecificationVersion")
	_, err := fmt.Sscanf(strings.ReplaceAll(p.token, "_", " "), "V %d %d", &entry.Version.Major, &entry.Version.Minor)
	if err != nil || p.token != VersionName(entry.Version, strings.HasSuffix(p.token, "_DRAFT")) {
		p.unexpected("a version such as V_1_0")
	}
	p.next()
	p.closeBrace()
	return entry
}
