package spec

import "slices"

// Narrow returns the part of the specification that a target gets: its tuples, and the rows, operators and groups
// that still have one. Requirements and declarations stay as they are.
func (s *Spec) Narrow(t *Target) *Spec { return s.Filter(t.Allows) }

// Filter is [Spec.Narrow] for any choice of tuples.
func (s *Spec) Filter(keep func(*Tuple) bool) *Spec {
	return s.mapOperators(func(op *Operator) *Operator {
		narrowed := *op
		narrowed.Rows = nil
		for _, row := range op.Rows {
			kept := *row
			kept.Tuples = nil
			for _, tuple := range row.Tuples {
				if keep(tuple) {
					allowed := *tuple
					allowed.Row = &kept
					kept.Tuples = append(kept.Tuples, &allowed)
				}
			}
			if len(kept.Tuples) > 0 {
				narrowed.Rows = append(narrowed.Rows, &kept)
			}
		}
		if len(narrowed.Rows) == 0 {
			return nil
		}
		return &narrowed
	})
}

// Without returns the specification less the named operators.
func (s *Spec) Without(operators ...string) *Spec {
	return s.mapOperators(func(op *Operator) *Operator {
		if slices.Contains(operators, op.Name) {
			return nil
		}
		return op
	})
}

// mapOperators copies the specification with each operator replaced, or left out for nil.
func (s *Spec) mapOperators(replace func(*Operator) *Operator) *Spec {
	mapped := *s
	mapped.Groups, mapped.Operators = nil, nil
	for _, group := range s.Groups {
		kept := &Group{Name: group.Name, Pos: group.Pos}
		for _, op := range group.Operators {
			op = replace(op)
			if op != nil {
				kept.Operators = append(kept.Operators, op)
			}
		}
		if len(kept.Operators) > 0 {
			mapped.Groups = append(mapped.Groups, kept)
			mapped.Operators = append(mapped.Operators, kept.Operators...)
		}
	}
	return &mapped
}
