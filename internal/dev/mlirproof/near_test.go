//go:build mlir

package mlirproof

import (
	"fmt"

	"github.com/tosagen/tosagen/internal/dev/cases"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// How many operations nearCases tries for each operator, and how many it keeps of those that break the same rules.
const (
	tries        = 1500
	keptLegal    = 40
	keptAlone    = 8
	keptTogether = 1
)

// nearCases returns legal operations and near misses of them. Of all that it tries, it keeps some for each set of
// broken rules, so that rare ones are seen too. It keeps most of those that we accept: a rule that we lack would hide
// there.
func nearCases(p *rules.Program, targets []*spec.Target, operators []*rules.Operator) []cases.Case {
	generator := cases.New(p, 22)
	generator.Targets = targets
	var all []cases.Case
	for _, op := range operators {
		kept, seen := map[string]int{}, map[string]bool{}
		for try := range tries {
			c, offered := generator.Legal(op)
			if !offered {
				break
			}
			for range changesAt(try) {
				c = generator.Near(c)
			}
			if !expressible(c.Operation) {
				continue
			}
			broken := brokenRules(check.For(p, c.Target).Check(c.Operation))
			most := keptTogether
			if len(broken) == 0 {
				most = keptLegal
			} else if len(broken) == 1 {
				most = keptAlone
			}
			if kind := fmt.Sprint(broken); kept[kind] < most && !seen[c.Line()] {
				kept[kind]++
				seen[c.Line()] = true
				all = append(all, c)
			}
		}
	}
	return all
}

// changesAt leaves the first operations as they were built. A later one gets one change, or two, of which the second
// may make up for a side effect of the first.
func changesAt(try int) int {
	if try < 10 {
		return 0
	}
	return 1 + try%2
}
