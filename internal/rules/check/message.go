package check

import (
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func contentText(v *rules.Value) string {
	if len(v.Reals) == 0 {
		return rules.NumberText(v.Element(0))
	}
	return strings.TrimPrefix(strings.ToLower(strconv.FormatFloat(v.Reals[0], 'g', 6, 64)), "+")
}

func listText(count int64, at func(int64) int64) string {
	if count == rules.Unknown {
		return "?"
	}
	texts := make([]string, count)
	for i := range count {
		texts[i] = rules.NumberText(at(i))
	}
	return "[" + strings.Join(texts, ",") + "]"
}

func (ev *evaluator) message(a *rules.Assertion) string {
	var text strings.Builder
	for _, part := range a.Message {
		if part.Kind == rules.PartNumber {
			if n := ev.number(part.Expr); rules.IsFault(n) {
				return part.Text + " " + faultText(n)
			}
		}
		text.WriteString(ev.partText(part, a.Needs))
	}
	return text.String()
}

func (ev *evaluator) partText(part rules.Part, needs []spec.Offer) string {
	switch part.Kind {
	case rules.PartNumber:
		return rules.NumberText(ev.number(part.Expr))
	case rules.PartType:
		return ev.typeName(ev.number(part.Expr))
	case rules.PartEnum:
		n := ev.number(part.Expr)
		if value := rules.EnumValue(part.Enum, n); value != nil {
			return value.Name
		}
		return rules.NumberText(n)
	case rules.PartContent:
		return contentText(ev.value(part.Expr))
	case rules.PartShape:
		v := ev.value(part.Expr)
		return listText(v.Rank(), v.Dimension)
	case rules.PartNumbers:
		v := ev.value(part.Expr)
		return listText(v.Length(), v.Element)
	case rules.PartLacks:
		return ev.Lacks(needs)
	case rules.PartLevel:
		return ev.levelName
	}
	return part.Text
}

func faultText(fault int64) string {
	if fault == rules.Overflow {
		return "overflows 64 bits"
	}
	return "divides by zero"
}
