package pseudocode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
)

func (r *resolver) call(callee *Expr, arguments []*Expr) {
	const maxOverloads = 16 // a function with more is taken on trust
	if overloads := r.function(callee); len(overloads) > 0 && len(overloads) <= maxOverloads && !r.guessed {
		if problem := misfit(overloads, len(callee.Types), len(arguments)); problem != "" {
			r.reportAt(BadCall, callee, callee.Text, callee.Text+" "+problem)
		} else if len(overloads) == 1 {
			r.comparisons(callee, overloads[0], arguments)
		}
	}
	r.types(callee)
	r.exprs(arguments)
}

// comparisons finds a ")" that stands too late, as in "rank(a != rank(b))".
func (r *resolver) comparisons(callee *Expr, a arity, arguments []*Expr) {
	for i, argument := range arguments[:min(len(arguments), len(a.parameters))] {
		strength := precedence(argument.Text)
		compares := argument.Kind == Binary && (strength == precedence("==") || strength == precedence("<"))
		declared := a.parameters[i].Declared
		if compares && a.generics == 0 && declared != nil && !strings.HasPrefix(declared.Text, "bool") {
			const format = `%s gets a comparison for %s, which is no bool_t; is a ")" out of place?`
			r.reportAt(BadCall, argument, callee.Text, fmt.Sprintf(format, callee.Text, a.parameters[i].Name))
		}
	}
}

// types checks what stands in a name's angle brackets.
func (r *resolver) types(e *Expr) {
	r.exprs(e.Types)
	if e.Text != "is_same" || len(e.Types) != 2 || r.op == nil {
		return
	}
	r.sameType(e, e.Types[0], e.Types[1])
	r.sameType(e, e.Types[1], e.Types[0])
}

// sameType reports a test that compares one of the operator's symbolic types with a type that no row has.
func (r *resolver) sameType(test, symbol, other *Expr) {
	isInNoRow := numberType.MatchString(other.Text) && !r.globals.rowTypes[other.Text]
	if !isInNoRow || !slices.Contains(r.op.Symbols, symbol.Text) {
		return
	}
	signless := strings.NewReplacer("uint", "i", "int", "i").Replace(other.Text)
	hint := r.hint(signless, func() []string { return sortedKeys(r.globals.rowTypes) })
	message := fmt.Sprintf("%s is never %s, which is in no row%s", symbol.Text, other.Text, hint)
	r.reportAt(ImpossibleType, other, test.String(), message)
}

// misfit says why a call fits no overload, or returns "". Types may be left out where the arguments can give them.
func misfit(overloads []arity, types, arguments int) string {
	var wantedArguments, wantedTypes []string
	for _, a := range overloads {
		hasTooManyArguments := a.most >= 0 && arguments > a.most
		hasTooFewTypes := a.most == 0 && types < a.generics
		switch {
		case arguments < a.least || hasTooManyArguments:
			wantedArguments = append(wantedArguments, a.String())
		case a.generics > 0 && (types > a.generics || hasTooFewTypes):
			wantedTypes = append(wantedTypes, phrase.Count(a.generics, "type"))
		default:
			return ""
		}
	}
	either := func(list []string) string { return strings.Join(slices.Compact(list), " or ") }
	if wantedTypes != nil {
		return fmt.Sprintf("takes %s in angle brackets, but gets %d", either(wantedTypes), types)
	}
	return fmt.Sprintf("takes %s, but gets %d", either(wantedArguments), arguments)
}

func (a arity) String() string {
	switch {
	case a.most < 0:
		return "at least " + phrase.Count(a.least, "argument")
	case a.least < a.most:
		return strconv.Itoa(a.least) + " to " + phrase.Count(a.most, "argument")
	}
	return phrase.Count(a.most, "argument")
}
