package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

func warn(cmd *cobra.Command, warnings ...spec.Diagnostic) {
	for _, d := range warnings {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", d.Pos, d.Message)
	}
}

// warnOfTarget says what is suspect about a valid target, which may be nil.
func warnOfTarget(cmd *cobra.Command, s *spec.Spec, target *spec.Target) {
	if target == nil {
		return
	}
	for _, warning := range offers.TargetWarnings(s, target) {
		fmt.Fprintf(cmd.ErrOrStderr(), "tosagen: warning: %s\n", warning)
	}
}

// warnOfEmptyFlags points out a flag such as --target "", which mostly comes from a shell variable that is not set.
func warnOfEmptyFlags(cmd *cobra.Command, _ []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" && flag.DefValue == "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "tosagen: warning: --%s is empty, and counts as not given\n", flag.Name)
		}
	})
}
