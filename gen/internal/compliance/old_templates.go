package compliance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// A folder of templates that was exported from an earlier release reads members of a view that today's templates do
// not. Those members are methods, which take their assertions from this file, and so tell that such a folder is in use.

// releasedKinds are the kinds of expression and of part that the templates of 099924f have helpers for.
var releasedKinds = strings.Fields(`argument member number type variable index maximum given constant typeOf rank
	dimension namedSize length element sizeBits isNaN order orderWith bits blockSize isFloating add subtract multiply
	divide remainder min max pow2 bitLength sum product known choose equal notEqual less lessOrEqual greater
	greaterOrEqual and or fails all any meets
	text enum content shape numbers lacks level`)

// oldTemplates is what the templates that have run are known to lack.
type oldTemplates struct {
	lacks   string // empty for today's templates
	dropped []*rules.Assertion
}

// ForOldTemplates returns those of some assertions that the templates of 099924f can spell.
func (b *Builder) ForOldTemplates(assertions []*rules.Assertion) []*rules.Assertion {
	b.old.lacks = "infer, the names of conditions in violations, and whatever else is newer"
	var kept []*rules.Assertion
	for _, a := range assertions {
		if hasOnlyReleasedKinds(a) {
			kept = append(kept, a)
		} else {
			b.old.dropped = append(b.old.dropped, a)
		}
	}
	return kept
}

// ForOldestTemplates notes that templates read what those of f285ac2 did, which know no assertions.
func (b *Builder) ForOldestTemplates() {
	b.old.lacks = cmp.Or(b.old.lacks, "the conditions, a backend's rules, infer, and whatever else is newer")
}

func hasOnlyReleasedKinds(a *rules.Assertion) bool {
	isNew := func(part rules.Part) bool { return !slices.Contains(releasedKinds, string(part.Kind)) }
	hasNewKind := slices.ContainsFunc(a.Message, isNew)
	rules.WalkWithVariables([]*rules.Assertion{a}, func(e *rules.Expr) {
		hasNewKind = hasNewKind || !slices.Contains(releasedKinds, string(e.Kind))
	})
	return !hasNewKind
}

// OldTemplateWarnings says what the templates that have run on some tables lack. The first warning is at the given
// place, and the others are at the rules that were left out. There are none for today's templates.
func OldTemplateWarnings(t *Tables, templates spec.Pos) spec.Diagnostics {
	if t.old.lacks == "" {
		return nil
	}
	var warnings spec.Diagnostics
	warnings.Addf(templates, "these templates are from an earlier release, so the generated code lacks %s; "+
		"export them again and repeat your edits", t.old.lacks)
	isReported := map[spec.Pos]bool{}
	for _, a := range t.old.dropped {
		if !isReported[a.Pos] {
			isReported[a.Pos] = true
			warnings.Addf(a.Pos, "the rule %q is not checked: the templates are too old for it",
				cmp.Or(a.Name(), a.Written()))
		}
	}
	return warnings
}
