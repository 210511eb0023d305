package python

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/spec"
)

var dialect = compliance.Dialect{
	Word:   pythonWord,
	Spell:  pythonConstant,
	IsName: regexp.MustCompile(`^[A-Za-z]\w*$`).MatchString,
	Zero:   "None",
	Set:    func(members []string) string { return "[" + strings.Join(members, ", ") + "]" },
	Requirement: func(version, profiles, extensions string) string {
		return "_need(" + version + ", " + profiles + ", " + extensions + ")"
	},
	Reserved: strings.Fields(`Rule Violation Value Operation NoTargetError VERSIONS
		Any Callable Enum IntEnum Iterable Iterator Mapping NamedTuple Sequence SupportsFloat SupportsIndex TypeVar
		None True False KeyError NotImplemented NotImplementedError TypeError ValueError`),
}

var shortInteger = regexp.MustCompile(`^i(\d+)$`)

// pythonWord returns the name of an enum's member: INT8 for i8_t, and MX_COMMON for EXT-MX-COMMON.
func pythonWord(kind, name string) string {
	switch kind {
	case "Profile", "Extension":
		name = spec.ShortName(name)
	case "Maximum":
		name = strings.TrimPrefix(name, "MAX_")
	case "DataType":
		if spec.Type(name) == spec.NoType {
			return "NONE"
		}
		name = shortInteger.ReplaceAllString(spec.Type(name).Short(), "int$1")
	}
	return strings.ToUpper(text.Snake(name))
}

func pythonConstant(kind, word string) (name, reference string) {
	name = word
	if strings.IndexAny(word, "0123456789") == 0 {
		name = kind[:1] + word
	}
	switch kind {
	case "Version":
		return name, "Version(" + strings.Replace(word, "_", ", ", 1) + ")"
	case "DataType": // tables and rules know a type by its number
		return name, "_T_" + name
	}
	return name, kind + "." + name
}

// pythonTaken are the names that a rule's local variable must not have: keywords, the built-in functions that rules
// call, what every routine has, and "l", which linters refuse.
var pythonTaken = strings.Fields(`and as assert async await break class continue def del elif else except finally for
	from global if import in is lambda nonlocal not or pass raise return try while with yield
	all any range c name v values l`)

var (
	notInPythonName = regexp.MustCompile(`^[^a-z]+|\W`)
	loopIndex       = regexp.MustCompile(`^i\d+$`)
)

// pythonLocal returns a name for a variable, which another variable may have too.
func pythonLocal(name string) string {
	local := cmp.Or(notInPythonName.ReplaceAllString(text.Snake(name), ""), "unnamed")
	if slices.Contains(pythonTaken, local) || loopIndex.MatchString(local) {
		return local + "_"
	}
	return local
}
