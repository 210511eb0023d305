package check

import "github.com/tosagen/tosagen/internal/rules"

// maxResult is far more numbers than any shape has.
const maxResult = 4096

// Result returns the numbers of a shape operator's output, of which any may be [Unknown]. It reports false for
// another operator, and if their count is unknown or vast. The output's own value is not read, but for its length.
func (c *Checker) Result(o rules.Operation) (numbers []int64, ok bool) {
	if o.Operator.Result == nil || len(o.Args) != len(o.Operator.Arguments) {
		return nil, false
	}
	ev := &evaluator{Checker: c, args: o.Args}
	var collect func(loops []*rules.Loop, item *rules.Expr) bool
	collect = func(loops []*rules.Loop, item *rules.Expr) bool {
		if len(loops) > 0 {
			isCounted := ev.number(loops[0].Count) != rules.Unknown
			return isCounted && ev.while(loops[0], func() bool { return collect(loops[1:], item) })
		}
		n := ev.number(item)
		if !rules.IsNumber(n) {
			n = rules.Unknown
		}
		numbers = append(numbers, n)
		return len(numbers) <= maxResult
	}
	for _, item := range o.Operator.Result {
		if !collect(item.Loops, item.Number) {
			return nil, false
		}
	}
	return numbers, true
}
