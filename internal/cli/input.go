package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// input holds the flags that choose a specification and a target.
type input struct{ xml, xsd, target string }

func (in *input) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.xml, "xml", "", "the specification: a `file`, or \"builtin\" (default ./tosa.xml if there is one, else builtin)")
	cmd.Flags().StringVar(&in.xsd, "xsd", "", "its schema: a `file`, or \"builtin\" (default the tosa.xsd beside the XML, else builtin)")
}

func (in *input) addTargetFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&in.target, "target", "", usage+", such as TOSA-1.0+INT+int16+8k")
	complete(cmd, "target", in.completeTarget)
}

// load returns the specification, and the target or nil.
func (in *input) load() (*spec.Spec, *spec.Target, error) {
	s, err := in.loadSpec()
	if err != nil || in.target == "" {
		return s, nil, err
	}
	target, err := s.ParseTarget(in.target)
	return s, target, err
}

func (in *input) loadSpec() (*spec.Spec, error) { return spec.Load(in.xmlPath(), in.xsd) }

func (in *input) xmlPath() string {
	if in.xml != "" {
		return in.xml
	}
	return config.DefaultXML("")
}

func readSource(path string) (spec.Source, error) {
	data, err := textfile.Read(path)
	return spec.Source{Name: path, Data: data}, err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
