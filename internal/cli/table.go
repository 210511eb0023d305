package cli

import (
	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/spec"
)

// tableOptions are the options of MLIR's table, which has to know the excluded operators in order to refuse them.
func (r request) tableOptions() gen.MLIROptions {
	options := gen.MLIROptions{Options: r.options, Release: r.MLIR, SkipUnknown: r.SkipUnknown}
	for _, op := range r.whole.Operators {
		if r.spec.Operator(op.Name) == nil {
			options.Exclude = append(options.Exclude, op.Name)
		}
	}
	return options
}

// tableChange rewrites the entries of the operators that r.Update names.
func tableChange(r request) change {
	var operators, parts []string
	for _, word := range r.Update {
		name := word.Text
		// The table can have an operator that the specification lacks.
		if op, err := query.FindOperator(r.whole, name); err == nil {
			name = op.Name
		}
		operators, parts = append(operators, name), append(parts, "the entries for "+name)
	}
	options := r.tableOptions()
	return change{parts, func(table spec.Source) ([]byte, error) {
		data, err := gen.UpdateMLIR(r.whole, table, operators, options)
		options.Warn = nil // an edit is made a second time, under its lock
		return data, err
	}}
}
