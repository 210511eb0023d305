package gen

import (
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/compliance/golang"
	"github.com/tosagen/tosagen/spec"
)

// GoOptions are the options of [Go].
type GoOptions struct {
	Options
	// Package is the package's name. The default is "tosa".
	Package string
}

// Go renders one Go file with constants, exact compliance maps, look-ups and a validator. A target narrows the maps
// and leaves the constants. Warn hears of each limit, shape and condition that the validator cannot check.
func Go(s *spec.Spec, options GoOptions) ([]byte, error) {
	name := cmp.Or(options.Package, "tosa")
	if !token.IsIdentifier(name) || name == "_" {
		return nil, fmt.Errorf("%q is no name for a Go package", name)
	}
	program, err := options.program(s)
	if err != nil {
		return nil, err
	}
	view, err := golang.NewPackage(program, options.target(), name)
	if err != nil {
		return nil, err
	}
	const template = "go/package.go.tmpl"
	source, err := renderValidator(options.Options, template, view, view.Tables)
	if err != nil {
		return nil, err
	}
	return formatGo(template, source)
}

// formatGo blames the template for source that does not parse, and quotes the line, which is in no file.
func formatGo(template string, source []byte) ([]byte, error) {
	// format.Source would take a fragment, with no package clause, too.
	_, err := parser.ParseFile(token.NewFileSet(), "", source, parser.PackageClauseOnly)
	if err == nil {
		var formatted []byte
		if formatted, err = format.Source(source); err == nil {
			return formatted, nil
		}
	}
	message := "the output is not valid Go: " + err.Error()
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		lines := strings.Split(string(source), "\n")
		line := min(max(list[0].Pos.Line, 1), len(lines))
		message = fmt.Sprintf("the output is not valid Go: %s, on its line %d: %.100q", list[0].Msg, line, strings.TrimSpace(lines[line-1]))
	}
	return nil, spec.Diagnostics{{Pos: spec.Pos{File: template, Line: 1, Column: 1}, Message: message}}
}
