package gen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/suite"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/spec"
)

// TestsOptions are the options of [Tests]. One of Target and Backend must be set.
type TestsOptions struct {
	Options
	// Language is "mlir" (the default), "tosa" or "lit".
	Language string
	// Release is the MLIR that must parse the text: "22" (the default) or "main".
	Release string
	// Operators, if it is not nil, names those to test.
	Operators []string
}

// Tests renders a suite of small graphs that a compiler must accept or refuse, and tests.json, which lists them. The
// specification must be whole, since a test of one operator uses others.
func Tests(s *spec.Spec, options TestsOptions) (Output, error) {
	settings, err := options.resolve(s)
	if err != nil {
		return Output{}, err
	}
	program, err := options.program(s)
	if err != nil {
		return Output{}, err
	}
	made, err := suite.Generate(program, settings)
	if err != nil {
		return Output{}, err
	}
	for _, name := range settings.Operators {
		for _, gap := range program.Operator(name).Unchecked {
			options.warn(gap.Diagnostic)
		}
	}
	const unwritten = ` could be written; "missing" in ` + index.FileName + ` says why`
	if made.Unwritten != nil {
		operators := strings.Join(made.Unwritten, ", ")
		options.warn(spec.Diagnostic{Pos: s.Pos, Message: "no legal test of " + operators + unwritten})
	} else if len(made.Index.Tests) == 0 {
		options.warn(spec.Diagnostic{Pos: s.Pos, Message: "no test" + unwritten})
	}
	list, err := made.Index.Encode()
	output := Output{Files: []File{{index.FileName, list}}, Owns: []string{"*.mlir", "*.tosa"}}
	for _, file := range made.Files {
		output.Files = append(output.Files, File{file.Name, file.Data})
	}
	return output, err
}

func (o TestsOptions) resolve(s *spec.Spec) (suite.Options, error) {
	settings := suite.Options{
		Target: o.target(), Language: cmp.Or(index.Language(o.Language), index.MLIR), Marker: Marker,
	}
	release := slices.Index(mlirtext.ReleaseNames(), cmp.Or(o.Release, mlirtext.Releases[0].Name))
	switch {
	case settings.Target == nil:
		return settings, errors.New("a suite is for one target or one device; give a target or a backend")
	case !slices.Contains(index.Languages, string(settings.Language)):
		return settings, fmt.Errorf("%q is no language of tests%s",
			o.Language, phrase.HintOrList(o.Language, index.Languages))
	case release < 0:
		return settings, fmt.Errorf("tests are written for MLIR %s, and not for %q",
			strings.Join(mlirtext.ReleaseNames(), " or "), o.Release)
	}
	settings.MLIR = mlirtext.Releases[release]
	for _, name := range o.Operators {
		if s.Operator(name) == nil {
			return settings, fmt.Errorf("the specification has no operator %q", name)
		}
	}
	for _, op := range s.Operators {
		if o.Operators == nil || slices.Contains(o.Operators, op.Name) {
			settings.Operators = append(settings.Operators, op.Name)
		}
	}
	return settings, nil
}
