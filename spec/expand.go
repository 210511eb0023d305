package spec

import (
	"slices"
	"strings"
)

// expand gives every row its tuples.
func (r *resolver) expand() {
	for _, op := range r.spec.Operators {
		for _, row := range op.Rows {
			r.expandRow(op, row)
			if slices.ContainsFunc(row.Requires, func(a Alternative) bool { return a.Deduce }) {
				r.deduce(op, row)
			}
		}
		r.checkRepeats(op)
	}
}

func (r *resolver) expandRow(op *Operator, row *Row) {
	width := len(row.Bindings)
	tuples := make([]Tuple, row.size())
	types := make([]Type, len(tuples)*width)
	row.Tuples = make([]*Tuple, len(tuples))
	for n := range tuples {
		tuple := &tuples[n]
		*tuple = Tuple{Types: types[n*width : (n+1)*width : (n+1)*width], Requires: row.Requires, Row: row}
		rest := n
		for i, binding := range slices.Backward(row.Bindings) {
			tuple.Types[i] = binding.Type
			if binding.varies() {
				choices := binding.Set.Types
				tuple.Types[i], rest = choices[rest%len(choices)], rest/len(choices)
			}
		}
		for i, binding := range row.Bindings {
			if binding.Follows() != "" {
				tuple.Types[i] = followed(op, tuple, i)
			}
		}
		row.Tuples[n] = tuple
	}
	r.checkFollowers(op, row)
}

// followed returns the value of the i-th symbolic type, at the end of any chain of same_as and access_elem_type.
func followed(op *Operator, tuple *Tuple, i int) Type {
	binding := &tuple.Row.Bindings[i]
	if binding.Follows() == "" {
		return tuple.Types[i]
	}
	value := followed(op, tuple, slices.Index(op.Symbols, binding.Follows()))
	if binding.AccessElementOf != "" {
		return value.AccessElement()
	}
	return value
}

// checkFollowers reports a binding that copies from nothing, or copies what its own set does not hold.
func (r *resolver) checkFollowers(op *Operator, row *Row) {
	for i, binding := range row.Bindings {
		if binding.Follows() == "" || len(binding.Set.Types) == 0 {
			continue
		}
		for _, tuple := range row.Tuples {
			value := tuple.Types[i]
			if value == "" {
				r.faults.Addf(row.Pos, "%s: %s follows %s, to which this row gives no value", op.Name, binding.Symbol, binding.Follows())
				break
			}
			if binding.SameAs != "" && !slices.Contains(binding.Set.Types, value) {
				r.faults.Addf(row.Pos, "%s: %s is the same as %s, but its set %s lacks %s",
					op.Name, binding.Symbol, binding.SameAs, binding.Set.Name, value)
				break
			}
		}
	}
}

// deduce replaces DEDUCE-EXT, tuple by tuple.
func (r *resolver) deduce(op *Operator, row *Row) {
	undeducible := map[Type]bool{}
	var needed []string
	for _, tuple := range row.Tuples {
		needed = needed[:0]
		for _, t := range tuple.Types {
			extensions, ok := r.types.needs(t)
			if !ok && !undeducible[t] {
				undeducible[t] = true
				r.faults.Addf(row.Pos, "%s: %s cannot give the extension for %s; declare %s",
					op.Name, deduceExt, t, strings.Join(conventionalExtensions(t)[0], " and "))
			}
			needed = append(needed, extensions...)
		}
		tuple.Requires, tuple.Deduced = nil, len(needed) > 0
		for _, alternative := range row.Requires {
			if alternative.Deduce {
				alternative.Deduce = false
				alternative.Extensions = sortedSet(slices.Concat(alternative.Extensions, needed))
			}
			if len(alternative.Profiles)+len(alternative.Extensions) > 0 {
				tuple.Requires = append(tuple.Requires, alternative)
			}
		}
	}
}
