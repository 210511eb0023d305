package cli

import (
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/input/jsonfile"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// question holds the flags of the commands that only ask.
type question struct {
	input
	format string
}

func newQuestion(cmd *cobra.Command, targetUsage string, formats ...string) *question {
	q := &question{format: "text"}
	q.addFlags(cmd)
	q.addTargetFlag(cmd, targetUsage)
	addChoice(cmd, &q.format, "format", "how to print the answer", append([]string{"text", "json"}, formats...)...)
	return q
}

type answer interface{ WriteText(io.Writer) error }

func (q *question) print(cmd *cobra.Command, a answer) error {
	if q.format == "json" {
		return jsonfile.Encode(cmd.OutOrStdout(), a)
	}
	return a.WriteText(cmd.OutOrStdout())
}

func (q *question) loadOperator(cmd *cobra.Command, name string) (*rules.Program, *spec.Operator, *spec.Target, error) {
	program, target, err := q.loadProgram(cmd)
	if err != nil {
		return nil, nil, nil, err
	}
	op, err := query.FindOperator(program.Spec, name)
	return program, op, target, err
}

func newOpsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ops",
		Short: "List the operators by group, with their tuples and who offers them",
		Example: `  tosagen ops --target TOSA-1.0+INT+int16
  tosagen ops --target TOSA-1.0+FP --format names`,
		Args: onlyFlags,
	}
	q := newQuestion(cmd, "list only what this `target` gets", "names")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, target, err := q.loadProgram(cmd)
		if err != nil {
			return err
		}
		listing := query.List(p, target)
		if q.format == "names" {
			listing.WriteNames(cmd.OutOrStdout())
			return nil
		}
		return q.print(cmd, listing)
	}
	return cmd
}

func newShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show OPERATOR",
		Short: "Show an operator's arguments, ranks, limits, constants, conditions and types",
		Example: `  tosagen show CONV2D
  tosagen show tosa.rescale --target TOSA-1.0+INT+8k`,
		Args: needArgs(1, 1),
	}
	q := newQuestion(cmd, "show only what this `target` gets")
	q.addConditionsFlag(cmd)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return q.completeOperator(cmd, args, typed)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, op, target, err := q.loadOperator(cmd, args[0])
		if err != nil {
			return err
		}
		return q.print(cmd, query.Describe(p, op, target))
	}
	return cmd
}

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain OPERATOR [ARG=TYPE]...",
		Short: "Say whether a target allows an operator with some types, and else what would",
		Long: `Exit 0 if the target allows some tuple with the given types, for any subset of the arguments.
Otherwise exit 1, with the smallest change of target that would, or the nearest tuples that exist.
An enum or a flag takes one of its values, and the conditions that those decide count too.
With no target, the question is whether any target allows it.`,
		Example: `  tosagen explain GATHER values=fp32 indices=i64 --target TOSA-1.1+INT+int64
  tosagen explain transpose input1=int16 --target TOSA-1.0+INT
  tosagen explain RESCALE rounding_mode=DOUBLE_ROUND --target TOSA-1.0+INT`,
		Args: needArgs(1, math.MaxInt),
	}
	q := newQuestion(cmd, "the `target` to ask about")
	q.addConditionsFlag(cmd)
	cmd.ValidArgsFunction = q.completeQuestion
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, op, target, err := q.loadOperator(cmd, args[0])
		if err != nil {
			return err
		}
		explanation, err := query.Explain(p, op, args[1:], target)
		if err != nil {
			return err
		}
		if err := q.print(cmd, explanation); err != nil {
			return err
		}
		return noIf(!explanation.Allowed)
	}
	return cmd
}
