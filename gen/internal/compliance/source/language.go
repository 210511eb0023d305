// Package source writes the rule program as functions that a person can read: each check under its name and its rule,
// with named locals, long expressions in steps, and lines that fit. A [Language] spells the parts.
package source

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
)

// Language spells expressions and statements. It gets their operands already spelled.
type Language interface {
	Syntax() Syntax
	// LocalName and FunctionName spell lower-case words, with spaces between them, as a name that code may declare.
	LocalName(words string) string
	FunctionName(words string) string

	// Shortcut returns code that reads a number which the language has computed in advance, and whether it has.
	Shortcut(e *rules.Expr) (Code, bool)
	// Term spells every kind of expression that has no method of its own below.
	Term(e *rules.Expr, operands []Code) Code
	// EnumValue spells a constant of an enum, as the right side of a comparison.
	EnumValue(constant string) Code
	// Flag spells KindGiven or KindConstant as a predicate.
	Flag(kind rules.Kind, value Code) Code
	// IsUnknown spells whether a number is unknown, or with negated, whether it is not.
	IsUnknown(number Code, negated bool) Code
	Not(predicate Code) Code
	// Connect spells an "and" or an "or" of any number of predicates.
	Connect(kind rules.Kind, predicates []Code) Code
	// Aggregate spells a sum, a product, an "all" or an "any".
	Aggregate(kind rules.Kind, loop Loop, body Code) Code
	// DefineRound declares a local function of an index, for one round of an aggregate. AggregateOf calls it.
	DefineRound(name string, kind rules.Kind, index string, steps []Code, result Code) Code
	AggregateOf(kind rules.Kind, count Code, round string) Code
	// LookUp spells a table's number for a key. The language declares the table.
	LookUp(table Table, key, otherwise Code) Code

	// Arguments declares a local for each argument. A name is empty if it is not used.
	Arguments(names []string) []Code
	Define(name string, value Code) Code
	// Loops returns the lines that open nested loops, and the statement that leaves them all. Each line opens a block.
	// The label is empty unless that statement has to leave more than one loop.
	Loops(loops []Loop, label string) (openings []Code, exit string)
	If(predicate Code) Code
	// Report returns the statements that note a violation. It gets the Expr of each part of the message, if it has one.
	Report(a *rules.Assertion, argument Code, parts []Code) []Code
	// Call runs a function that checks one argument.
	Call(function string, argument, value Code) Code
	// Set applies a formula by calling a method of a value, whose name it gets in words.
	Set(method string, value Code, operands []Code) Code
}

// Syntax is what differs between languages in blocks and comments.
type Syntax struct {
	Indent   string
	Comment  string
	EndBlock string // may be empty
	MaxDepth int    // of brackets; 0 for no limit
}

// Loop counts from 0 to just below Count.
type Loop struct {
	Index string
	Count Code
}

// Table is a [Mapping], spelled.
type Table struct {
	Words        string // say what it holds
	Name         string // of its declaration; Tables sets it
	Keys, Values []string
}

// Tables holds the tables that some functions use, each once.
type Tables struct {
	All   []Table
	names Scope
}

// Name returns the name of a table. A new table is added under the given name, with a number if that is taken.
func (t *Tables) Name(name string, table Table) string {
	for _, earlier := range t.All {
		if slices.Equal(earlier.Keys, table.Keys) && slices.Equal(earlier.Values, table.Values) {
			return earlier.Name
		}
	}
	table.Name = t.names.Take(name)
	t.All = append(t.All, table)
	return table.Name
}
