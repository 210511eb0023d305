package cpp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
)

// longestName keeps a user's names from filling a line.
const longestName = 36

// camel returns some words as the name of a local, cut to longestName.
func camel(words string) string {
	name := text.Camel(words)
	if name = name[:min(len(name), longestName)]; !isWord(name) {
		return "value"
	}
	return name
}

// pascal is camel for the rest of a function's or a constant's name. It leaves out what is no ASCII.
func pascal(words string) string {
	toASCII := func(r rune) rune {
		if r > '~' {
			return ' '
		}
		return r
	}
	name := text.Pascal(strings.TrimSuffix(strings.Map(toASCII, words), " t")) // the end of nan_mode_t
	return name[:min(len(name), 50)]
}

// takenNames are what a local must not hide: the templates' functions that rules call, their variables, the indices of
// loops, and the lower-case macros of well-known system headers.
var takenNames = strings.Fields(`checker inference values i j k l m
	all any sum product rounds isUnknown known choose lookUp minOf maxOf pow2 bitLength bitsOf blockSizeOf isFloating
	ifEqual ifNotEqual ifLess ifLessOrEqual ifGreater ifGreaterOrEqual
	typeName enumName contentOf shapeOf numbersOf whatIsLacking levelName
	unknown overflow divisionByZero absent wholeOperation noNeeds noArgument backend backendName specRelease opCount
	typeNames profileNames extensionNames levelNames maximumNames versionNames supported maxima operators arguments
	slots types requirements ranges typeSpellings typeFacts typeCount typeDistances notOfferedDistance enumValues
	profileCount versions levels largest levelMaxima maxArguments maxOutputs maxInferredCount operatorChecks
	operatorFormulas argumentTypings contentNames firstContentNames
	near far small hyper pascal cdecl interface i386 sun mips sparc vector pixel`)

// takenPrefixes start the names of generated routines and arrays.
var takenPrefixes = []string{"check", "infer", "needs", "mapping"}

// namespace hands out names that differ from each other. It holds the type of each.
type namespace map[string]cppType

func (n namespace) isFree(name string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	isTaken := slices.Contains(takenNames, name) || slices.ContainsFunc(takenPrefixes, hasPrefix)
	return n[name] == "" && !isTaken && text.IsCPPName(name)
}

// local returns the wanted name if it is free, and otherwise that name with a prefix or a suffix.
func (n namespace) local(wanted string, typ cppType) string {
	capitalized := strings.ToUpper(wanted[:1]) + wanted[1:]
	name := wanted
	switch {
	case n.isFree(name):
	case n[name] == "":
		name = "the" + capitalized
	case n[name] == typeValue && typ == typeNumber:
		name += "Value"
	case typ == typePredicate:
		name += "2"
	default:
		name = "other" + capitalized
	}
	for i := 2; !n.isFree(name); i++ {
		if name = fmt.Sprint(wanted, i); n[name] == "" && !n.isFree(name) {
			name = fmt.Sprint("the", capitalized, i)
		}
	}
	n[name] = typ
	return name
}

// globalNames are those of the header's routines and constants.
type globalNames map[string]bool

// newGlobalNames reserves the names of those functions of the templates that a routine's name could clash with.
func newGlobalNames() globalNames {
	return globalNames{
		"check": true, "checkTarget": true, "checkOnTarget": true, "checkFacts": true, "checkInOrder": true,
		"checkValues": true, "checkOperation": true, "infer": true,
	}
}

// claim returns the first of some names that is free, or else the last one with a number.
func (n globalNames) claim(wanted ...string) string {
	last := wanted[len(wanted)-1]
	for i := 2; !slices.ContainsFunc(wanted, n.isFree); i++ {
		wanted = []string{fmt.Sprint(last, "_", i)}
	}
	name := wanted[slices.IndexFunc(wanted, n.isFree)]
	n[name] = true
	return name
}

func (n globalNames) isFree(name string) bool { return !n[name] }

// nouns say what a term of some kind computes.
var nouns = map[rules.Kind]string{
	rules.KindAdd: "total", rules.KindSum: "total", rules.KindSubtract: "difference", rules.KindMultiply: "multiple",
	rules.KindProduct: "multiple", rules.KindDivide: "quotient", rules.KindRemainder: "rest",
	rules.KindMin: "least", rules.KindMax: "greatest", rules.KindPow2: "power", rules.KindBitLength: "width",
	rules.KindBits: "width", rules.KindKnown: "firstKnown", rules.KindChoose: "chosen", kindLookUp: "mapped",
	rules.KindTypeOf: "type", rules.KindRank: "rank", rules.KindLength: "length", rules.KindElement: "element",
	rules.KindDimension: "size", rules.KindNamedSize: "size", rules.KindOrder: "order", rules.KindOrderWith: "order",
	rules.KindEqual: "mayBeEqual", rules.KindNotEqual: "mayDiffer", rules.KindLess: "mayBeLess",
	rules.KindLessOrEqual: "mayBeAtMost", rules.KindGreater: "mayBeGreater", rules.KindGreaterOrEqual: "mayBeAtLeast",
	rules.KindAnd: "allMayHold", rules.KindAll: "allMayHold", rules.KindOr: "oneMayHold", rules.KindAny: "oneMayHold",
	rules.KindFails: "cannotHold", rules.KindHasForm: "hasForm", kindIsUnknown: "isNotKnown",
}

var nounsOfTypes = map[cppType]string{
	typeValue: "value", typeNumber: "number", typePredicate: "mayHold", typeForms: "forms", typeChoice: "choice",
	typeMapping: "table", typeEnum: "enumId", typeText: "message", typePart: "part",
}

// noun returns a name for a local that holds a term.
func noun(t *term) string {
	switch {
	case t.name != "":
		return t.name
	case nouns[t.kind] != "":
		return nouns[t.kind]
	}
	return nounsOfTypes[t.typ]
}

// commonNoun returns a name for a parameter that stands for several terms, or "" if they have no word in common.
func commonNoun(uses []*term) string {
	common := strings.Split(text.Snake(noun(uses[0])), "_")
	for _, t := range uses[1:] {
		words := strings.Split(text.Snake(noun(t)), "_")
		common = slices.DeleteFunc(common, func(word string) bool { return !slices.Contains(words, word) })
	}
	if name := strings.Join(common, " "); name == text.Snake(noun(uses[0])) || len(name) > 2 {
		return camel(name)
	}
	return ""
}
