package offers

import (
	"fmt"
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// Since returns the oldest version in which each extension gives anything. The XML dates only rows, so what an
// extension does for an argument counts from the operator's oldest row. An extension that nothing names is missing.
func Since(s *spec.Spec) map[string]spec.Version {
	since := map[string]spec.Version{}
	date := func(r spec.Requirement, version spec.Version) {
		for _, alternative := range r {
			for _, name := range alternative.Extensions {
				if known, ok := since[name]; !ok || version.Compare(known) < 0 {
					since[name] = version
				}
			}
		}
	}
	for _, op := range s.Operators {
		if len(op.Rows) == 0 {
			continue
		}
		for _, tuple := range op.Tuples() {
			date(tuple.Requires, tuple.Row.Version)
		}
		oldest := slices.MinFunc(op.Rows, func(a, b *spec.Row) int { return a.Version.Compare(b.Version) }).Version
		for _, arg := range op.Arguments {
			date(slices.Concat(arg.Requires, arg.LiftedBy), oldest)
			if arg.Enum == nil {
				continue
			}
			for _, value := range arg.Enum.Values {
				date(arg.Enum.Requires(value), oldest)
			}
		}
	}
	return since
}

// TargetWarnings returns a sentence for each extension that is newer than the target that names it.
func TargetWarnings(s *spec.Spec, target *spec.Target) []string {
	if len(target.Extensions) == 0 {
		return nil
	}
	var warnings []string
	since := Since(s)
	for _, name := range target.Extensions {
		if since[name].Compare(target.Version) > 0 {
			warnings = append(warnings, fmt.Sprintf(
				"target %s: %s is new in version %s, so it adds nothing to a %s target",
				target, spec.ShortName(name), since[name], target.Version))
		}
	}
	return warnings
}
