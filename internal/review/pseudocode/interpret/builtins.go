package interpret

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

// builtin is a function that the specification takes from C++, or describes only in words.
type builtin func(builtinCall) value

// builtinCall is one call of a builtin, with its template arguments and its operands.
type builtinCall struct {
	*machine
	types, operands []value
	doubt           value // the result if the types or operands do not fit the function
}

var builtins = map[string]builtin{
	"is_same":                  isSame,
	"has_value_t":              ofType(isBlockScaled),
	"has_scale_t":              ofType(isBlockScaled),
	"is_valid_block_scale":     ofType(isBlockScaled),
	"is_block_scale":           ofType(isBlockScaled),
	"is_floating_point":        ofType(isFloatingPoint),
	"is_integer":               ofType(isInteger),
	"get_value_t":              ofType(func(_ *machine, t *dataType) value { return t.values }),
	"get_scale_t":              ofType(func(_ *machine, t *dataType) value { return t.scales }),
	"get_innermost_block_size": ofType(func(_ *machine, t *dataType) value { return integer(t.BlockSize) }),
	"sizeof":                   ofType(func(_ *machine, t *dataType) value { return integer(t.Bytes) }),
	"access_elem_type":         ofType(accessElementType),
	"nan":                      ofType(func(*machine, *dataType) value { return realNumber(math.NaN()) }),
	"maximum":                  ofType(signedMaximum),
	"maximum_s":                ofType(signedMaximum),
	"numeric_limits::max":      ofType(signedMaximum),
	"minimum":                  ofType(signedMinimum),
	"minimum_s":                ofType(signedMinimum),
	"numeric_limits::min":      ofType(signedMinimum),
	"maximum_u":                ofType(unsignedMaximum),
	"minimum_u":                ofType(func(*machine, *dataType) value { return integer(0) }),

	"static_cast": cast,
	"truncate":    cast,
	"sign_extend": ofNumber(func(n value) value { return n }),
	"zero_extend": zeroExtend,

	"rank":              ofValue(rank),
	"length":            ofValue(length),
	"shape":             ofValue(shape),
	"tensor_list_shape": ofValue(ofEachTensor(shape)),
	"tensor_list_type":  ofValue(ofEachTensor(elementType)),
	"tosa_input_shape":  ofValue(ofGraph(graphInputs, shape)),
	"tosa_output_shape": ofValue(ofGraph(graphOutputs, shape)),
	"tosa_input_type":   ofValue(ofGraph(graphInputs, elementType)),
	"tosa_output_type":  ofValue(ofGraph(graphOutputs, elementType)),
	"flatten":           flatten,
	"sum":               fold(func(c builtinCall, a, b value) value { return c.calculate(addition, a, b, c.doubt) }),
	"max":               fold(selectFirstIf(comparison{greater: true})),
	"min":               fold(selectFirstIf(comparison{less: true})),

	"abs":          ofNumber(absolute),
	"floor":        ofNumber(rounded(math.Floor)),
	"ceil":         ofNumber(rounded(math.Ceil)),
	"power_of_two": ofNumber(isPowerOfTwo),
	"isNaN":        ofNumber(isNaN),
	"is_a_NaN":     ofNumber(isNaN),
	"isInf":        ofNumber(isInfinite),
	"is_an_Inf":    ofNumber(isInfinite),
	"is_finite":    ofNumber(func(n value) value { return negation(disjunction(isNaN(n), isInfinite(n))) }),

	"tensor_read":      untrackedResult,
	"tensor_write":     untrackedResult,
	"reinterpret_cast": untrackedResult,
	"get":              untrackedResult,
	"next":             untrackedResult,
	"LEVEL_CHECK":      untrackedResult, // the XML states the same limits
}

var addition = operations["+"]

func (c *compiler) callBuiltin(e *pseudocode.Expr, f builtin, types, operands []expr) expr {
	doubt, all := c.doubt(e, "does not fit the function's parameters"), slices.Concat(types, operands)
	return func(m *machine) value {
		stackSize := len(m.stack)
		frame := m.newFrame(len(all))
		for i, operand := range all {
			frame[i] = operand(m)
		}
		result := f(builtinCall{m, frame[:len(types)], frame[len(types):], doubt})
		m.stack = m.stack[:stackSize]
		return result
	}
}

func untrackedResult(builtinCall) value { return data }

func isSame(c builtinCall) value {
	if len(c.types) != 2 || len(c.operands) > 0 {
		return c.doubt
	}
	a, b, all := c.types[0], c.types[1], c.program.types.all
	if a.kind == typeKind && b.kind == typeKind {
		return boolean(a == b || (all[b.number].name == anyBlockScaled && all[a.number].isBlockScaled()))
	}
	return c.equality(a, b, c.doubt)
}

// ofType makes a builtin that takes one type and no operand.
func ofType(f func(*machine, *dataType) value) builtin {
	return func(c builtinCall) value {
		if len(c.types) != 1 || len(c.operands) > 0 {
			return c.doubt
		}
		if t := c.types[0]; t.kind != typeKind {
			return unknownOr(t, c.doubt)
		}
		return f(c.machine, c.program.types.all[c.types[0].number])
	}
}

func isBlockScaled(_ *machine, t *dataType) value { return boolean(t.isBlockScaled()) }

func isFloatingPoint(_ *machine, t *dataType) value {
	return boolean(t.IsFloating == 1 && !t.isBlockScaled())
}

func isInteger(m *machine, t *dataType) value { return boolean(m.widthOf(t) > 1) }

func accessElementType(m *machine, t *dataType) value {
	return m.program.types.byName[t.name.AccessElement()]
}

func signedMaximum(m *machine, t *dataType) value {
	if width := m.widthOf(t); width > 0 && width <= 64 {
		return integer(math.MaxInt64 >> (64 - width))
	}
	return data
}

func signedMinimum(m *machine, t *dataType) value {
	switch width := m.widthOf(t); {
	case width == 64:
		return realNumber(math.MinInt64) // as an integer, it would be taken for rules.Unknown
	case width > 0 && width < 64:
		return integer(-1 << (width - 1))
	}
	return data
}

func unsignedMaximum(m *machine, t *dataType) value {
	if width := m.widthOf(t); width > 0 && width < 64 {
		return integer(math.MaxInt64 >> (63 - width))
	}
	return data
}

// cast keeps the low bits of a whole number. A cast to or from a floating-point type gives unknown data, but for
// 0 and 1, which every type holds exactly.
func cast(c builtinCall) value {
	if len(c.operands) != 1 {
		return c.doubt
	}
	n := c.scalar(c.operands[0])
	if !n.isNumber() || len(c.types) != 1 || c.types[0].kind != typeKind {
		return n.unknown()
	}
	t := c.program.types.all[c.types[0].number]
	switch width := c.widthOf(t); {
	case n.float() == 0 || n.float() == 1:
		return integer(int64(n.float()))
	case n.kind == realKind || t.IsFloating == 1 || width == 1:
		return data
	case width == 0 || width >= 64:
		return n
	case t.name[0] == 'u':
		return integer(n.number & (1<<width - 1))
	default:
		return integer(n.number << (64 - width) >> (64 - width))
	}
}

func zeroExtend(c builtinCall) value {
	if len(c.operands) != 1 {
		return c.doubt
	}
	n := c.scalar(c.operands[0])
	if n.kind != integerKind || n.number >= 0 {
		return n
	}
	if t := c.typeOf(c.operands[0]); t.kind == typeKind {
		if width := c.widthOf(c.program.types.all[t.number]); width > 0 && width < 63 {
			return integer(n.number + 1<<width)
		}
	}
	return data
}

// ofValue makes a builtin that takes one operand.
func ofValue(f func(c builtinCall, v value) value) builtin {
	return func(c builtinCall) value {
		if len(c.operands) != 1 {
			return c.doubt
		}
		return f(c, c.operands[0])
	}
}

// ofNumber makes a builtin that takes one number. Its result is unknown if the number is.
func ofNumber(f func(value) value) builtin {
	return ofValue(func(c builtinCall, v value) value {
		if v = c.scalar(v); !v.isNumber() {
			return unknownOr(v, c.doubt)
		}
		return f(v)
	})
}

func absolute(n value) value {
	if n.kind == integerKind {
		return integer(max(n.number, -n.number))
	}
	return realNumber(math.Abs(n.float()))
}

func rounded(round func(float64) float64) func(value) value {
	return func(n value) value {
		if n.kind == integerKind {
			return n
		}
		return realNumber(round(n.float()))
	}
}

func isPowerOfTwo(n value) value {
	return boolean(n.kind == integerKind && n.number > 0 && bits.OnesCount64(uint64(n.number)) == 1)
}

func isNaN(n value) value { return boolean(math.IsNaN(n.float())) }

func isInfinite(n value) value { return boolean(math.IsInf(n.float(), 0)) }
