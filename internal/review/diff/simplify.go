package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

// facts is what is known where a statement stands, before any value is.
type facts struct {
	types    map[string]spec.Type // of the symbolic types, or of a function's type parameters
	unset    []string             // the attributes that are false
	newNames map[string]string    // of respelled types
}

// fires returns when an ERROR_IF finds an error, or a REQUIRE is not met.
func (f facts) fires(check pseudocode.Check) proposition {
	guards := f.allHold(check.Guards)
	switch {
	case check.Condition == nil:
		return guards.and(unknown(check.Text))
	case check.Keyword == "REQUIRE":
		return guards.and(f.simplify(check.Condition).not())
	}
	return guards.and(f.simplify(check.Condition))
}

func (f facts) allHold(guards []pseudocode.Guard) proposition {
	all := constant(true)
	for _, guard := range guards {
		switch {
		case guard.Condition == nil:
			all = all.and(unknown(f.spell(guard.Text)))
		case guard.Negated:
			all = all.and(f.simplify(guard.Condition).not())
		default:
			all = all.and(f.simplify(guard.Condition))
		}
	}
	return all
}

func (f facts) simplify(e *pseudocode.Expr) proposition {
	switch {
	case e.Kind == pseudocode.Paren && len(e.Operands) == 1:
		return f.simplify(e.Operands[0])
	case e.Kind == pseudocode.Prefix && e.Text == "!":
		return f.simplify(e.Operands[0]).not()
	case e.Kind == pseudocode.Binary && e.Text == "||":
		return f.simplify(e.Operands[0]).or(f.simplify(e.Operands[1]))
	case e.Kind == pseudocode.Binary && e.Text == "&&":
		return f.simplify(e.Operands[0]).and(f.simplify(e.Operands[1]))
	case e.Kind == pseudocode.Call && len(e.Operands) == 1 && e.Operands[0].Types != nil:
		// A test of types is written both with "()" and without.
		return f.simplify(e.Operands[0])
	case e.Kind == pseudocode.Name && slices.Contains(f.unset, e.Text):
		return constant(false)
	}
	if holds, isKnown := f.testTypes(e); isKnown {
		return constant(holds)
	}
	return unknown(f.spell(e.String()))
}

// testTypes answers the pseudocode's tests of types.
func (f facts) testTypes(e *pseudocode.Expr) (holds, isKnown bool) {
	if e.Kind == pseudocode.Binary && (e.Text == "==" || e.Text == "!=") {
		// Older revisions write "in_t != i8_t".
		a, b := f.typeOf(e.Operands[0]), f.typeOf(e.Operands[1])
		return (a == b) == (e.Text == "=="), a != "" && b != ""
	}
	if e.Text == "is_same" && len(e.Types) == 2 && e.Types[1].Text == "block_scale_t" {
		// A plain type is no instance of that, whatever its parameters are.
		t := f.typeOf(e.Types[0])
		return false, t != "" && t.BlockValue() == ""
	}
	types := make([]spec.Type, len(e.Types))
	for i, name := range e.Types {
		types[i] = f.typeOf(name)
		if types[i] == "" {
			return false, false
		}
	}
	if e.Text == "is_same" && len(types) == 2 {
		return types[0] == types[1], true
	}
	if len(types) != 1 {
		return false, false
	}
	switch name := string(types[0]); e.Text {
	case "is_block_scale":
		return types[0].BlockValue() != "", true
	case "is_integer":
		return strings.HasPrefix(name, "i"), true
	case "is_floating_point":
		return strings.HasPrefix(name, "f") || strings.HasPrefix(name, "bf"), true
	}
	return false, false
}

// typeOf returns the data type that a name stands for, or "" if that is not known.
func (f facts) typeOf(name *pseudocode.Expr) spec.Type {
	// The suffix tells a type from a variable such as input1.
	if t := spec.Type(f.spell(name.String())); t.Bits() > 0 && strings.HasSuffix(string(t), "_t") {
		return t
	}
	return ""
}

// spell replaces each name of a type with the type, in one spelling.
func (f facts) spell(text string) string {
	return word.ReplaceAllStringFunc(text, func(name string) string {
		return string(signless(cmp.Or(f.types[name], spec.Type(f.newNames[name]), spec.Type(name))))
	})
}

// signless returns i32_t for int32_t, which old revisions write in its place.
func signless(t spec.Type) spec.Type {
	if rest, ok := strings.CutPrefix(string(t), "int"); ok && t.Bits() > 0 {
		return spec.Type("i" + rest)
	}
	return t
}

// passedTo returns what a function knows of its type parameters in a call.
func (f facts) passedTo(generics []string, call *pseudocode.Expr) facts {
	passed := facts{types: map[string]spec.Type{}, newNames: f.newNames}
	for i, name := range call.Operands[0].Types {
		if i < len(generics) {
			passed.types[generics[i]] = f.typeOf(name)
		}
	}
	return passed
}
