package python

import (
	"regexp"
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
	Reserved: strings.Fields(`Rule Violation Value Operation NoTargetError InferenceError VERSIONS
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
