package compare

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// sizeOf is low for an operation that is quick to read: one with few numbers, and those small.
func sizeOf(values []rules.Value) float64 {
	size := 0.0
	for i := range values {
		v := &values[i]
		for _, numbers := range [][]int64{v.Dimensions, v.Numbers} {
			for _, n := range numbers {
				size += 1 + math.Log2(1+math.Abs(float64(n)))
			}
		}
		size += float64(len(v.Reals)) + sizeOf(v.Members)
	}
	return size
}

// isLarge reports whether an operation has a long list, or a number up to which no loop should count.
func isLarge(o rules.Operation) bool { return hasLargeValue(o.Args) }

func hasLargeValue(values []rules.Value) bool {
	const mostItems, largestNumber = 8, 4096
	for i := range values {
		v := &values[i]
		isLongShape := v.Form != rules.FormTensor && len(v.Numbers) > 2*mostItems
		if len(v.Dimensions) > mostItems || len(v.Members) > mostItems || isLongShape || hasLargeValue(v.Members) {
			return true
		}
		for _, numbers := range [][]int64{v.Dimensions, v.Numbers} {
			for _, n := range numbers {
				if rules.IsNumber(n) && max(n, -n) > largestNumber {
					return true
				}
			}
		}
	}
	return false
}

// describe returns words such as "input=i8[1,4,4,1] input_zp=i8[1]{5} kernel=[2,2] nan_mode=IGNORE".
func describe(o rules.Operation) string {
	var parts []string
	for i, arg := range o.Operator.Arguments {
		switch v := &o.Args[i]; {
		case v.Form == rules.FormAbsent || v.Form == rules.FormOpaque:
		case arg.Enum != nil && rules.EnumValue(arg.Enum, v.Element(0)) != nil:
			parts = append(parts, arg.Name+"="+rules.EnumValue(arg.Enum, v.Element(0)).Name)
		case arg.IsFlag():
			parts = append(parts, arg.Name+"="+strconv.FormatBool(v.Element(0) != 0))
		case arg.Kind == spec.KindScalar && v.Form == rules.FormInts:
			parts = append(parts, arg.Name+"="+joined(v.Numbers, rules.NumberText))
		default:
			parts = append(parts, arg.Name+"="+describeValue(*v))
		}
	}
	return strings.Join(parts, " ")
}

func describeValue(v rules.Value) string {
	contents := joined(v.Numbers, rules.NumberText) + joined(v.Reals, func(x float64) string { return fmt.Sprint(x) })
	switch v.Form {
	case rules.FormList:
		return "(" + joined(v.Members, describeValue) + ")"
	case rules.FormGraph:
		return describeValue(*v.Member(0)) + "->" + describeValue(*v.Member(1))
	case rules.FormInts, rules.FormShape:
		return "[" + contents + "]"
	}
	text := v.Type.Short()
	if v.Form == rules.FormTensor {
		text += "[" + joined(v.Dimensions, rules.NumberText) + "]"
	}
	if contents != "" {
		text += "{" + contents + "}"
	}
	return text
}

// joined leaves out the middle of a long list.
func joined[T any](items []T, text func(T) string) string {
	const most = 40
	var texts []string
	for i, item := range items {
		if i < most-1 || i == len(items)-1 {
			texts = append(texts, text(item))
		} else if i == most-1 {
			texts = append(texts, "…")
		}
	}
	return strings.Join(texts, ",")
}
