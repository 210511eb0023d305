// Probe answers the questions of package cases with the generated Go package, one for each line of its input. Tests
// copy it beside a package that they have generated.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/out/tosa"
)

var answerers = map[string]func(words) string{"check": checkOperation, "smallest": smallestTargets}

var withFloats = func(v tosa.Value, numbers ...float64) tosa.Value { return v.WithFloat(numbers[0]) }

func main() {
	out := bufio.NewWriter(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		question := words(strings.Fields(lines.Text()))
		answer := answerers[question.next()]
		fmt.Fprintln(out, answer(question))
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// words is what is left of a question, in the form that package cases describes.
type words []string

func (w *words) next() string {
	word := (*w)[0]
	*w = (*w)[1:]
	return word
}

func (w *words) number() int64 { return must(strconv.ParseInt(w.next(), 10, 64)) }

func (w *words) numbers() []int64 {
	numbers := make([]int64, w.number())
	for i := range numbers {
		numbers[i] = w.number()
	}
	return numbers
}

func (w *words) values() []tosa.Value {
	values := make([]tosa.Value, w.number())
	for i := range values {
		values[i] = w.value()
	}
	return values
}

// The numbers of the forms.
const (
	formTensor = iota + 1
	formUnranked
	formInts
	formShape
	formScalar
	formEnum
	formList
	formOpaque
	formGraph
)

func (w *words) value() tosa.Value {
	form, isConstant, name := w.number(), w.number() != 0, w.next()
	dimensions, numbers, reals := w.numbers(), w.numbers(), w.numbers()
	var v tosa.Value
	switch form {
	case formTensor:
		v = tosa.Tensor(must(tosa.ParseDataType(name)), dimensions...)
	case formUnranked:
		v = tosa.UnrankedTensor(must(tosa.ParseDataType(name)))
	case formInts:
		v = tosa.Ints(numbers...)
	case formShape:
		v, numbers = tosa.Shape(numbers...), nil
	case formScalar:
		v = tosa.Scalar(must(tosa.ParseDataType(name)))
	case formEnum:
		v, numbers = enumValue(name, numbers[0]), nil
	case formOpaque:
		v = tosa.Opaque()
	}
	switch form {
	case formList:
		v = tosa.List(w.values()...)
	case formGraph:
		w.next() // there are two lists
		inputs := w.listMembers()
		v = tosa.Graph(inputs, w.listMembers())
	default:
		w.values()
	}
	if len(numbers) > 0 {
		v = v.WithInts(numbers...)
	}
	if len(reals) > 0 {
		floats := make([]float64, len(reals))
		for i, bits := range reals {
			floats[i] = math.Float64frombits(uint64(bits))
		}
		v = withFloats(v, floats...)
	}
	if isConstant {
		v = v.Const()
	}
	return v
}

// listMembers passes over a list's form, flag and name, and its three counts of 0.
func (w *words) listMembers() []tosa.Value {
	*w = (*w)[6:]
	return w.values()
}

// enumValue knows the enums that every revision from 1.0 on has. A plain number stands for a value of any other.
func enumValue(enum string, n int64) tosa.Value {
	switch enum {
	case "acc_type_t":
		return tosa.AccType(n).Value()
	case "resize_mode_t":
		return tosa.ResizeMode(n).Value()
	}
	return tosa.Ints(n)
}

func (w *words) operation() (tosa.Target, tosa.Operation) {
	target := must(tosa.ParseTarget(w.next()))
	op := must(tosa.ParseOp(w.next()))
	return target, tosa.Operation{Op: op, Args: w.values()}
}

func checkOperation(question words) string {
	target, o := question.operation()
	if err := target.Check(o); err != nil {
		return describeAll(err)
	}
	return "ok"
}

func violationsIn(err error) tosa.Violations {
	var violations tosa.Violations
	if err != nil && !errors.As(err, &violations) {
		log.Fatal(err)
	}
	return violations
}

func describeAll(err error) string {
	var texts []string
	for _, v := range violationsIn(err) {
		texts = append(texts, v.Error()+describe(v.Needs))
	}
	return strings.Join(texts, " | ")
}

func smallestTargets(question words) string {
	_, o := question.operation()
	targets, err := tosa.SmallestTargets(o)
	if err != nil {
		return "none"
	}
	return strings.Trim(fmt.Sprint(targets), "[]")
}

func describe(choice []tosa.Requirement) string {
	text := ""
	for _, r := range choice {
		text += fmt.Sprintf(" (%s;%s;%s)", strings.TrimPrefix(r.Version.String(), "0.0"), r.Profiles, r.Extensions)
	}
	return text
}
