package compile

import (
	"regexp"
	"slices"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/spec"
)

// Marks say where the conditions differ from the pseudocode on purpose. They change no rule: only lint reads them.
type Marks struct {
	Departures []Departure
	Implied    []Implied
}

// Marks returns those of the file, after those of the conditions that it extends.
func (c *Conditions) Marks() Marks { return c.marks }

// extend inherits the marks of a base, but not those of the rules that the file replaces.
func (m *Marks) extend(base Marks, ownRules []string) {
	isReplaced := func(implied Implied) bool { return slices.Contains(ownRules, implied.Rule) }
	m.Departures = slices.Concat(base.Departures, m.Departures)
	m.Implied = slices.Concat(slices.DeleteFunc(slices.Clone(base.Implied), isReplaced), m.Implied)
}

// Departure takes one ERROR_IF or REQUIRE to mean something other than it says, or lets it never fire.
type Departure struct {
	Scope
	Statement string  // the digest of its text, so that the departure lapses when the statement is edited
	Meant     Snippet // the condition in place of its own; zero if it is as meant, but cannot fire
}

// Implied lets a rule refuse operations that no ERROR_IF does, nor a REQUIRE of the operator's own code.
type Implied struct {
	Scope
	Rule      string
	Argument  string  // only violations that name this argument; empty for all
	If        Snippet // only operations of which this is true; zero for all
	ByRequire bool    // only operations that a REQUIRE of the library refuses
}

// Scope is the operators to which a mark applies. The zero value is all of them, and the pseudocode's library.
type Scope struct{ operators operatorList }

// Covers reports whether the scope has an operator. The empty name stands for the library.
func (s Scope) Covers(operator string) bool {
	return s.operators.names == nil || slices.Contains(s.operators.names, operator)
}

// Snippet is an expression in the language of the pseudocode.
type Snippet struct {
	Text string
	Pos  spec.Pos
}

func (s *Snippet) read(n yamlfile.Node) { *s = Snippet{oneLine(n.Text()), n.Pos} }

var digestPattern = regexp.MustCompile(`^[0-9a-f]{8}$`)

func (m *Marks) readDepartures(list yamlfile.Node) {
	for _, item := range list.Items() {
		var d Departure
		item.Require("statement", "note")
		item.Fields(yamlfile.Fields{
			"operators": d.operators.read,
			"meant":     d.Meant.read,
			"note":      yamlfile.Text(new(string)),
			"statement": func(n yamlfile.Node) {
				if d.Statement = n.Text(); n.IsText() && !digestPattern.MatchString(d.Statement) {
					n.Errorf("statement needs the eight digits that lint gives with its finding, not %q", d.Statement)
				}
			},
		})
		m.Departures = append(m.Departures, d)
	}
}

func (m *Marks) readImplied(list yamlfile.Node) {
	for _, item := range list.Items() {
		var implied Implied
		var names []yamlfile.Word
		item.Require("rules")
		item.Fields(yamlfile.Fields{
			"rules":     func(n yamlfile.Node) { names = n.Words() },
			"operators": implied.operators.read,
			"argument":  yamlfile.Text(&implied.Argument),
			"by":        func(n yamlfile.Node) { implied.ByRequire = n.Choice("require") != "" },
			"if":        implied.If.read,
			"note":      yamlfile.Text(new(string)),
		})
		for _, name := range names {
			implied.Rule = name.Text
			m.Implied = append(m.Implied, implied)
		}
	}
}
