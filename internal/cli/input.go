package cli

import (
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// input holds the flags that choose a specification and a target.
type input struct{ xml, xsd, target, backend, conditions string }

func (in *input) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.xml, "xml", "",
		"the specification: a `file`, - for standard input, or \"builtin\" "+
			"(default ./tosa.xml if there is one, else builtin)")
	cmd.Flags().StringVar(&in.xsd, "xsd", "", "its schema: a `file`, or \"builtin\" (default the tosa.xsd beside the XML, else builtin)")
}

func (in *input) addTargetFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&in.target, "target", "", usage+", such as TOSA-1.0+INT+int16+8k")
	complete(cmd, "target", in.completeTarget)
	cmd.Flags().Var(singleBackend{&in.backend}, "backend", "a `file` that describes a device, in place of --target")
}

// singleBackend is the value of --backend, of which a second must not replace the first in silence.
type singleBackend struct{ path *string }

func (b singleBackend) String() string { return *b.path }

func (singleBackend) Type() string { return "string" }

func (b singleBackend) Set(path string) error {
	if *b.path != "" && *b.path != path {
		return fmt.Errorf(`%s is given already; to add to a device, write a file that has "extends: %[1]s"`, *b.path)
	}
	*b.path = path
	return nil
}

func (in *input) checkDevice() error {
	if in.target != "" && in.backend != "" {
		return errors.New("both --target and --backend are given; the backend's file names its target, so give one")
	}
	return nil
}

const conditionsUsage = "a `file` of ERROR_IF conditions, in place of the built-in ones"

func (in *input) addConditionsFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&in.conditions, "conditions", "", conditionsUsage)
}

// readConditions returns the zero Source for the built-in conditions.
func readConditions(path string) (spec.Source, error) {
	if path == "" || path == spec.BuiltinName {
		return spec.Source{}, nil
	}
	return readSource(path)
}

// loadProgram returns the rules of the specification, the conditions and any backend, and the target or nil.
func (in *input) loadProgram(cmd *cobra.Command) (*rules.Program, *spec.Target, error) {
	if err := in.checkDevice(); err != nil {
		return nil, nil, err
	}
	source, err := readConditions(in.conditions)
	if err != nil {
		return nil, nil, err
	}
	// The conditions are parsed while the specification loads.
	parse := sync.OnceValues(func() (*compile.Conditions, error) { return compile.ParseConditions(source) })
	go func() { _, _ = parse() }()
	s, target, err := in.load()
	if err != nil {
		return nil, nil, err
	}
	warnOfTarget(cmd, s, target)
	conditions, err := parse()
	if err != nil {
		return nil, nil, err
	}
	options := compile.Options{Conditions: conditions}
	if in.backend != "" {
		if options.Backend, err = loadBackend(cmd, s, in.backend); err != nil {
			return nil, nil, err
		}
		target = options.Backend.Target
	}
	return compile.New(s, options), target, nil
}

func loadBackend(cmd *cobra.Command, s *spec.Spec, path string) (*compile.Backend, error) {
	source, err := readSource(path)
	if err != nil {
		return nil, err
	}
	backend, err := compile.ParseBackend(s, source)
	if err == nil {
		warn(cmd, backend.Warnings...)
	}
	return backend, err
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

func (in *input) loadSpec() (*spec.Spec, error) {
	if in.xml != stdinPath {
		return loadSpecFile(in.xmlPath(), in.xsd)
	}
	xml, err := readStdin()
	if err != nil {
		return nil, err
	}
	return parseSpec(xml, in.xsd)
}

// takeXML lets an argument, if there is one, stand for --xml.
func (in *input) takeXML(args []string) error {
	if len(args) == 0 {
		return nil
	}
	if in.xml != "" {
		return fmt.Errorf("both %s and --xml %s name the specification; give one", args[0], in.xml)
	}
	in.xml = args[0]
	return nil
}

func (in *input) xmlPath() string {
	if in.xml != "" {
		return in.xml
	}
	return config.DefaultXML("")
}
