package check

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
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

func (r *run) checkForm(arg *rules.Argument, v *rules.Value) {
	exists := arg.ExistsFor == nil || r.meets(arg.ExistsFor)
	switch {
	case v.Form == rules.FormAbsent:
		if exists && !arg.Optional {
			r.report(rules.RuleArguments, arg.Name, nil, "is missing; it takes "+arg.Takes())
		}
	case !hasFittingForm(arg, v):
		r.report(rules.RuleArguments, arg.Name, nil, "has the wrong form; it takes "+arg.Takes())
	case !exists:
		r.report(rules.RuleArguments, arg.Name, arg.ExistsFor, r.Lacks(arg.ExistsFor))
	case arg.ScaleSlot >= 0 && len(v.Members) != 1 && len(v.Members) != 2:
		r.report(rules.RuleArguments, arg.Name, nil, "takes a tensor of values, and at most one of scales")
	case v.Form == rules.FormList && len(v.Members) == 0 && arg.Slot >= 0:
		r.report(rules.RuleArguments, arg.Name, nil, "needs at least one tensor")
	}
}

func hasFittingForm(arg *rules.Argument, v *rules.Value) bool {
	if !arg.Accepts(v.Form) {
		return false
	}
	switch v.Form {
	case rules.FormInts:
		return len(v.Numbers) == 1 || arg.Kind == spec.KindTensor || arg.Kind == spec.KindShape
	case rules.FormEnum:
		return v.Enum != nil && v.Enum.Name == arg.Enum.Name
	case rules.FormList:
		for i := range v.Members {
			if !arg.AcceptsMember(v.Members[i].Form) {
				return false
			}
		}
	}
	return true
}
