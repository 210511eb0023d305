package cpp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance/source"
	"github.com/tosagen/tosagen/internal/rules"
)

// A rule gives each of its operators an assertion or a formula, and written out one by one those would take too long
// to compile and to read. So all uses of a rule that have the same outline share one routine, and where they differ,
// the routine has a parameter.

// rule is the uses of one rule that have the same outline.
type rule struct {
	ruleKey
	uses []*use

	routine    *Routine
	parameters []*parameter
}

// ruleKey tells rules apart.
type ruleKey struct {
	label     string // its name, or else its Rule; empty for a formula of the XML
	topic     string // what it checks, if it has no name
	condition string // the name that its violations carry; may be empty
	outline   string
}

// use is an assertion or a formula.
type use struct {
	rule      *rule
	place     int // among the rule's uses
	statement *term
	written   string // as the XML or a file of rules has it
	operator  string // the first that has it, as a part of a name
}

// parameter stands for one term in each use of a rule.
type parameter struct {
	*term
	values []*term
}

// ruleList holds rules in the order of their first use.
type ruleList struct {
	all       []*rule
	byOutline map[ruleKey]*rule
}

// add adds a use to its rule. It returns the use, or an earlier one that is the same.
func (l *ruleList) add(key ruleKey, u use) *use {
	key.outline = outline(u.statement)
	r := l.byOutline[key]
	if r == nil {
		r = &rule{ruleKey: key}
		l.byOutline[key] = r
		l.all = append(l.all, r)
	}
	for _, earlier := range r.uses {
		if earlier.statement == u.statement && earlier.written == u.written {
			return earlier
		}
	}
	u.rule, u.place = r, len(r.uses)
	r.uses = append(r.uses, &u)
	return &u
}

// canBePassed reports whether a caller can compute a term ahead of a rule's routine. That leaves the logic of a rule
// in the routine, and its loops behind the tests that guard them.
func canBePassed(t *term) bool {
	isData := t.typ != "" && t.typ != typePredicate && t.typ != typePart
	return t.isInput() || isData && t.isInvariant() && !t.hasLoop
}

// outline returns a term as text, with only a type in place of each part that a caller can pass.
func outline(t *term) string {
	if canBePassed(t) {
		return string(t.typ)
	}
	operands := make([]string, len(t.operands))
	for i, operand := range t.operands {
		operands[i] = outline(operand)
	}
	return fmt.Sprintf("%s %s %d(%s)", t.kind, t.code, t.number, strings.Join(operands, ","))
}

// generalize returns one term that stands for several with the same outline, with a parameter wherever they differ. If
// they become a parameter as a whole and have no name in common, the hint names it.
func (r *rule) generalize(all terms, values []*term, hint string) *term {
	if needsParameter(values) {
		return r.parameter(all, values, hint)
	}
	general := *values[0]
	general.operands = make([]*term, len(general.operands))
	for i := range general.operands {
		general.operands[i] = r.generalize(all, operandsAt(values, i), hintFor(values, i))
	}
	if slices.ContainsFunc(values, func(t *term) bool { return t.name != general.name }) {
		general.name = ""
		if general.kind == rules.KindMember || general.kind == rules.KindVariable {
			general.name = noun(values[0])
		}
	}
	return all.intern(general)
}

func operandsAt(values []*term, i int) []*term {
	operands := make([]*term, len(values))
	for n, t := range values {
		operands[n] = t.operands[i]
	}
	return operands
}

func needsParameter(values []*term) bool {
	first := values[0]
	differs := func(t *term) bool {
		return t.kind != first.kind || t.code != first.code || t.number != first.number ||
			len(t.operands) != len(first.operands)
	}
	if slices.ContainsFunc(values, (*term).isInput) || slices.ContainsFunc(values, differs) {
		return true
	}
	// To pass output.namedSize(3, 4) reads better than to pass its three operands.
	isAtOtherIndex := func(t *term) bool { return !slices.Equal(t.operands[1:], first.operands[1:]) }
	isAccess := slices.Contains([]rules.Kind{rules.KindNamedSize, rules.KindElement, rules.KindDimension}, first.kind)
	return isAccess && canBePassed(first) && slices.ContainsFunc(values, isAtOtherIndex)
}

// hintFor returns a name for one operand of some terms, by the part that it plays.
func hintFor(values []*term, i int) string {
	switch t := values[0]; {
	case t.kind == kindRequire && i == 1:
		return "argument"
	case t.kind == kindFill && i == 1:
		return "output"
	case t.isLoop():
		return "count"
	case t.kind == kindFill && i < len(t.operands)-1, i == 1 && t.operands[0].typ == typeValue:
		return "index"
	case relationWords[t.kind] == "":
		return ""
	case i == 0:
		return "actual"
	case t.operands[0].kind == rules.KindRank:
		return "rank"
	case t.kind == rules.KindEqual || t.kind == rules.KindNotEqual:
		return "expected"
	}
	return "bound"
}

func (r *rule) parameter(all terms, values []*term, hint string) *term {
	for _, p := range r.parameters {
		if slices.Equal(p.values, values) {
			return p.term
		}
	}
	typ, name := values[0].typ, commonNoun(values)
	switch {
	case name != "" && name != nounsOfTypes[typeNumber]:
	case typ == typeValue && len(r.parameters) > 0:
		name = "other"
	default:
		name = cmp.Or(hint, nounsOfTypes[typ])
	}
	p := &parameter{all.intern(term{kind: kindParameter, typ: typ, name: name, number: len(r.parameters)}), values}
	r.parameters = append(r.parameters, p)
	return p.term
}

// isWrittenOnce reports whether all uses of the rule say it in the same words.
func (r *rule) isWrittenOnce() bool {
	return !slices.ContainsFunc(r.uses, func(u *use) bool { return u.written != r.uses[0].written })
}

// names returns names for the rule's routine, the best first. The later ones tell it from those of the same rule with
// another outline.
func (r *rule) names(verb string) []string {
	first := r.uses[0]
	words := cmp.Or(r.topic, r.label)
	if words == "" {
		words = strings.TrimPrefix(innermost([]*term{first.statement})[0].code, "set")
	}
	name := verb + pascal(source.Words(words))
	if r.topic != "" && r.isWrittenOnce() && r.label != string(rules.RuleArguments) {
		name = verb + pascal(source.Words(first.written))
	}
	return []string{name, name + "For" + first.operator}
}

// innermost returns what is inside the loops of some statements with the same outline.
func innermost(statements []*term) []*term {
	for statements[0].kind == kindFor {
		statements = operandsAt(statements, 1)
	}
	return statements
}

// write finds the rule's parameters, and writes its routine.
func (r *rule) write(all terms, name string, s state) *Routine {
	statements := make([]*term, len(r.uses))
	for i, u := range r.uses {
		statements[i] = u.statement
	}
	// The argument that a statement is about comes first among the parameters, and has the first choice of names.
	inner := innermost(statements)
	r.generalize(all, operandsAt(inner, 1), hintFor(inner, 1))
	statement := r.generalize(all, statements, "")

	b, declarations := newBody(), []string{s.parameter()}
	for _, p := range r.parameters {
		b.locals[p.term] = b.names.local(p.name, p.typ)
		declarations = append(declarations, string(p.typ)+b.locals[p.term])
	}
	b.statement(statement, r.condition, "return;")

	comment := cmp.Or(r.topic, r.label)
	if r.isWrittenOnce() {
		comment = r.uses[0].written
	}
	r.routine = &Routine{name: name, comment: r.heading(comment), parameters: declarations, body: b.lines}
	return r.routine
}

func (r *rule) heading(words string) string {
	if r.label == "" {
		return words
	}
	return "[" + r.label + "] " + words
}
