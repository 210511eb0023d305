package engine

import (
	"fmt"
	"io"
	"reflect"
	"sync/atomic"
	"text/template"
	"time"
)

// Limits on one set of templates.
const (
	maxOutput  = 128 << 20 // bytes printed
	maxValue   = 16 << 20  // bytes in a text that a function returns
	maxBuilt   = 512 << 20 // bytes in all that functions return
	maxItems   = 1_000_000 // members of a list that a function returns
	maxSteps   = 2_000_000 // rounds of range, and calls of templates
	maxSeconds = 60        // for loops over the model's methods, whose cost the other limits do not see
	maxDepth   = 200       // templates that call each other
)

// wholeMessage is an error of a function that we put into the template, whose name would mean nothing to its writer.
type wholeMessage string

func (e wholeMessage) Error() string { return string(e) }

func pastLimit(what string, limit int, unit string) error {
	return wholeMessage(fmt.Sprintf("the template %s past the limit of %d %s", what, limit, unit))
}

var (
	errLongText = pastLimit("builds a text", maxValue>>20, "MB")
	errLongList = pastLimit("builds a list", maxItems, "items")
)

// budget stops a template that would never end.
type budget struct {
	printed, built, steps, depth atomic.Int64
	start                        time.Time
}

type limitedWriter struct {
	out    io.Writer
	budget *budget
}

func (b *budget) limit(out io.Writer) io.Writer { return limitedWriter{out, b} }

func (w limitedWriter) Write(p []byte) (int, error) {
	if w.budget.printed.Add(int64(len(p))) > maxOutput {
		return 0, pastLimit("prints", maxOutput>>20, "MB")
	}
	return w.out.Write(p)
}

// watch holds the untrusted templates to the limits, and checks the arguments of their functions.
func (b *budget) watch(root *template.Template, untrusted map[string]bool) {
	watched := false
	for _, t := range root.Templates() {
		if t.Tree != nil && untrusted[t.ParseName] {
			watched = true
			instrument(t.Tree)
		}
	}
	if watched {
		b.start = time.Now()
		root.Funcs(checkedFunctions(b.count))
		root.Funcs(template.FuncMap{"_step": b.step, "_enter": b.enter, "_leave": b.leave, "_print": printable})
	}
}

func (b *budget) step() (string, error) {
	if b.steps.Add(1) > maxSteps {
		return "", pastLimit("runs", maxSteps, "rounds and calls")
	}
	if time.Since(b.start) > maxSeconds*time.Second {
		return "", pastLimit("runs", maxSeconds, "seconds")
	}
	return "", nil
}

func (b *budget) enter() (string, error) {
	if b.depth.Add(1) > maxDepth {
		return "", pastLimit("recurses", maxDepth, "levels")
	}
	return b.step()
}

func (b *budget) leave() string {
	b.depth.Add(-1)
	return ""
}

// count measures what a function has returned.
func (b *budget) count(value reflect.Value) error {
	var s size
	if err := s.add(value); err != nil {
		return err
	}
	const bytesPerItem = 16 // those of an interface value
	if b.built.Add(int64(s.bytes+s.items*bytesPerItem)) > maxBuilt {
		return pastLimit("builds values", maxBuilt>>20, "MB in all")
	}
	return nil
}

type size struct{ bytes, items int }

// add counts nested values too, for a list that holds one list twice doubles at no cost until it is printed.
func (s *size) add(value reflect.Value) error {
	switch value.Kind() {
	case reflect.Interface:
		return s.add(value.Elem())
	case reflect.String:
		s.bytes += value.Len()
		if s.bytes > maxValue {
			return errLongText
		}
	case reflect.Slice, reflect.Map:
		s.items += value.Len()
		if s.items > maxItems {
			return errLongList
		}
		for _, item := range value.Seq2() {
			if err := s.add(item); err != nil {
				return err
			}
		}
	default:
	}
	return nil
}
