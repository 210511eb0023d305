package compliance

import "strings"

// Dialect is how a language spells constants.
type Dialect struct {
	// Spell returns how a constant of some type, such as Op or ResizeMode, is declared and how it is used.
	Spell    func(kind, word string) (name, reference string)
	IsName   func(name string) bool // whether code may declare it
	Zero     string                 // the empty set, and no version
	Reserved []string               // what the templates declare, beside the names that every language has

	// These are nil for a language that writes words as Pascal does, sets with "|" and requirements in braces.
	Word        func(kind, name string) string // what Spell gets for a name of the specification
	Set         func(members []string) string
	Requirement func(version, profiles, extensions string) string
}

var sharedNames = strings.Fields(`Op DataType Profile Extension Level Maximum Version Target Requirement Signature
	Argument Category Kind ParseOp ParseDataType ParseProfile ParseExtension ParseLevel ParseVersion ParseTarget`)
