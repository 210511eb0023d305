package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/review/compare"
	"github.com/tosagen/tosagen/internal/review/lint"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// linter holds the flags of "tosagen lint".
type linter struct {
	input
	config.Lint
	configPath, format, writeBaseline string
	ignore                            []string
	verbose, check                    bool
	inputs                            inputFiles // what a baseline must not replace
}

func newLintCommand() *cobra.Command {
	l := &linter{format: "text"}
	var rules strings.Builder
	for _, rule := range lint.Rules {
		fmt.Fprintf(&rules, "\n  %-26s%-9s%s", rule.ID, rule.Severity, rule.Purpose)
	}
	cmd := &cobra.Command{
		Use:   "lint [FILE]",
		Short: "Find mistakes in a specification that the schema lets through",
		Long:  "Find mistakes in a specification that the schema lets through. Any finding is exit 1.\n\nRules:" + rules.String(),
		Example: `  tosagen lint --xml tosa.xml --against released/tosa.xml --format github
  tosagen lint --ignore unbounded-rank:CONST --ignore unused-declaration
  tosagen lint --write-baseline lint-baseline.json
  tosagen lint --baseline lint-baseline.json`,
		Args: needArgs(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := l.takeXML(args); err != nil {
				return err
			}
			return l.run(cmd)
		},
	}
	l.addFlags(cmd)
	addChoice(cmd, &l.format, "format", "how to print the findings", lint.Formats...)
	flags := cmd.Flags()
	flags.StringVar(&l.Against, "against", "",
		"a release that must hold the tuples which claim its version: "+
			"a `file`, a git revision, REV:path or \"builtin\"")
	flags.StringVar(&l.Pseudocode, "pseudocode", "",
		"also check the pseudocode in this `folder`, and the chapters beside it")
	flags.StringVar(&l.Conditions, "conditions", "",
		"run the pseudocode, and compare its verdicts with those of these conditions: a `file`, or \"builtin\"")
	flags.StringSliceVar(&l.ignore, "ignore", nil, "silence a `RULE`, or RULE:OPERATOR")
	flags.StringVar(&l.Baseline, "baseline", "", "report only the findings that this `file` does not hold")
	flags.StringVar(&l.writeBaseline, "write-baseline", "", "write the findings to this `file` as a baseline, and exit 0")
	flags.BoolVar(&l.check, "check", false, "with --write-baseline, write nothing, and exit 1 if the file is stale")
	flags.StringVar(&l.configPath, "config", "", "the `file` with lint settings (default ./tosagen.yaml, if it is about the same specification)")
	flags.BoolVarP(&l.verbose, "verbose", "v", false, "also say what was checked, and how many findings were set aside")
	complete(cmd, "ignore", cobra.FixedCompletions(lint.IDs(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// configure adds the file's settings to the flags, which win.
func (l *linter) configure() error {
	for _, flag := range l.ignore {
		rule, operator, _ := strings.Cut(strings.TrimSpace(flag), ":")
		if err := lint.CheckID(rule); err != nil {
			return err
		}
		l.Ignores = append(l.Ignores, config.Ignore{Rule: rule, Operator: config.Word{Text: operator}})
	}
	path := cmp.Or(l.configPath, config.FileName)
	l.inputs.add(path)
	c, err := config.Load(path)
	switch {
	case l.configPath == "" && errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case l.xml == "" || l.xml == c.XML || textfile.Same(l.xml, c.XML):
		l.xml, l.xsd = cmp.Or(l.xml, c.XML), cmp.Or(l.xsd, c.XSD)
	case l.configPath == "":
		return nil // the file that happens to lie here is about another specification
	}
	l.Against, l.Baseline = cmp.Or(l.Against, c.Lint.Against), cmp.Or(l.Baseline, c.Lint.Baseline)
	l.Pseudocode, l.Conditions = cmp.Or(l.Pseudocode, c.Lint.Pseudocode), cmp.Or(l.Conditions, c.Lint.Conditions)
	l.Ignores = append(l.Ignores, c.Lint.Ignores...)
	return nil
}

func (l *linter) run(cmd *cobra.Command) error {
	if l.check && l.writeBaseline == "" {
		return errors.New("--check is only for --write-baseline")
	}
	if err := l.configure(); err != nil {
		return err
	}
	if l.Conditions != "" && l.Pseudocode == "" {
		return errors.New("--conditions needs --pseudocode, the folder with which to compare them")
	}
	s, all, err := l.find(cmd)
	if err != nil {
		return l.reportInvalid(cmd, err)
	}
	ignores, err := l.resolveIgnores(s)
	if err != nil {
		return err
	}
	open := lint.Without(all, ignores)
	if l.writeBaseline != "" {
		return l.accept(cmd, open)
	}
	fresh, err := l.subtractBaseline(cmd, open)
	if err != nil {
		return err
	}
	if l.verbose {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: checked %s with %s: %s, %d ignored, %d in the baseline\n",
			l.xmlPath(), phrase.Count(len(s.Operators), "operator"), phrase.Count(len(lint.Rules), "rule"),
			phrase.Count(len(fresh), "finding"), len(all)-len(open), len(open)-len(fresh))
	}
	if err := lint.Write(cmd.OutOrStdout(), l.format, fresh, xmlText); err != nil {
		return err
	}
	return noIf(len(fresh) > 0)
}

func (l *linter) find(cmd *cobra.Command) (*spec.Spec, []lint.Finding, error) {
	// The pseudocode is parsed while the specification loads.
	loadCode := sync.OnceValues(l.loadPseudocode)
	if l.Pseudocode != "" {
		go func() { _, _ = loadCode() }()
	}
	s, err := l.loadSpec()
	if err != nil {
		return nil, nil, err
	}
	var released *spec.Spec
	if l.Against != "" {
		if released, err = loadRevision(l.Against, "", l.xmlPath()); err != nil {
			return nil, nil, err
		}
	}
	var problems []pseudocode.Problem
	if l.Pseudocode != "" {
		code, err := loadCode()
		if err != nil {
			return nil, nil, err
		}
		if problems, err = l.checkPseudocode(cmd, s, code); err != nil {
			return nil, nil, err
		}
	}
	return s, lint.Run(s, released, problems...), nil
}

func (l *linter) loadPseudocode() (*pseudocode.Code, error) {
	folder := filepath.Clean(l.Pseudocode)
	return pseudocode.Load(os.DirFS(folder), filepath.ToSlash(folder))
}

func (l *linter) checkPseudocode(
	cmd *cobra.Command, s *spec.Spec, code *pseudocode.Code,
) ([]pseudocode.Problem, error) {
	folder, around := filepath.Clean(l.Pseudocode), filepath.Join(l.Pseudocode, "..")
	for _, file := range code.Files {
		l.inputs.add(file.Name)
	}
	chapters, err := pseudocode.LoadChapters(os.DirFS(around), filepath.ToSlash(around))
	switch {
	case err != nil:
		return nil, err
	case chapters == nil:
		const note = "%s: note: no chapters lie beside it, so the names that only they define count as undefined\n"
		fmt.Fprintf(cmd.ErrOrStderr(), note, folder)
	default:
		l.inputs.add(chapters.Names...)
	}
	book := compare.Book{Spec: s, Code: code, Chapters: chapters}
	problems := slices.Concat(code.Problems(s, chapters), compare.WithRows(book))
	if l.Conditions == "" {
		return problems, nil
	}
	differences, err := l.compareConditions(cmd, book)
	return append(problems, differences...), err
}

func (l *linter) compareConditions(cmd *cobra.Command, book compare.Book) ([]pseudocode.Problem, error) {
	source, err := readConditions(l.Conditions)
	if err != nil {
		return nil, err
	}
	l.inputs.add(l.Conditions)
	conditions, err := compile.ParseConditions(source)
	if err != nil {
		return nil, err
	}
	report, err := compare.WithConditions(book, conditions)
	if err != nil {
		return nil, err
	}
	for _, unchecked := range report.Program.Unchecked() {
		warn(cmd, unchecked)
	}
	if l.verbose {
		for _, statement := range report.ErrorIfs {
			if statement.Status == compare.Departs {
				fmt.Fprintf(cmd.ErrOrStderr(), "%s: note: the conditions mark this as a departure\n", statement.Pos)
			}
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", l.Pseudocode, report.Summary())
	}
	return report.Problems, nil
}

// reportInvalid also gives a program that reads the findings those faults that kept the file from loading.
func (l *linter) reportInvalid(cmd *cobra.Command, err error) error {
	if faults, ok := errors.AsType[spec.Diagnostics](err); ok && l.format != "text" {
		return cmp.Or(lint.Write(cmd.OutOrStdout(), l.format, lint.Invalid(faults), xmlText), err)
	}
	return err
}

func (l *linter) resolveIgnores(s *spec.Spec) ([]lint.Ignore, error) {
	ignores := make([]lint.Ignore, len(l.Ignores))
	for i, ignore := range l.Ignores {
		ignores[i].Rule = ignore.Rule
		if ignore.Operator != (config.Word{}) {
			op, err := query.FindOperator(s, ignore.Operator.Text)
			if err != nil {
				return nil, ignore.Operator.Fault(err)
			}
			ignores[i].Operator = op.Name
		}
	}
	return ignores, nil
}

func (l *linter) accept(cmd *cobra.Command, findings []lint.Finding) error {
	l.inputs.addSpec(l.xmlPath(), l.xsd)
	l.inputs.addSpec(l.Against, "")
	data, err := lint.NewBaseline(findings).Encode()
	if err != nil {
		return err
	}
	return deliver(cmd, l.check, l.inputs, fileOutput(l.writeBaseline, data))
}

func (l *linter) subtractBaseline(cmd *cobra.Command, findings []lint.Finding) ([]lint.Finding, error) {
	if l.Baseline == "" {
		return findings, nil
	}
	source, err := readSource(l.Baseline)
	if err != nil {
		return nil, err
	}
	baseline, err := lint.ParseBaseline(source)
	if err != nil {
		return nil, err
	}
	fresh, gone := baseline.Subtract(findings)
	if gone > 0 {
		const note = "%s: note: it holds %s that lint no longer reports; --write-baseline drops those\n"
		fmt.Fprintf(cmd.ErrOrStderr(), note, l.Baseline, phrase.Count(gone, "finding"))
	}
	return fresh, nil
}
