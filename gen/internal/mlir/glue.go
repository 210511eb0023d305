package mlir

import (
	"slices"

	"github.com/tosagen/tosagen/gen/internal/compliance"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/spec"
)

// MaxNesting names the one maximum that no single operation shows.
const MaxNesting = "MAX_NESTING"

// Glue is the data of the header that puts MLIR's operations to the standalone validator.
type Glue struct {
	*compliance.Tables
	Include    string        // the standalone header
	Helpers    []string      // the dialect's operations that are no operators
	Elements   []ElementType // those that MLIR can spell
	Choices    []Choice      // every value of every argument that takes an enum
	MXFPParts  []string      // the extensions that mxfp stands for in a tosa.target_env
	MaxNesting *compliance.Constant
	// DeviceNesting is the backend's own MAX_NESTING. It is 0 if there is none, or if the rules refuse all subgraphs.
	DeviceNesting int64

	// The constants of which validate keeps the elements: up to MaxContents, and vectors of integers up to MaxVector.
	MaxContents, MaxVector int
}

// ElementType is a data type, and how MLIR prints it.
type ElementType struct {
	*compliance.Constant
	Spelling string
}

// Choice is one value that an argument can have.
type Choice struct {
	*compliance.EnumValue
	Operator *compliance.Operator
	Argument string
}

// NewGlue prepares the header from the names of the standalone one.
func NewGlue(tables *compliance.Tables, release *Release, include string) *Glue {
	g := &Glue{
		Tables: tables, Include: include, Helpers: release.Helpers, MXFPParts: graph.MXFPParts(tables.Spec),
		MaxContents: graph.MaxContents, MaxVector: graph.MaxVector,
	}
	for _, t := range tables.Types {
		if spelling := release.spelling(spec.Type(t.Text)); spelling != "" {
			g.Elements = append(g.Elements, ElementType{t, spelling})
		}
	}
	for _, op := range tables.Operators {
		for _, arg := range op.Model.Arguments {
			if i := slices.Index(tables.Spec.Enums, arg.Enum); i >= 0 {
				for _, value := range tables.Enums[i].Values {
					g.Choices = append(g.Choices, Choice{value, op, arg.Name})
				}
			}
		}
	}
	if i := slices.IndexFunc(tables.Maxima, func(c *compliance.Constant) bool { return c.Text == MaxNesting }); i >= 0 {
		g.MaxNesting = tables.Maxima[i]
	}
	return g
}
