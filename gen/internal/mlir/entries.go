package mlir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// Request says which table is wanted.
type Request struct {
	Whole       *spec.Spec // with the operators that are to be refused
	Supported   *spec.Spec // the part of it that the table accepts
	Excluded    []string   // the operators that the user named to be left out
	Release     *Release
	SkipUnknown bool // leave out the tuples that need a name which the release lacks, in place of failing
	Warn        func(spec.Diagnostic)
}

func (r Request) warnf(format string, args ...any) {
	r.Warn(spec.Diagnostic{Pos: r.Whole.Pos, Message: fmt.Sprintf(format, args...)})
}

// entries returns a key for every operator of r.Whole that the release can look up, or names the rows that the table
// cannot hold.
func (r Request) entries() (*mlirtable.Table, error) {
	fit := newFit(r.Supported, r.Release)
	table, err := mlirtable.New(r.Supported, mlirtable.Options{Collection: r.Release.Collection, Keep: fit.keep})
	if err == nil && !r.SkipUnknown {
		err = fit.refusals()
	}
	if err == nil {
		err = checkTableNames(r.Supported, table)
	}
	if err != nil {
		return nil, err
	}
	if fit.skipped > 0 {
		r.warnf("left out %s", fit.summary())
	}
	r.Release.preventFallback(table)
	return table, r.refuseDropped(table)
}

// refuseDropped gives a key to each operator that has none, since MLIR accepts any types for such an operator.
func (r Request) refuseDropped(table *mlirtable.Table) error {
	var emptied []string
	for _, op := range r.Whole.Operators {
		name := mlirtable.OperatorName(op.Name)
		if table.Groups(name) != nil || r.isOutOfReach(name) {
			continue
		}
		types, err := r.Release.sampleTypes(op)
		switch {
		case err != nil:
			return spec.Diagnostics{{Pos: op.Pos, Message: op.Name + ": " + err.Error()}}
		case len(types) > 0 || r.Release.UntypedOperators:
			r.addRefusal(table, name, types)
		case slices.Contains(r.Excluded, op.Name):
			r.warnf("MLIR %s takes %s as before: its table cannot refuse an operator without typed arguments",
				r.Release.Name, name)
		}
		if len(types) > 0 && r.Supported.Operator(op.Name) != nil {
			emptied = append(emptied, name)
		}
	}
	if emptied != nil {
		r.warnf("no tuple is left of %s, which the table therefore refuses", strings.Join(emptied, ", "))
	}
	return nil
}

// addRefusal adds keys that no target meets. They go into both maps, since MLIR 21 and 22 ask only one of them about
// some operators. They need a tuple of the right length, because MLIR's message reads the nearest one.
func (r Request) addRefusal(table *mlirtable.Table, name string, types []spec.Type) {
	refusal := mlirtable.Placeholder(name)
	if len(types) > 0 {
		refusal = mlirtable.Placeholder(name, mlirtable.Entry{Types: types, Version: r.Whole.Versions()[0]})
	}
	table.Profiles, table.Extensions = append(table.Profiles, refusal), append(table.Extensions, refusal)
}

// sampleTypes returns the tuple for an operator's refusal. Without strict-op-spec-alignment MLIR accepts every tuple in
// its table, so it is one that the specification has: the last of those whose types the release declares.
func (r *Release) sampleTypes(op *spec.Operator) ([]spec.Type, error) {
	columns, err := r.Columns(op)
	// For a key with no tuple at all, MLIR does not ask for the operation's types.
	if err != nil || slices.Contains(r.Uncollected, mlirtable.OperatorName(op.Name)) {
		return nil, err
	}
	isUndeclared := func(t spec.Type) bool { return !slices.Contains(r.Types, mlirtable.TypeName(t)) }
	for _, tuple := range slices.Backward(op.Tuples()) {
		if types, err := columns.Types(tuple); err == nil && !slices.ContainsFunc(types, isUndeclared) {
			return types, nil
		}
	}
	return slices.Repeat([]spec.Type{"bool_t"}, len(columns)), nil
}

// isOutOfReach reports whether an operator is to be accepted, though the release cannot look up its types.
func (r Request) isOutOfReach(name string) bool {
	return slices.Contains(r.Release.Uncollected, name) && r.Supported.Operator(mlirtable.SpecificationName(name)) != nil
}

// warnOfUncollected names the operators that the release cannot look up, and says what became of them.
func (r Request) warnOfUncollected(outcome string) {
	for _, op := range r.Whole.Operators {
		if name := mlirtable.OperatorName(op.Name); r.isOutOfReach(name) {
			message := fmt.Sprintf("MLIR %s does not collect the types of %s, so it is %s", r.Release.Name, name,
				outcome)
			r.Warn(spec.Diagnostic{Pos: op.Pos, Message: message})
		}
	}
}

// warnOfAbsent names the operators of the release that the specification is too old to have.
func (r Request) warnOfAbsent() {
	const mostNamed = 12
	absent := slices.DeleteFunc(slices.Clone(r.Release.Operators), func(name string) bool {
		return r.Whole.Operator(mlirtable.SpecificationName(name)) != nil
	})
	if len(absent) == 0 {
		return
	}
	names := strings.Join(absent[:min(len(absent), mostNamed)], ", ")
	if len(absent) > mostNamed {
		names += ", …"
	}
	r.warnf("MLIR %s will accept any types for %s that this specification lacks: %s; --update keeps their entries",
		r.Release.Name, phrase.Count(len(absent), "operator"), names)
}
