package diff

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/spec"
)

// effect is what a changed statement does to the relevant tuples that both sides have.
type effect struct {
	isReached  bool         // for one of them at least
	differsFor []spec.Offer // of those for which it can fire where nothing on the other side does
}

// findEffects runs through both sides' pseudocode once for each tuple, knowing only the types.
func (c *comparison) findEffects(old, now *program, edits []edit) {
	edited, isEdited := map[string]bool{}, map[*statement]bool{}
	for _, e := range edits {
		edited[e.subject] = true
		isEdited[e.old], isEdited[e.new] = true, true
	}
	oldCallers, newCallers := old.leadingTo(edited), now.leadingTo(edited)
	match(c.old.Operators, c.new.Operators, func(before, after *spec.Operator) {
		if before == nil || after == nil {
			return
		}
		if !oldCallers[before.Name] && !newCallers[after.Name] {
			return
		}
		unset := newFlags(before, after)
		for _, pair := range align.Tuples(before, after).Pairs {
			users := c.relevant(offersOfAny(pair.Old.Tuples))
			if len(users) == 0 || len(pair.New.Tuples) == 0 {
				continue
			}
			was := old.run(before, pair.Old.Tuples[0], oldCallers, nil)
			is := now.run(after, pair.New.Tuples[0], newCallers, unset)
			was.record(is, isEdited, users)
			is.record(was, isEdited, users)
		}
	})
}

// newFlags returns the flags that are new and optional, and which no old model can therefore have set.
func newFlags(before, after *spec.Operator) []string {
	var names []string
	for _, arg := range after.Arguments {
		if arg.Optional && arg.ElementType == "bool_t" && before.Argument(arg.Name) == nil {
			names = append(names, arg.Name)
		}
	}
	return names
}

// leadingTo returns the given subjects, and those that call one of them, however indirectly.
func (p *program) leadingTo(subjects map[string]bool) map[string]bool {
	callers := map[string][]string{}
	for subject, routines := range p.routines {
		for _, r := range routines {
			for _, call := range r.Calls {
				callee := functionSubject(call.Function)
				callers[callee] = append(callers[callee], subject)
			}
		}
	}
	found := map[string]bool{}
	var visit func(subject string)
	visit = func(subject string) {
		if !found[subject] {
			found[subject] = true
			for _, caller := range callers[subject] {
				visit(caller)
			}
		}
	}
	for subject := range subjects {
		visit(subject)
	}
	return found
}

// trace is the statements that an operator's pseudocode reaches for one tuple, and when they fire.
type trace struct {
	*program
	relevant map[string]bool // the subjects that lead to an edited statement
	visited  map[visit]bool
	fired    map[*statement][]clause
	byKind   map[statementKind][]clause // when any statement of a kind fires
}

// visit is a routine with the types that it was given.
type visit struct {
	routine *routine
	types   string
}

// statementKind is the ERROR_IFs, or the REQUIREs, of one operator or function.
type statementKind struct{ subject, keyword string }

func (p *program) run(op *spec.Operator, tuple *spec.Tuple, relevant map[string]bool, unset []string) *trace {
	t := &trace{p, relevant, map[visit]bool{}, map[*statement][]clause{}, map[statementKind][]clause{}}
	known := facts{types: map[string]spec.Type{}, unset: unset, newNames: p.newNames}
	for i, symbol := range op.Symbols {
		known.types[symbol] = tuple.Types[i]
	}
	for _, r := range p.routines[op.Name] {
		t.enter(r, known)
	}
	return t
}

// maxVisits bounds a trace. Past it, functions are entered with their types unknown, and so each only once more.
const maxVisits = 1000

func (t *trace) enter(r *routine, known facts) {
	if len(t.visited) > maxVisits {
		known.types = nil
	}
	here := visit{r, fmt.Sprint(known.types)}
	if t.visited[here] || !t.relevant[r.subject] {
		return
	}
	t.visited[here] = true
	for _, s := range r.statements {
		when := known.fires(s.Check)
		t.fired[s] = append(t.fired[s], when...)
		t.byKind[s.kind] = append(t.byKind[s.kind], when...)
	}
	for _, call := range r.Calls {
		if t.relevant[functionSubject(call.Function)] && !known.allHold(call.Guards).isFalse() {
			for _, callee := range t.overloads(call) {
				t.enter(callee, known.passedTo(callee.Generics, call.Call))
			}
		}
	}
}

// overloads returns the functions that take as many arguments as the call has, or else all of that name.
func (p *program) overloads(call pseudocode.CallSite) []*routine {
	all := p.routines[functionSubject(call.Function)]
	fitting := slices.DeleteFunc(slices.Clone(all), func(r *routine) bool {
		return len(r.Parameters) != len(call.Call.Operands)-1
	})
	if len(fitting) == 0 {
		return all
	}
	return fitting
}

// record notes the effect of the trace's edited statements on a tuple that has these users.
func (t *trace) record(other *trace, isEdited map[*statement]bool, users []spec.Offer) {
	for s, clauses := range t.fired {
		if !isEdited[s] {
			continue
		}
		s.effect.isReached = true
		isLacking := func(c clause) bool { return !slices.ContainsFunc(other.byKind[s.kind], c.equals) }
		if slices.ContainsFunc(clauses, isLacking) {
			s.effect.differsFor = append(s.effect.differsFor, users...)
		}
	}
}

// isRespelledAs reports whether two statements are the same whatever the types are.
func (s *statement) isRespelledAs(other *statement) bool {
	var nothing facts
	return nothing.fires(s.Check).compare(nothing.fires(other.Check)) == 0
}
