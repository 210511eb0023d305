//go:build mlir

package mlirproof

import (
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func isFloating(t spec.Type) bool { return rules.FactsOf(t).IsFloating == 1 }

// expressible reports whether MLIR's text says exactly what an operation does, and nothing is unknown in it.
func expressible(o rules.Operation) bool {
	for i, arg := range o.Operator.Arguments {
		if !expressibleArgument(arg, o.Args[i]) {
			return false
		}
	}
	return true
}

func each(values []rules.Value, holds func(rules.Value) bool) bool {
	return !slices.ContainsFunc(values, func(v rules.Value) bool { return !holds(v) })
}

func expressibleArgument(arg *rules.Argument, v rules.Value) bool {
	isTensors := func(list rules.Value) bool { return list.Form == rules.FormList && each(list.Members, isPlainTensor) }
	switch {
	case v.Form == rules.FormAbsent:
		return arg.Optional
	case arg.Kind == spec.KindString:
		return v.Form == rules.FormOpaque
	case arg.Kind == spec.KindGraph:
		return v.Form == rules.FormGraph && each(v.Members, isTensors)
	case arg.Kind == spec.KindTensorList:
		return isTensors(v)
	case arg.Kind == spec.KindShapeList:
		return v.Form == rules.FormList && each(v.Members, isKnownNumbers)
	case arg.Kind == spec.KindShape && arg.Category == spec.Output:
		// The type of a result holds only its length.
		isKnown := func(n int64) bool { return n != rules.Unknown }
		return v.Form == rules.FormShape && !slices.ContainsFunc(v.Numbers, isKnown)
	case arg.Kind == spec.KindShape:
		return isKnownNumbers(v)
	case arg.Kind == spec.KindEnum:
		return v.Form == rules.FormEnum && enumValue(arg.Enum, v.Numbers[0]) != nil
	case arg.Type == "bool_t":
		return isKnownNumbers(v) && len(v.Numbers) == 1 && (v.Numbers[0] == 0 || v.Numbers[0] == 1)
	case arg.Slot >= 0 && arg.Category == spec.Attribute && arg.Shape != "shape":
		return v.Form == rules.FormScalar && hasContent(v, 1)
	case arg.Kind == spec.KindScalar:
		return isKnownNumbers(v) && len(v.Numbers) == 1 && fit(v.Numbers, 32)
	case arg.Slot < 0 && arg.Category == spec.Attribute:
		return isKnownNumbers(v) && fit(v.Numbers, 32)
	case arg.Category == spec.Input && arg.Shape == "shape" && v.Type != "mxint8_t":
		// No rule reads this tensor's numbers, so any will do where it has none.
		v.Constant = v.Numbers != nil || v.Reals != nil
	}
	return isPlainTensor(v)
}

// isKnownNumbers leaves out the lowest numbers, which the rule program keeps for what is unknown or a fault.
func isKnownNumbers(v rules.Value) bool {
	isFarBelowZero := func(n int64) bool { return n < math.MinInt64/2 }
	return v.Form == rules.FormInts && !slices.ContainsFunc(v.Numbers, isFarBelowZero)
}

func hasNegativeDimension(v rules.Value) bool {
	return slices.ContainsFunc(v.Dimensions, func(n int64) bool { return n < 0 })
}

func isElementType(t spec.Type) bool { return t.BlockValue() == "" && t != "tensor_size_t" }

func isPlainTensor(v rules.Value) bool {
	if v.Form != rules.FormTensor || hasNegativeDimension(v) || !isElementType(v.Type) {
		return false
	}
	if !v.Constant {
		return true
	}
	if len(v.Dimensions) == 1 {
		return hasContent(v, v.Dimensions[0])
	}
	return !slices.ContainsFunc(v.Dimensions, func(n int64) bool { return n != 1 }) && hasContent(v, 1)
}

// hasContent reports whether a constant holds so many numbers, which its type can hold without rounding.
func hasContent(v rules.Value, count int64) bool {
	if !isFloating(v.Type) {
		// MLIR's integers have no sign, so 32768 is an i16.
		bits := v.Type.Bits()
		isBits := len(v.Numbers) == 1 && bits == 16 && v.Numbers[0] == 32768
		return bits > 1 && int64(len(v.Numbers)) == count && count > 0 && (fit(v.Numbers, bits) || isBits)
	}
	if len(v.Reals) != 1 || count != 1 || v.Type.Bits() < 8 || v.Type == "mxint8_t" || v.Type == "fp8ue8m0_t" {
		return false
	}
	number := v.Reals[0]
	return math.IsNaN(number) && nanBits[v.Type] != "" || math.Abs(number) <= 4 && math.Mod(number, 0.25) == 0
}

func fit(numbers []int64, bits int) bool {
	return !slices.ContainsFunc(numbers, func(n int64) bool {
		sign := n >> (bits - 1)
		return sign != 0 && sign != -1 || n == rules.Unknown
	})
}
