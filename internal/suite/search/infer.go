package search

import (
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// infer gives the searcher's operation the outputs that follow from its inputs. What does not follow stays as it is.
// The result is always true, for try.
func (s *Searcher) infer() bool {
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
		v := mergedOutput(inferred[i], s.args[i])
		if s.hidesNumbers(arg) {
			v.Numbers = unknownNumbers(int64(len(v.Numbers)))
		}
		if !isSame(v, s.args[i]) {
			s.put(place{arg: i}, v)
		}
	}
	return true
}

func inputsOfFormulas(op *rules.Operator) (read argumentSet) {
	for _, f := range op.Formulas {
		read |= argumentsOf(inLoops(rules.KindAll, f.Loops, f.Value))
		if f.If != nil {
			read |= argumentsOf(f.If)
		}
	}
	for _, arg := range op.Arguments {
		if arg.Category == spec.Output {
			read &^= onlyArgument(arg.Index)
		}
	}
	return read
}

// hidesNumbers reports whether an argument is a shape of which a file gives only the length.
func (s *Searcher) hidesNumbers(arg *rules.Argument) bool {
	return arg.Category == spec.Output && arg.Kind == spec.KindShape && !s.beyondFiles
}

func unknownNumbers(count int64) []int64 { return slices.Repeat([]int64{rules.Unknown}, int(count)) }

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

// moveFormula moves what is asked of an output by moving the formula that gives it, and leaves the rest to inference.
func (s *Searcher) moveFormula(e *rules.Expr, p place, want interval, then func()) {
	if s.op.Arguments[p.arg].Category != spec.Output || s.isInFormula {
		return
	}
	kind, index := e.Kind, s.indexIn(e)
	if kind == rules.KindNamedSize {
		kind = rules.KindDimension
	}
	isFound := false
	for _, f := range s.op.Formulas {
		if f.Subject.Kind != kind || f.Subject.RootArgument() != int64(p.arg) {
			continue
		}
		s.eachRound(f.Loops, func() {
			subject, ok := s.placeOf(f.Subject.Operands[0])
			isOfIt := ok && subject == p && s.indexIn(f.Subject) == index
			if isFound || !isOfIt || f.If != nil && !s.evaluator.MayHold(f.If) {
				return
			}
			isFound, s.isInFormula = true, true
			s.move(f.Value, want, func() {
				s.isInFormula = false
				then()
				s.isInFormula = true
			})
			s.isInFormula = false
		})
	}
}

// indexIn returns the axis that an expression asks for, or 0.
func (s *Searcher) indexIn(e *rules.Expr) int64 {
	if e.Kind == rules.KindDimension || e.Kind == rules.KindNamedSize {
		return s.evaluator.Number(e.Operands[1])
	}
	return 0
}

func (s *Searcher) eachRound(loops []*rules.Loop, body func()) {
	if len(loops) == 0 {
		body()
		return
	}
	for round := range s.evaluator.Number(loops[0].Count) {
		s.evaluator.InRound(loops[0], round, func() { s.eachRound(loops[1:], body) })
	}
}
