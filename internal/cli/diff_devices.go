package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/review/diff"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
)

func isBackendFile(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// compareDevices is "tosagen diff" for two backend files.
func (d *differ) compareDevices(cmd *cobra.Command, oldName, newName string) error {
	switch {
	case !isBackendFile(oldName) || !isBackendFile(newName):
		return fmt.Errorf("only one of %s and %s is a backend file, which compares only with another", oldName, newName)
	case d.target != "" || d.backend != "" || d.pseudocode != "":
		return errors.New("two backend files are compared whole, with no --target, --backend or --pseudocode")
	}
	s, err := d.loadSpec()
	if err != nil {
		return err
	}
	var programs []*rules.Program
	for _, name := range []string{oldName, newName} {
		backend, err := loadBackend(cmd, s, name)
		if err != nil {
			return err
		}
		options := compile.Options{Conditions: compile.BuiltinConditions(), Backend: backend}
		programs = append(programs, compile.New(s, options))
	}
	report := diff.Devices(programs[0], programs[1])
	if err := report.Write(cmd.OutOrStdout(), d.format); err != nil {
		return err
	}
	return noIf(report.Fails())
}
