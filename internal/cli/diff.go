package cli

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

func newDiffCommand() *cobra.Command {
	var in input
	var listAll bool
	format := "text"
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two revisions, and whom it breaks",
		Long: `Compare two revisions by meaning: expanded tuples, argument by argument. Each change is breaking,
additive or editorial. A breaking change is exit 1, unless it touches only experimental extensions.

Each side is an XML file, "builtin", or a TosaComplianceData.h.inc. With a table, any difference is
drift and exit 1. In sets, elem(x) is the type in which x is read: fp32 if x is block-scaled, else its
own; DEDUCE-EXT stands for the extensions of a tuple's own types.`,
		Example: `  tosagen diff released/tosa.xml tosa.xml --format markdown
  tosagen diff released/tosa.xml tosa.xml --target TOSA-1.0+INT
  tosagen diff TosaComplianceData.h.inc builtin`,
		Args: needArgs(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := compare(args[0], args[1], in)
			if err != nil {
				return err
			}
			if err := report.Write(cmd.OutOrStdout(), format, listAll); err != nil || !report.Fails() {
				return err
			}
			return errNo
		},
	}
	in.addTargetFlag(cmd, "compare only what this `target` gets")
	addChoice(cmd, &format, "format", "how to print the changes", diff.Formats...)
	cmd.Flags().StringVar(&in.xsd, "xsd", "", "the schema of both sides: a `file`, or \"builtin\" (default the tosa.xsd beside each, else builtin)")
	cmd.Flags().BoolVar(&listAll, "list", false, "list every tuple and every changed description, in place of folding them")
	return cmd
}

func compare(oldPath, newPath string, in input) (*diff.Report, error) {
	before, err := loadSide(oldPath, newPath, in.xsd)
	if err != nil {
		return nil, err
	}
	after, err := loadSide(newPath, oldPath, in.xsd)
	if err != nil {
		return nil, err
	}
	var target *spec.Target
	if in.target != "" {
		if target, err = parseTargetOfEither(in.target, before.Spec, after.Spec); err != nil {
			return nil, err
		}
	}
	if before.Table != nil || after.Table != nil {
		return diff.Tables(before, after, target)
	}
	return diff.Specs(before.Spec, after.Spec, target), nil
}

// parseTargetOfEither takes the built-in specification's word if both sides are tables.
func parseTargetOfEither(text string, before, after *spec.Spec) (target *spec.Target, err error) {
	if before == nil && after == nil {
		if before, err = spec.Load(spec.BuiltinName, ""); err != nil {
			return nil, err
		}
	}
	if target, err = cmp.Or(before, after).ParseTarget(text); err != nil && after != nil {
		return after.ParseTarget(text)
	}
	return target, err
}

// loadSide reads a file only once, as a pipe needs. A bare revision stands for its version of the other side's file.
func loadSide(name, otherName, xsd string) (diff.Side, error) {
	side := diff.Side{Name: name}
	var err error
	if name == spec.BuiltinName {
		side.Spec, err = spec.Load(name, xsd)
		return side, err
	}
	if filepath.Ext(otherName) != ".xml" {
		otherName = ""
	}
	file, source, err := readRevision(name, otherName)
	if err != nil {
		return side, err
	}
	if side.Name = source.Name; isTable(source) {
		side.Table, err = mlirtable.Parse(source)
	} else {
		side.Spec, err = parseRevision(file, source, xsd)
	}
	return side, err
}

func isTable(source spec.Source) bool {
	extension := filepath.Ext(source.Name)
	return slices.Contains([]string{".inc", ".meta"}, extension) || extension != ".xml" && bytes.Contains(source.Data, []byte("profileComplianceMap"))
}
