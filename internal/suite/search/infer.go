package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// infer gives the searcher's operation the outputs that follow from its inputs. What does not follow stays as it is.
// The result is always true, for try.
func (s *Searcher) infer() bool {
	if len(s.op.Formulas) == 0 {
		return true
	}
	s.erased = append(s.erased[:0], s.args...)
	for i, arg := range s.op.Arguments {
		if arg.Category == spec.Output {
			s.erased[i] = erasedOutput(arg, s.args[i])
		}
	}
	inferred := s.checker.Complete(rules.Operation{Operator: s.op, Args: s.erased}).Args
	for i, arg := range s.op.Arguments {
		if arg.Category != spec.Output {
			continue
		}
		if v := mergedOutput(inferred[i], s.args[i]); !isSame(v, s.args[i]) {
			s.put(place{arg: i}, v)
		}
	}
	return true
}

// erasedOutput keeps of an output only what its signature says.
func erasedOutput(arg *rules.Argument, v rules.Value) rules.Value {
	switch {
	case v.HasType():
		return rules.Unranked(v.Type)
	case v.Form == rules.FormList && arg.Slot >= 0:
		erased := make([]rules.Value, len(v.Members))
		for i, member := range v.Members {
			erased[i] = rules.Unranked(member.Type)
		}
		return rules.List(erased...)
	}
	return rules.Value{}
}

// mergedOutput fills what is unknown of an inferred output from the former one. It may change the inferred one.
func mergedOutput(inferred, former rules.Value) rules.Value {
	switch inferred.Form {
	case rules.FormTensor:
		for axis, size := range inferred.Dimensions {
			if size != rules.Unknown {
				continue
			}
			inferred.Dimensions[axis] = 1
			if axis < len(former.Dimensions) {
				inferred.Dimensions[axis] = former.Dimensions[axis]
			}
		}
		if inferred.Type == "" {
			inferred.Type = former.Type
		}
		inferred.Constant = false
		return inferred
	case rules.FormInts, rules.FormShape:
		return rules.Ints(inferred.Numbers...)
	case rules.FormList:
		if len(former.Members) == 0 && len(inferred.Members) > 0 {
			return former
		}
		for i, member := range inferred.Members {
			inferred.Members[i] = mergedOutput(member, former.Members[min(i, len(former.Members)-1)])
		}
		return inferred
	}
	return former
}

func isSame(a, b rules.Value) bool {
	return a.Form == b.Form && a.Type == b.Type && slices.Equal(a.Dimensions, b.Dimensions) &&
		slices.Equal(a.Numbers, b.Numbers) && slices.EqualFunc(a.Members, b.Members, isSame)
}
