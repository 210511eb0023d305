package engine

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// Left to themselves, text/template and sprig turn a nil into words, and what is no number into 0. The checks here
// panic, which text/template turns into an error.

const errNil = wholeMessage(`a value is nil, as .Target is with no target; test for that with "if" or "with"`)

func isNil(value any) bool {
	from := reflect.ValueOf(value)
	return !from.IsValid() || (from.Kind() == reflect.Pointer && from.IsNil())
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

// checkedFunctions returns the functions as users' templates get them. Where one takes text, it also takes whatever
// prints as a name, such as a type or an operator. Every result goes to checkResult.
func checkedFunctions(checkResult func(reflect.Value) error) template.FuncMap {
	wrapped := template.FuncMap{"print": fmt.Sprint, "printf": printf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper}
	maps.Copy(wrapped, functions())
	for name, function := range wrapped {
		wrapped[name] = checked(reflect.ValueOf(function), preparation(name), checkResult)
	}
	return wrapped
}

func checked(inner reflect.Value, check func(any) any, checkResult func(reflect.Value) error) any {
	run, parameters := inner.Call, slices.Collect(inner.Type().Ins())
	if inner.Type().IsVariadic() {
		run = inner.CallSlice
	}
	for i, parameter := range parameters {
		if parameter.Kind() == reflect.String {
			parameters[i] = reflect.TypeFor[any]()
		}
	}
	prepare := func(arg reflect.Value) reflect.Value {
		value := check(arg.Interface())
		return reflect.ValueOf(&value).Elem() // valid even for a nil
	}
	outer := reflect.FuncOf(parameters, slices.Collect(inner.Type().Outs()), inner.Type().IsVariadic())
	return reflect.MakeFunc(outer, func(args []reflect.Value) []reflect.Value {
		for i, arg := range args {
			switch want := inner.Type().In(i); {
			case want.Kind() == reflect.String:
				args[i] = reflect.ValueOf(asText(arg.Interface())).Convert(want)
			case want.Kind() == reflect.Interface:
				args[i] = prepare(arg)
			case want == reflect.TypeFor[[]any]():
				for _, member := range arg.Seq2() {
					member.Set(prepare(member))
				}
			}
		}
		results := run(args)
		if err := checkResult(results[0]); err != nil {
			panic(err)
		}
		return results
	}).Interface()
}

// printf fails where fmt would print a complaint or an address.
func printf(format string, args ...any) (string, error) {
	for i, arg := range args {
		if named, ok := arg.(fmt.Stringer); ok {
			args[i] = fmt.Sprint(named)
		}
	}
	out := fmt.Sprintf(format, args...)
	if strings.Contains(out, "%!") && !strings.Contains(format+fmt.Sprint(args...), "%!") {
		return "", fmt.Errorf("the format %s does not fit its arguments", strconv.Quote(format))
	}
	return out, nil
}
