package cli

import (
	"strings"

	"github.com/spf13/cobra"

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
			if _, err := s.ParseTarget(target); err == nil && isNew && strings.HasPrefix(strings.ToLower(target), strings.ToLower(typed)) {
				targets = append(targets, target)
			}
		}
	}
	return targets, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
