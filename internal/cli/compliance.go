package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/spec"
)

// compliance holds the options of "tosagen compliance" that choose and shape its output.
type compliance struct {
	lang        string
	standalone  bool
	mlir        string
	skipUnknown bool
	goPackage   string
	namespace   string
}

var languages = []string{"cpp", "go", "json", "tablegen"}

func newComplianceCommand() *cobra.Command {
	var j job
	var c compliance
	cmd := &cobra.Command{
		Use:   "compliance --lang LANGUAGE",
		Short: "Write which types each operator takes, and who offers them, as code or data",
		Example: `  tosagen compliance --lang cpp --mlir 22 --skip-unknown -o TosaComplianceData.h.inc
  tosagen compliance --lang cpp --standalone -o tosa.h
  tosagen compliance --lang go --package tosa --target TOSA-1.0+INT -o tosa.go
  tosagen compliance --lang json -o tosa.json
  tosagen compliance --lang tablegen -o TosaSpec.td`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := c.validate("--"); err != nil {
				return err
			}
			s, options, err := j.prepare(cmd)
			if err != nil {
				return err
			}
			c.goPackage = cmp.Or(c.goPackage, os.Getenv("GOPACKAGE"))
			data, err := c.render(s, options)
			if err != nil {
				return err
			}
			return j.deliverFile(cmd, data)
		},
	}
	j.addBuiltinFlags(cmd)
	j.addFileFlag(cmd)
	j.addTargetFlag(cmd, "keep only what this `target` gets")
	addChoice(cmd, &c.lang, "lang", "the language; cpp is MLIR's TosaComplianceData.h.inc", languages...)
	addChoice(cmd, &c.mlir, "mlir", "the MLIR release that cpp or tablegen is for (default main)", gen.MLIRReleases()...)
	flags := cmd.Flags()
	flags.BoolVar(&c.skipUnknown, "skip-unknown", false, "leave out the rows that need a name which that MLIR release lacks")
	flags.BoolVar(&c.standalone, "standalone", false, "with cpp, write a constexpr C++17 header that needs no MLIR")
	flags.StringVar(&c.namespace, "namespace", "", "the `name` of the standalone header's namespace (default tosa)")
	flags.StringVar(&c.goPackage, "package", "", "the `name` of the Go package (default $GOPACKAGE, else tosa)")
	return cmd
}

// validate refuses an option that would have no effect. dashes is what stands before an option's name in messages.
func (c compliance) validate(dashes string) error {
	if c.lang == "" {
		return errors.New(dashes + "lang is missing; it is one of cpp, go, json, tablegen")
	}
	forTable := c.lang == "cpp" && !c.standalone
	for _, option := range []struct {
		name, needs  string
		set, applies bool
	}{
		{"standalone", "cpp", c.standalone, c.lang == "cpp"},
		{"namespace", "the standalone cpp header", c.namespace != "", c.standalone},
		{"package", "go", c.goPackage != "", c.lang == "go"},
		{"mlir", "MLIR's cpp table and tablegen", c.mlir != "", forTable || c.lang == "tablegen"},
		{"skip-unknown", "MLIR's cpp table", c.skipUnknown, forTable},
	} {
		if option.set && !option.applies {
			return fmt.Errorf("%s%s is only for %s", dashes, option.name, option.needs)
		}
	}
	return nil
}

func (c compliance) render(s *spec.Spec, options gen.Options) ([]byte, error) {
	switch {
	case c.lang == "go":
		return gen.Go(s, gen.GoOptions{Options: options, Package: c.goPackage})
	case c.lang == "json":
		return gen.JSON(s, gen.JSONOptions{Options: options})
	case c.lang == "tablegen":
		return gen.TableGen(s, gen.TableGenOptions{Options: options, Release: c.mlir})
	case c.standalone:
		return gen.CPP(s, gen.CPPOptions{Options: options, Namespace: c.namespace})
	}
	return gen.MLIR(s, gen.MLIROptions{Options: options, Release: c.mlir, SkipUnknown: c.skipUnknown})
}
