package compile

import (
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func (b *binder) bindResult(pos spec.Pos) {
	var result []rules.ResultItem
	for _, item := range b.items(b.name(resultName), "i") {
		result = append(result, rules.ResultItem{Loops: item.loops, Number: b.asNumber(item.term)})
	}
	if err := b.takeError(); err != nil {
		b.unchecked(pos, "the result", err)
		return
	}
	b.op.Result = result
}

// resultName is the definition that gives the numbers of a shape operator's output.
const resultName = "result"
