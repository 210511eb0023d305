package diff

import (
	"slices"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// constant reports the targets that had the operator, and for which an argument becomes or ceases to be a
// compile-time constant. A larger target can need a constant where a smaller does not, so each is tried.
func (s subject) constant(op *spec.Operator, old, now *spec.Argument) {
	if old.ConstantIn.String() == now.ConstantIn.String() && old.LiftedBy.String() == now.LiftedBy.String() {
		return
	}
	var lost, gained []spec.Offer
	for _, candidate := range s.candidates(op, slices.Concat(old.ConstantIn, old.LiftedBy, now.ConstantIn, now.LiftedBy)) {
		target := &spec.Target{Profiles: candidate.Requires.Profiles, Extensions: candidate.Requires.Extensions}
		needs := func(arg *spec.Argument) bool { return target.Meets(arg.ConstantIn) && !target.Meets(arg.LiftedBy) }
		if needs(now) && !needs(old) {
			lost = append(lost, candidate)
		} else if needs(old) && !needs(now) {
			gained = append(gained, candidate)
		}
	}
	const kind = "argument-constant-changed"
	lost, gained = offers.Smallest(lost), offers.Smallest(gained)
	if lost != nil {
		change := s.add(Breaking, kind, "%s must now be a compile-time constant for %s", now.Name, offers.Format(lost))
		// What matters is what had spared those targets the constant.
		wasLifted := s.target == nil || s.target.Meets(old.ConstantIn)
		change.Experimental = s.experimental || (wasLifted && offers.Experimental(s.old, lost))
	}
	if gained != nil {
		s.add(Additive, kind, "%s need no longer be a compile-time constant for %s", now.Name, offers.Format(gained))
	}
}

// candidates returns the target, or else the smallest ones with the operator, alone and with each alternative added.
func (s subject) candidates(op *spec.Operator, additions spec.Requirement) []spec.Offer {
	if s.target != nil {
		return []spec.Offer{{Requires: spec.Alternative{Profiles: s.target.Profiles, Extensions: s.target.Extensions}}}
	}
	var list []spec.Offer
	additions = append(additions, spec.Alternative{})
	for _, offer := range s.offersOf(op) {
		for _, addition := range additions {
			for _, complete := range offers.Complete(s.old, spec.Offer{Requires: offers.Union(offer.Requires, addition)}) {
				list = append(list, spec.Offer{Requires: complete.Requires})
			}
		}
	}
	return list
}
