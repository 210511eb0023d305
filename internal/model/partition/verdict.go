package partition

import (
	"regexp"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
)

// limitOrLack matches what tells the rules of the XML apart, which have no names: the maximum that an operation
// exceeds, or what the target lacks.
var limitOrLack = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`MAX_\w+ = \d+|requires .*`) })

// Of splits a model by the verdict of a device on it.
func Of(m *graph.Model, verdict *judge.Verdict) *Partition {
	refusals := make(map[*graph.Operation][]Reason, verdict.Failing)
	texts := map[string]string{} // by message, since a network repeats its layers
	for op, violations := range verdict.Detail.Operations() {
		for _, v := range violations {
			rule := Rule{Kind: string(v.Rule), Name: v.Condition}
			if v.Restriction != nil {
				rule.Text = v.Restriction.Reason
			} else if rule.Name == "" {
				if _, isKnown := texts[v.Message]; !isKnown {
					texts[v.Message] = limitOrLack().FindString(v.Message)
				}
				rule.Text = texts[v.Message]
			}
			refusals[op] = append(refusals[op], Reason{rule, v.Message})
		}
	}
	return split(m, refusals, verdict.Detail.TypeOf)
}
