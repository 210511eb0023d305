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

// userFunctions returns the functions as users' templates get them. Where one takes text, it also takes whatever
// prints as a name, such as a type or an operator. And none can make a value that fills the memory.
func (b *budget) userFunctions() template.FuncMap {
	wrapped := template.FuncMap{"print": fmt.Sprint, "printf": printf, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper}
	maps.Copy(wrapped, functions())
	for name, function := range wrapped {
		wrapped[name] = b.wrap(name, reflect.ValueOf(function))
	}
	return wrapped
}

func (b *budget) wrap(name string, inner reflect.Value) any {
	run, parameters := inner.Call, slices.Collect(inner.Type().Ins())
	if inner.Type().IsVariadic() {
		run = inner.CallSlice
	}
	for i, parameter := range parameters {
		if parameter.Kind() == reflect.String {
			parameters[i] = reflect.TypeFor[any]()
		}
	}
	check := preparation(name)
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
		checkArguments(name, args)
		results := run(args)
		b.checkSize(results[0])
		return results
	}).Interface()
}

// What follows panics because the wrapped functions return no error. text/template turns a panic into one.

// checkArguments stops the functions whose result can be many times as large as their arguments before they run.
func checkArguments(name string, args []reflect.Value) {
	var size int64
	switch name {
	case "repeat", "until", "indent", "nindent":
		count := args[0].Int()
		if count > maxItems || count < -maxItems {
			panic(pastLimit("counts", maxItems, "items"))
		}
		if name == "repeat" {
			size = count * int64(args[1].Len())
		} else if name != "until" {
			size = count * int64(strings.Count(args[1].String(), "\n"))
		}
	case "replace":
		size = int64(strings.Count(args[2].String(), args[0].String())) * int64(args[1].Len())
	case "regexReplaceAll":
		size = int64(args[1].Len()) * int64(args[2].Len()) / 16
	case "join":
		if list := args[1].Elem(); list.Kind() == reflect.Slice {
			size = int64(list.Len()) * int64(args[0].Len())
		}
	}
	if size > maxValue {
		panic(pastLimit("builds a text", maxValue>>20, "MB"))
	}
}

// checkSize also bounds the time of a loop that copies a growing value in every round.
func (b *budget) checkSize(value reflect.Value) {
	const itemSize = 16
	items, bytes := 0, 0
	measure(value, &items, &bytes)
	if b.built.Add(int64(items*itemSize+bytes)) > maxBuilt {
		panic(pastLimit("builds values", maxBuilt>>20, "MB in all"))
	}
}

// measure counts nested values too, for a list that holds one list twice doubles at no cost until it is printed.
func measure(value reflect.Value, items, bytes *int) {
	switch value.Kind() {
	case reflect.Interface:
		measure(value.Elem(), items, bytes)
	case reflect.String:
		if *bytes += value.Len(); *bytes > maxValue {
			panic(pastLimit("builds a text", maxValue>>20, "MB"))
		}
	case reflect.Slice, reflect.Map:
		if *items += value.Len(); *items > maxItems {
			panic(pastLimit("builds a list", maxItems, "items"))
		}
		for _, item := range value.Seq2() {
			measure(item, items, bytes)
		}
	default:
	}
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
