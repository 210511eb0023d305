package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// A Reason says why a part of a smallest target is needed.
type Reason struct {
	Part      string      // as the target spells it, such as doubleround; or "version 1.1", or "level none"
	Operators []string    // of the operations that fail without it, in the order of first use
	Count     int         // of those operations; 0 for a profile that only an extension needs
	First     graph.Place // of the first
}

// explain adds a reason for each part of a smallest target that has none yet. It leaves out the oldest version and the
// tightest level, which no operation asks for.
func (v *trial) explain(t *spec.Target) {
	versions := v.program.Spec.Versions()
	if at := slices.Index(versions, t.Version); at > 0 {
		older := *t
		older.Version = versions[at-1]
		v.explainOffer("version "+t.Version.String(), &older)
	}
	for _, name := range slices.Concat(t.Profiles, t.Extensions) {
		smaller := *t
		isIt := func(other string) bool { return other == name }
		smaller.Profiles = slices.DeleteFunc(slices.Clone(t.Profiles), isIt)
		smaller.Extensions = slices.DeleteFunc(slices.Clone(t.Extensions), isIt)
		v.explainOffer(spec.ShortName(name), &smaller)
	}
	if below := v.levelBelow(t.Level); below != "" {
		lower := *t
		lower.Level = below
		checker := check.For(v.program, &lower)
		for _, c := range v.classes {
			c.needsPart = !checker.Conforms(c.operation)
		}
		v.addReason("level "+strings.ToLower(t.Level), v.maxNesting(below))
	}
}

func (v *trial) explainOffer(part string, without *spec.Target) {
	if v.offerOf == nil {
		v.offers, v.offerOf = check.GroupByOffer(operationsOf(v.classes))
	}
	checker := check.For(v.program, without)
	isOffered := make([]bool, len(v.offers))
	for i, o := range v.offers {
		isOffered[i] = checker.Offers(o)
	}
	for i, c := range v.classes {
		c.needsPart = !isOffered[v.offerOf[i]]
	}
	v.addReason(part, graph.MaxNesting)
}

// addReason sums up the operations that need the part: by the mark on their class, or by their nesting.
func (v *trial) addReason(part string, mostNesting int64) {
	if slices.ContainsFunc(v.Reasons, func(r Reason) bool { return r.Part == part }) {
		return
	}
	r := Reason{Part: part}
	for _, s := range v.sites {
		if needsPart := s.class != nil && s.class.needsPart; !needsPart && s.nesting <= mostNesting {
			continue
		}
		if r.Count++; r.Count == 1 {
			r.First = s.op.Place
		}
		if !slices.Contains(r.Operators, s.op.Operator) {
			r.Operators = append(r.Operators, s.op.Operator)
		}
	}
	v.Reasons = append(v.Reasons, r)
}

// levelBelow returns a level that is tighter than the named one, if possible the next, or "".
func (v *trial) levelBelow(name string) string {
	below := ""
	for _, level := range v.program.Spec.Levels {
		if v.isTighter(level, name) && (below == "" || !v.isTighter(level, below)) {
			below = level.Name
		}
	}
	return below
}

func (v *trial) isTighter(level *spec.Level, otherName string) bool {
	other := v.program.Spec.Level(cmp.Or(otherName, "none"))
	return other == nil || slices.ContainsFunc(level.Maxima, func(own spec.Maximum) bool {
		theirs := other.Maximum(own.Name)
		return theirs == nil || own.Value < theirs.Value
	})
}
