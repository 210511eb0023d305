// Probe answers questions with the generated Go package, one for each line of its input. Tests copy it beside a
// package that they have generated.
//
//	TARGET              the target as it is spelled back, and how many operators and signatures it offers
//	TARGET OP TYPE…     1 or 0 for whether it allows them, and the requirements
//	{"Target": …}       the rules that an operation breaks, and the messages
package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/tosagen/tosagen/out/tosa"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "{") {
			fmt.Fprintln(out, check(lines.Bytes()))
		} else {
			fmt.Fprintln(out, lookUp(strings.Fields(lines.Text())))
		}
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

func lookUp(words []string) string {
	target, err := tosa.ParseTarget(words[0])
	if err != nil {
		return "invalid"
	}
	if len(words) == 1 {
		signatures := 0
		for _, op := range tosa.Ops() {
			signatures += len(target.Signatures(op))
		}
		return fmt.Sprint(target, len(target.Ops()), signatures)
	}
	op := must(tosa.ParseOp(words[1]))
	var types []tosa.DataType
	for _, name := range words[2:] {
		types = append(types, must(tosa.ParseDataType(name)))
	}
	answer := "0"
	if target.Allows(op, types...) {
		answer = "1"
	}
	for _, r := range op.Requires(types...) {
		answer += fmt.Sprintf(" (%s;%s;%s)", strings.TrimPrefix(r.Version.String(), "0.0"), r.Profiles, r.Extensions)
	}
	return answer
}

type value struct {
	Form     string
	Type     string
	Numbers  []int64 // a tensor's dimensions, or the values of anything else
	Constant bool
	Members  []value
}

func (v value) build() tosa.Value {
	var built tosa.Value
	switch v.Form {
	case "tensor":
		built = tosa.Tensor(must(tosa.ParseDataType(v.Type)), v.Numbers...)
	case "scalar":
		built = tosa.Scalar(must(tosa.ParseDataType(v.Type)))
	case "ints":
		built = tosa.Ints(v.Numbers...)
	case "opaque":
		built = tosa.Opaque()
	case "list":
		built = tosa.List(buildAll(v.Members)...)
	}
	if v.Constant {
		return built.Const()
	}
	return built
}

func buildAll(values []value) []tosa.Value {
	var all []tosa.Value
	for _, v := range values {
		all = append(all, v.build())
	}
	return all
}

func check(line []byte) string {
	var question struct {
		Target, Op string
		Args       []value
	}
	if err := json.Unmarshal(line, &question); err != nil {
		log.Fatal(err)
	}
	target, err := tosa.ParseTarget(question.Target)
	if err == nil {
		err = target.Check(tosa.Operation{Op: must(tosa.ParseOp(question.Op)), Args: buildAll(question.Args)})
	}
	var violations tosa.Violations
	if err != nil && !errors.As(err, &violations) {
		log.Fatal(err)
	}
	type answer struct{ Rule, Argument, Message string }
	answers := []answer{}
	for _, v := range violations {
		answers = append(answers, answer{string(v.Rule), v.Argument, v.Message})
	}
	return string(must(json.Marshal(answers)))
}
