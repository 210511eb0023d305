package check

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
)

func (r *run) checkCount() bool {
	if len(r.args) == len(r.op.Arguments) {
		return true
	}
	var names []string
	for _, arg := range r.op.Arguments {
		names = append(names, arg.Name)
	}
	r.report(rules.RuleArguments, "", nil,
		fmt.Sprintf("got %d values for the %d arguments %s", len(r.args), len(names), strings.Join(names, ", ")))
	return false
}

func (r *run) checkForm(arg *rules.Argument) {
	for _, a := range arg.FormChecks {
		if !r.mayHold(a.Holds) {
			r.report(a.Rule, arg.Name, a.Needs, r.message(a))
		}
	}
}
