package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/input/revision"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// differ holds the flags of "tosagen diff".
type differ struct {
	input
	format, pseudocode string
	listAll            bool
}

func newDiffCommand() *cobra.Command {
	d := &differ{format: "text"}
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two revisions, and whom it breaks",
		Long: `Compare two revisions by meaning: expanded tuples, argument by argument. Each change is breaking,
additive or editorial. A breaking change is exit 1, unless it touches only experimental extensions.

Each side is an XML file, "builtin", a git revision such as v1.0.2 or HEAD, or REV:path. It may also
be a TosaComplianceData.h.inc; then any difference is drift and exit 1. Two backend files (.yaml) are
compared by what each accepts; it is exit 1 if the new device refuses something that the old one took.

The formats markdown and asciidoc are release notes, by profile and extension. In sets, elem(x) is the
type in which x is read: fp32 if x is block-scaled, else its own; DEDUCE-EXT stands for the extensions
of a tuple's own types.`,
		Example: `  tosagen diff released/tosa.xml tosa.xml --format markdown
  tosagen diff released/tosa.xml tosa.xml --target TOSA-1.0+INT
  tosagen diff TosaComplianceData.h.inc builtin`,
		Args: needArgs(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if isBackendFile(args[0]) || isBackendFile(args[1]) {
				return d.compareDevices(cmd, args[0], args[1])
			}
			if d.xml != "" {
				return errors.New("--xml is for comparing two backend files; give revisions as OLD and NEW")
			}
			report, err := d.compare(cmd, args[0], args[1])
			if err != nil {
				return err
			}
			if err := report.Write(cmd.OutOrStdout(), d.format, d.listAll); err != nil {
				return err
			}
			return noIf(report.Fails())
		},
	}
	d.addTargetFlag(cmd, "compare only what this `target` gets")
	addChoice(cmd, &d.format, "format", "how to print the changes", diff.Formats...)
	flags := cmd.Flags()
	flags.StringVar(&d.xml, "xml", "",
		"the specification of two backend files: a `file`, or \"builtin\" (default ./tosa.xml, else builtin)")
	flags.StringVar(&d.xsd, "xsd", "",
		"the schema of both sides: a `file`, or \"builtin\" (default the tosa.xsd beside each, else builtin)")
	flags.StringVar(&d.pseudocode, "pseudocode", "",
		"also compare and run the pseudocode in this `folder`, relative to each side's XML")
	flags.BoolVar(&d.listAll, "list", false, "list every tuple and every changed description, in place of folding them")
	return cmd
}

// diffSide is a side, and where it was found.
type diffSide struct {
	diff.Side
	file revision.File // zero for the built-in specification and for standard input
}

func (d *differ) compare(cmd *cobra.Command, oldName, newName string) (*diff.Report, error) {
	before, err := d.loadSide(oldName, newName)
	if err != nil {
		return nil, err
	}
	after, err := d.loadSide(newName, oldName)
	if err != nil {
		return nil, err
	}
	target, err := d.parseTarget(cmd, before.Spec, after.Spec)
	if err != nil {
		return nil, err
	}
	old, now := diff.Revision{Spec: before.Spec}, diff.Revision{Spec: after.Spec}
	if d.pseudocode != "" {
		if old.Pseudocode, err = before.loadPseudocode(d.pseudocode); err != nil {
			return nil, err
		}
		if now.Pseudocode, err = after.loadPseudocode(d.pseudocode); err != nil {
			return nil, err
		}
		if err := checkFolders(before.file.Beside(d.pseudocode), after.file.Beside(d.pseudocode)); err != nil {
			return nil, err
		}
	}
	if before.Table != nil || after.Table != nil {
		return diff.Tables(before.Side, after.Side, target)
	}
	return diff.Revisions(old, now, target), nil
}

// checkFolders refuses to compare a folder of pseudocode with itself, which would hide every change.
func checkFolders(before, after revision.File) error {
	isOneOnDisk := !before.InGit && !after.InGit && textfile.Same(before.Path, after.Path)
	if before != after && !isOneOnDisk {
		return nil
	}
	return fmt.Errorf("both sides have the same folder of pseudocode, %s; "+
		"put each XML file beside its own, or name a git revision", before)
}

// parseTarget returns a target of either side, or nil. If both are tables, the built-in specification decides.
func (d *differ) parseTarget(cmd *cobra.Command, before, after *spec.Spec) (*spec.Target, error) {
	if err := d.checkDevice(); err != nil {
		return nil, err
	}
	if d.target == "" && d.backend == "" {
		return nil, nil
	}
	judge := cmp.Or(before, after)
	if judge == nil {
		var err error
		if judge, err = spec.Load(spec.BuiltinName, ""); err != nil {
			return nil, err
		}
	}
	target, err := d.targetIn(cmd, judge)
	if err != nil && after != nil {
		return d.targetIn(cmd, after)
	}
	return target, err
}

func (d *differ) targetIn(cmd *cobra.Command, s *spec.Spec) (*spec.Target, error) {
	if d.backend == "" {
		target, err := s.ParseTarget(d.target)
		warnOfTarget(cmd, s, target)
		return target, err
	}
	backend, err := loadBackend(cmd, s, d.backend)
	if err != nil {
		return nil, err
	}
	if backend.Maxima != nil || backend.Restrictions != nil {
		const message = "diff compares all that the device's target gets, even what the device lacks"
		warn(cmd, spec.Diagnostic{Pos: backend.Pos, Message: message})
	}
	return backend.Target, nil
}

// loadSide reads a file only once, as a pipe needs. A bare revision stands for its version of the other side's file.
func (d *differ) loadSide(name, otherName string) (diffSide, error) {
	side := diffSide{Side: diff.Side{Name: name}}
	var source spec.Source
	var err error
	if name == spec.BuiltinName {
		side.Spec, err = spec.Load(name, d.xsd)
		return side, err
	}
	if filepath.Ext(otherName) != ".xml" {
		otherName = ""
	}
	if side.file, source, err = readRevision(name, otherName); err != nil {
		return side, err
	}
	side.Name = source.Name
	if isTable(source) {
		side.Table, err = mlirtable.Parse(source)
	} else {
		side.Spec, err = parseRevision(side.file, source, d.xsd)
	}
	return side, err
}

func (side diffSide) loadPseudocode(name string) (*pseudocode.Code, error) {
	if filepath.IsAbs(name) {
		return nil, errors.New("--pseudocode must be relative to each side's XML, so that each has a folder of its own")
	}
	if side.Table != nil || side.file.Path == "" {
		return nil, fmt.Errorf("%s has no pseudocode; --pseudocode needs an XML file or a git revision", side.Name)
	}
	place := side.file.Beside(name)
	folder, err := place.Folder(".tosac")
	if err != nil {
		return nil, err
	}
	return pseudocode.Load(folder, place.String())
}

func isTable(source spec.Source) bool {
	switch filepath.Ext(source.Name) {
	case ".inc", ".meta":
		return true
	case ".xml":
		return false
	}
	return bytes.Contains(source.Data, []byte("profileComplianceMap"))
}
