package cpp

import (
	"encoding/binary"

	"github.com/tosagen/tosagen/internal/rules"
)

// cppType is how a declaration of some type starts.
type cppType string

const (
	typeValue     cppType = "const Facts &"
	typeNumber    cppType = "Number "
	typePredicate cppType = "bool "
	typeForms     cppType = "Form "
	typeChoice    cppType = "Choice "
	typeMapping   cppType = "Mapping "
	typeEnum      cppType = "EnumId "
	typeText      cppType = "const char *"
	typePart      cppType = "Part "
)

// The kinds of term that are no kind of expression.
const (
	kindLiteral   rules.Kind = "literal"   // the source code in term.code
	kindParameter rules.Kind = "parameter" // of the routine that is being written
	kindLookUp    rules.Kind = "lookUp"    // (key, mapping, otherwise)
	kindIsUnknown rules.Kind = "isUnknown" // (number), which a comparison and its opposite say together
	kindFor       rules.Kind = "for"       // (count, statement)
	kindRequire   rules.Kind = "require"   // (predicate, argument, needs, message, parts...); code is its Rule
	kindFill      rules.Kind = "fill"      // (predicate, output, [index,] number); code is the function that fills
	kindPart      rules.Kind = "part"      // (operands...); code is the function that makes a Part of them
)

// term is an expression or a statement of the header. Equal terms are one object, so pointers compare them.
type term struct {
	kind     rules.Kind
	typ      cppType // empty for a statement
	code     string  // of a literal, or the function that it calls if that is not named for its kind
	name     string  // of the local or the parameter that holds it; empty if it is written where it is used
	number   int     // an argument's place, or the depth of a loop or of its index
	operands []*term // a loop has its count, and then its body

	id          uint64
	indices     uint64 // bit n is set if it reads the index of a loop around it that has the depth n
	hasLoop     bool
	hasArgument bool
	isVolatile  bool // it reads an output that is being inferred
}

// isInvariant reports whether a term has one value throughout an operator's routine.
func (t *term) isInvariant() bool { return t.indices == 0 && !t.isVolatile }

func (t *term) isLoop() bool {
	switch t.kind {
	case rules.KindAll, rules.KindAny, rules.KindSum, rules.KindProduct, kindFor:
		return true
	}
	return false
}

func (t *term) isConnective() bool { return t.kind == rules.KindAnd || t.kind == rules.KindOr }

// isInput reports whether the routine of a rule gets the term from its caller.
func (t *term) isInput() bool {
	return t.kind == rules.KindArgument || t.name != "" && t.isInvariant() && t.hasArgument
}

// terms holds every distinct term.
type terms map[termKey]*term

type termKey struct {
	kind       rules.Kind
	typ        cppType
	code, name string
	number     int
	operands   string // their ids
	isVolatile bool
}

// intern returns the one object for a term, with the fields that follow from its operands.
func (all terms) intern(t term) *term {
	var ids []byte
	t.indices, t.hasLoop, t.hasArgument = 0, t.isLoop(), t.kind == rules.KindArgument
	for _, operand := range t.operands {
		ids = binary.AppendUvarint(ids, operand.id)
		t.indices |= operand.indices
		t.hasLoop = t.hasLoop || operand.hasLoop && operand.name == ""
		t.hasArgument = t.hasArgument || operand.hasArgument
		t.isVolatile = t.isVolatile || operand.isVolatile
	}
	if t.kind == rules.KindIndex {
		t.indices = 1 << t.number
	} else if t.isLoop() {
		t.indices &^= 1 << t.number
	}
	key := termKey{t.kind, t.typ, t.code, t.name, t.number, string(ids), t.isVolatile}
	if all[key] == nil {
		added := t
		added.id = uint64(len(all))
		all[key] = &added
	}
	return all[key]
}
