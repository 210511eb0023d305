package rules

import (
	"github.com/tosagen/tosagen/spec"
)

// maxResult is far more numbers than any shape has.
const maxResult = 4096

// Result returns the numbers of a shape operator's output, of which any may be [Unknown]. It reports false for
// another operator, and if their count is unknown or vast. The output's own value is not read, but for its length.
func (c *Checker) Result(o Operation) (numbers []int64, ok bool) {
	if o.Operator.result == nil || len(o.Args) != len(o.Operator.Arguments) {
		return nil, false
	}
	ev := &evaluator{Checker: c, args: o.Args}
	var collect func(loops []*Loop, item *Expr) bool
	collect = func(loops []*Loop, item *Expr) bool {
		if len(loops) > 0 {
			isCounted := ev.number(loops[0].Count) != Unknown
			return isCounted && ev.while(loops[0], func() bool { return collect(loops[1:], item) })
		}
		n := ev.number(item)
		if !isNumber(n) {
			n = Unknown
		}
		numbers = append(numbers, n)
		return len(numbers) <= maxResult
	}
	for _, item := range o.Operator.result {
		if !collect(item.loops, item.term.expr) {
			return nil, false
		}
	}
	return numbers, true
}

func (b *binder) bindResult(pos spec.Pos) {
	var result []binding
	for _, item := range b.items(b.name(resultName), "i") {
		result = append(result, binding{item.loops, numberTerm(b.asNumber(item.term))})
	}
	if err := b.takeError(); err != nil {
		b.unchecked(pos, "the result", err)
		return
	}
	b.op.result = result
}

// resultName is the definition that gives the numbers of a shape operator's output.
const resultName = "result"
