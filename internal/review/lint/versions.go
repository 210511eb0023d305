package lint

import (
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/align"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

func missingVersion(p *pass) {
	hasVersion := func(op *spec.Operator) bool {
		return slices.ContainsFunc(op.Rows, func(row *spec.Row) bool { return !row.Version.IsZero() })
	}
	if slices.ContainsFunc(p.spec.Operators, hasVersion) {
		eachRow(func(p *pass, row *spec.Row) {
			if row.Version.IsZero() {
				p.reportRow(row, "has no version_added, so every version would get it")
			}
		})(p)
	}
}

func futureVersion(p *pass, row *spec.Row) {
	if row.Version.Compare(p.spec.Version) > 0 {
		p.reportRow(row, "has version_added %s, but the specification is %s", row.Version, p.spec.Release())
	}
}

func backdatedTuple(p *pass) {
	if p.released == nil {
		return
	}
	before := p.released.Operator(p.op.Name)
	if before == nil {
		before = &spec.Operator{}
	}
	backdated := map[*spec.Tuple]bool{}
	for _, pair := range align.Tuples(before, p.op).Pairs {
		had := pair.Old.Offers()
		for _, tuple := range pair.New.Tuples {
			version := tuple.Row.Version
			claimsRelease := !version.IsZero() && p.released.Version.Includes(version)
			backdated[tuple] = claimsRelease && len(offers.Uncovered(p.spec, offers.Of(tuple), had)) > 0
		}
	}
	for _, row := range p.op.Rows {
		tuples := slices.DeleteFunc(slices.Clone(row.Tuples), func(tuple *spec.Tuple) bool { return !backdated[tuple] })
		if len(tuples) > 0 {
			p.reportRow(row, "claims version %s for %s under %s, which release %s does not offer",
				row.Version, p.describe(tuples), tuples[0].Requires, p.released.Release())
		}
	}
}
