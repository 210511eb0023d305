package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A Reason says why a part of a smallest target is needed.
type Reason struct {
	Part      string   // as the target spells it, such as doubleround; or "version 1.1", or "level none"
	Operators []string // of the operations that fail without it, in the order of first use
	Count     int      // of those operations
	// Tensor is set if no operation needs the part, but an input or output of a graph does: "the input %x". With
	// neither, the part is a profile that an extension requires.
	Tensor string
	First  graph.Place // of the first operation, or of that graph
}

// An explainer finds the reasons for the smallest targets of a subject.
type explainer struct {
	subject
	program *rules.Program
	reasons []Reason
	// groups has one operation for each set of classes that need the same version, profiles and extensions.
	groups  []rules.Operation
	groupOf []int // by the index of a class
}

// smallestTargets returns the smallest targets of a subject, and why their parts are needed.
func (j *Judge) smallestTargets(s subject) ([]*spec.Target, []Reason, error) {
	fitsLevel := func(level string) bool {
		most := limitsOf(check.For(j.program, &spec.Target{Level: level}))
		return !slices.ContainsFunc(s.sites, func(s site) bool { return s.nesting > most.nesting }) &&
			!slices.ContainsFunc(s.borders, func(b borderTensor) bool { return !b.fits(most) })
	}
	operations := operationsOf(s.classes)
	targets, err := check.SmallestTargetsAt(j.program, fitsLevel, operations)
	if len(targets) == 0 {
		return nil, nil, err
	}
	e := explainer{subject: s, program: j.program}
	e.groups, e.groupOf = check.GroupByAvailability(operations)
	for _, target := range targets {
		e.explain(target)
	}
	return targets, e.reasons, nil
}

// explain adds a reason for each part of a smallest target that has none yet. It leaves out the oldest version and the
// tightest level, which no operation asks for.
func (e *explainer) explain(t *spec.Target) {
	versions := e.program.Spec.Versions()
	if at := slices.Index(versions, t.Version); at > 0 {
		older := *t
		older.Version = versions[at-1]
		e.explainPart("version "+t.Version.String(), &older)
	}
	for _, name := range slices.Concat(t.Profiles, t.Extensions) {
		smaller := *t
		isPart := func(other string) bool { return other == name }
		smaller.Profiles = slices.DeleteFunc(slices.Clone(t.Profiles), isPart)
		smaller.Extensions = slices.DeleteFunc(slices.Clone(t.Extensions), isPart)
		e.explainPart(spec.ShortName(name), &smaller)
	}
	if below := e.levelBelow(t.Level); below != "" {
		lower := *t
		lower.Level = below
		e.explainLevel("level "+strings.ToLower(t.Level), &lower)
	}
}

// explainPart is for a version, a profile or an extension.
func (e *explainer) explainPart(part string, without *spec.Target) {
	checker := check.For(e.program, without)
	isAllowed := make([]bool, len(e.groups))
	for i, o := range e.groups {
		isAllowed[i] = checker.IsAvailable(o)
	}
	for i, c := range e.classes {
		c.needsPart = !isAllowed[e.groupOf[i]]
	}
	e.add(e.sumUp(part, graph.MaxNesting))
}

func (e *explainer) explainLevel(part string, lower *spec.Target) {
	checker := check.For(e.program, lower)
	for _, c := range e.classes {
		c.needsPart = !checker.Conforms(c.operation)
	}
	most := limitsOf(checker)
	reason := e.sumUp(part, most.nesting)
	at := slices.IndexFunc(e.borders, func(b borderTensor) bool { return !b.fits(most) })
	if reason.Count == 0 && at >= 0 {
		reason.Tensor, reason.First = e.borders[at].name, e.borders[at].place
	}
	e.add(reason)
}

func (e *explainer) add(reason Reason) {
	if !slices.ContainsFunc(e.reasons, func(r Reason) bool { return r.Part == reason.Part }) {
		e.reasons = append(e.reasons, reason)
	}
}

// sumUp counts the operations that need a part: by the mark on their class, or by their nesting.
func (e *explainer) sumUp(part string, mostNesting int64) Reason {
	r := Reason{Part: part}
	for _, s := range e.sites {
		if needsPart := s.class != nil && s.class.needsPart; !needsPart && s.nesting <= mostNesting {
			continue
		}
		if r.Count++; r.Count == 1 {
			r.First = s.op.Place
		}
		if !slices.Contains(r.Operators, s.operator()) {
			r.Operators = append(r.Operators, s.operator())
		}
	}
	return r
}

// levelBelow returns a level that is tighter than the named one, if possible the next, or "".
func (e *explainer) levelBelow(name string) string {
	below := ""
	for _, level := range e.program.Spec.Levels {
		if e.isTighter(level, name) && (below == "" || !e.isTighter(level, below)) {
			below = level.Name
		}
	}
	return below
}

func (e *explainer) isTighter(level *spec.Level, otherName string) bool {
	other := e.program.Spec.Level(cmp.Or(otherName, "none"))
	return other == nil || slices.ContainsFunc(level.Maxima, func(own spec.Maximum) bool {
		theirs := other.Maximum(own.Name)
		return theirs == nil || own.Value < theirs.Value
	})
}
