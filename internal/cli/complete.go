package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/spec"
)

// completeTarget offers the valid targets that are one part longer than what is typed before the last "+".
func (in *input) completeTarget(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	s, err := in.loadSpec()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var starts, parts []string
	if i := strings.LastIndex(typed, "+"); i >= 0 {
		starts = []string{typed[:i]}
	} else {
		for _, version := range s.Versions() {
			starts = append(starts, "TOSA-"+version.String())
		}
	}
	for _, profile := range s.Profiles {
		parts = append(parts, spec.ShortName(profile.Name))
	}
	for _, extension := range s.Extensions {
		parts = append(parts, spec.ShortName(extension.Name))
	}
	for _, level := range s.Levels {
		parts = append(parts, strings.ToLower(level.Name))
	}
	var targets []cobra.Completion
	for _, start := range starts {
		for _, part := range parts {
			target := start + "+" + part
			isNew := !strings.Contains(strings.ToLower(start)+"+", "+"+strings.ToLower(part)+"+")
			_, err := s.ParseTarget(target)
			if err == nil && isNew && startsWith(target, typed) {
				targets = append(targets, target)
			}
		}
	}
	return targets, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

// completeOperator answers in small letters if that is what was typed, since shells compare case.
func (in *input) completeOperator(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	s, err := in.loadSpec()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	names := query.OperatorNames(s)
	for i, name := range names {
		if strings.HasPrefix(typed, "tosa.") {
			names[i] = "tosa." + strings.ToLower(name)
		} else if typed != strings.ToUpper(typed) {
			names[i] = strings.ToLower(name)
		}
	}
	return withPrefix(typed, names), cobra.ShellCompDirectiveNoFileComp
}

// completeQuestion offers the operator, then its arguments, and after "=" their types.
func (in *input) completeQuestion(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return in.completeOperator(cmd, args, typed)
	}
	s, err := in.loadSpec()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	op, err := query.FindOperator(s, args[0])
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var words []string
	if name, _, ok := strings.Cut(typed, "="); ok {
		for _, choice := range query.Choices(op, name) {
			words = append(words, name+"="+choice)
		}
		return withPrefix(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range query.ArgumentNames(op) {
		if len(withPrefix(name+"=", args)) == 0 {
			words = append(words, name+"=")
		}
	}
	return withPrefix(typed, words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func withPrefix(prefix string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !startsWith(word, prefix) })
}

// startsWith ignores letter case.
func startsWith(word, prefix string) bool {
	return strings.HasPrefix(strings.ToLower(word), strings.ToLower(prefix))
}
