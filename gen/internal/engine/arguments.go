package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Left to themselves, text/template and sprig turn a nil into words, and what is no number into 0. The checks here
// panic, which text/template turns into an error.

const errNil = wholeMessage(`a value is nil, as .Target is with no target; test for that with "if" or "with"`)

func isNil(value any) bool {
	from := reflect.ValueOf(value)
	return !from.IsValid() || from.Kind() == reflect.Pointer && from.IsNil()
}

func printable(value any) any {
	if isNil(value) {
		panic(errNil)
	}
	return value
}

func asText(value any) string {
	if _, named := printable(value).(fmt.Stringer); !named && reflect.ValueOf(value).Kind() != reflect.String {
		panic(fmt.Errorf("it needs text, not a %T", value))
	}
	return fmt.Sprint(value)
}

func asNumber(value any) any {
	number, err := strconv.ParseInt(fmt.Sprint(printable(value)), 10, 64)
	if err != nil {
		panic(fmt.Errorf("%.40q is no whole number", fmt.Sprint(value)))
	}
	return number
}

// preparation returns what checks the untyped arguments of a function.
func preparation(function string) func(any) any {
	switch {
	case slices.Contains(strings.Fields("add add1 sub mul div mod max min int"), function):
		return asNumber
	case slices.Contains(strings.Fields("default empty coalesce ternary list dict append prepend toJson toPrettyJson"), function):
		return func(value any) any { return value }
	}
	return printable
}
