package spec

import "slices"

// CheckComplete returns, as [Diagnostics], the rows from which no table of argument types can be made: those that
// lack one of the operator's types, or give an argument's type without the operator declaring it. Some revisions
// have such rows. They load, because documents can still show them.
func (s *Spec) CheckComplete() error {
	var faults Diagnostics
	for _, op := range s.Operators {
		for _, row := range op.Rows {
			for _, binding := range row.Bindings {
				if binding.Type == "" && binding.Set == nil {
					faults.Addf(row.Pos, "%s: row %q gives no value for %s", op.Name, row.Mode, binding.Symbol)
				}
			}
			for _, binding := range row.Undeclared {
				uses := func(arg *Argument) bool { return arg.Symbol() == binding.Symbol || arg.ScaleType == binding.Symbol }
				if slices.ContainsFunc(op.Arguments, uses) {
					faults.Addf(row.Pos, "%s: row %q sets %s, which is missing from the operator's <types>", op.Name, row.Mode, binding.Symbol)
				}
			}
		}
	}
	return faults.Err()
}
