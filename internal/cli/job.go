package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/cli/config"
)

// job holds the flags of a command that makes one output.
type job struct {
	input
	config.Output
	exclude, overrides []string
	check              bool
}

// newJob adds the flags that all such commands have, and makes the command run the job.
func newJob(cmd *cobra.Command) *job {
	j := &job{Output: config.Output{Command: cmd.Name()}}
	cmd.Args = onlyFlags
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return j.run(cmd) }
	j.addFlags(cmd)
	j.addTargetFlag(cmd, "keep only what this `target` gets")
	addCheckFlag(cmd, &j.check)
	cmd.Flags().StringSliceVar(&j.exclude, "exclude", nil, "`operators` to leave out, with commas between them")
	complete(cmd, "exclude", j.completeOperator)
	return j
}

func (j *job) addOverrideFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&j.overrides, "override", nil,
		"replace built-in templates: `NAME=FILE`, or a folder laid out as \"tosagen templates export\" writes it")
}

// addRuleFlags adds the flags of an output that holds rules.
func (j *job) addRuleFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&j.Conditions, "conditions", "", conditionsUsage)
}

func (j *job) addFileFlag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&j.Path, "output", "o", "", "the `file` to write (default standard output)")
}

func (j *job) run(cmd *cobra.Command) error {
	if err := j.checkDevice(); err != nil {
		return err
	}
	j.Target, j.Backend = config.Word{Text: j.target}, j.backend
	for _, name := range j.exclude {
		j.Exclude = append(j.Exclude, config.Word{Text: strings.TrimSpace(name)})
	}
	for _, text := range j.overrides {
		j.Overrides = append(j.Overrides, config.ParseOverride(text))
	}
	if j.Path == "-" {
		j.Path = ""
	}
	if j.Path == "" && j.check {
		return errors.New("--check needs the file to compare with; give it with -o")
	}
	s, err := j.loadSpec()
	if err != nil {
		return err
	}
	b := newBuild(cmd, s, j.xmlPath(), j.xsd)
	if j.Path == "" && j.Region == "" && !isFolderOutput(j.Output) {
		data, err := b.renderFile(j.Output)
		if err == nil {
			_, err = cmd.OutOrStdout().Write(data)
		}
		return err
	}
	if err := b.add(j.Output); err != nil {
		return err
	}
	return b.deliver(j.check)
}
