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
	p := &parser{file: source.Name}
	p.scanner.Init(bytes.NewReader(text))
	p.scanner.Mode = scanner.ScanIdents | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	p.scanner.Error = func(_ *scanner.Scanner, message string) { p.fail(message) }
	p.next()
	table := &Table{}
	unread := map[string]*[]*Operator{"profileComplianceMap": &table.Profiles, "extensionComplianceMap": &table.Extensions}
	for range len(unread) {
		operators := unread[p.token]
		if operators == nil {
			p.unexpected("an assignment to each of profileComplianceMap and extensionComplianceMap")
			break
		}
		delete(unread, p.token)
		scope := "Extension"
		if operators == &table.Profiles {
			scope = "Profile"
		}
		p.next()
		p.expect("=")
		*operators = p.operators(scope)
		p.expect(";")
	}
	if p.token != "" {
		p.unexpected("the end of the file")
	}
	return table, p.faults.Err()
}

// parser stops at its first fault: after one, its token stays empty.
type parser struct {
	file    string
	scanner scanner.Scanner
	token   string
	faults  spec.Diagnostics
}

func (p *parser) next() string {
	token := p.token
	if p.faults == nil {
		p.scanner.Scan()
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

func (p *parser) operators(scope string) []*Operator {
	var operators []*Operator
	seen := map[string]bool{}
	p.list(func() {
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
		p.closeBrace()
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
