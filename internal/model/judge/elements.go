package judge

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A spelling is what the revision makes of an element type that a reader has named.
type spelling struct {
	element graph.Element
	// name is the revision's. For an unsigned or quantized type that it lacks, it is the type to use instead, so that
	// the other rules still apply.
	name   spec.Type
	isTOSA bool
}

// spellingOf remembers the first types that it meets. A model has so few that a list is quicker than a map.
func (j *Judge) spellingOf(e graph.Element) spelling {
	const mostKept = 32
	for i := range j.types {
		if j.types[i].element == e {
			return j.types[i]
		}
	}
	found := j.newSpelling(e)
	if len(j.types) < mostKept {
		j.types = append(j.types, found)
	}
	return found
}

func (j *Judge) spell(e graph.Element) spec.Type { return j.spellingOf(e).name }

// storageWidth returns the digits in the name of an unsigned or quantized type: 8 for ui8 and !quant.uniform<i8>.
func storageWidth(e graph.Element) string {
	return strings.TrimFunc(e.Name, func(c rune) bool { return !unicode.IsDigit(c) })
}

func (j *Judge) newSpelling(e graph.Element) spelling {
	name := e.Name
	var candidates []string
	switch width := storageWidth(e); {
	case e.Kind == graph.PlainElement:
		// Some revisions add "fn" to the names of the floating-point types that have no infinity.
		candidates = []string{name, strings.TrimSuffix(name, "_t") + "fn_t"}
	case e.Kind == graph.UnsignedElement:
		name, candidates = "i"+width+"_t", []string{"u" + width + "_t", "uint" + width + "_t"}
	case e.Kind == graph.QuantizedElement && width != "" && strings.Trim(width, "0123456789") == "":
		name = "i" + width + "_t"
	}
	for _, candidate := range candidates {
		if slices.Contains(j.program.Types, spec.Type(candidate)) {
			return spelling{e, spec.Type(candidate), true}
		}
	}
	return spelling{e, spec.Type(name), false}
}

// elementFault says why the revision has no such element type, or returns "".
func (j *Judge) elementFault(e graph.Element) string {
	switch s := j.spellingOf(e); {
	case s.isTOSA:
		return ""
	case e.Kind == graph.UnsignedElement:
		return "has the unsigned type " + e.Name + ", but TOSA's integers have no sign; change it to " +
			s.name.Short() + " with mlir-opt --tosa-convert-integer-type-to-signless"
	case e.Kind == graph.QuantizedElement:
		return "has a quantized type, but TOSA has none; use the type that stores it, " + s.name.Short() +
			", and give zero points and scales as operands"
	}
	return "has the element type " + e.Name + ", which TOSA does not have"
}

// elementType returns the name under which the program gets an element type. It reports a type that the revision
// lacks, unless the operator's signatures will say more.
func (b *binding) elementType(arg *rules.Argument, e graph.Element) spec.Type {
	s := b.spellingOf(e)
	isReplaced := e.Kind == graph.UnsignedElement || e.Kind == graph.QuantizedElement
	if s.isTOSA || !isReplaced && (arg.ElementType != "" || arg.Enum != nil) {
		return s.name
	}
	message := b.elementFault(e)
	flag := b.site.op.Attribute(arg.Name + "_unsigned")
	if e.Kind == graph.UnsignedElement && flag != nil && flag.Int == 0 {
		message += ", and set " + flag.Name
	}
	// A list would else repeat the fault for each member.
	fault := b.site.violation(rules.RuleTypes, arg.Name, message)
	if faults := b.site.faults; len(faults) == 0 || faults[len(faults)-1] != fault {
		b.site.faults = append(b.site.faults, fault)
	}
	return s.name
}
