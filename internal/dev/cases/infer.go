package cases

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// NamesLine asks for the names of the conditions that a case breaks. It is [Case.Line] with "names" for "check".
func (c Case) NamesLine() string { return "names" + strings.TrimPrefix(c.Line(), "check") }

// NamesAnswer returns the line that answers it: "ok", or for each violation its condition or "-", with "|" between.
func NamesAnswer(violations []check.Violation) string {
	var names []string
	for _, v := range violations {
		names = append(names, cmp.Or(v.Condition, "-"))
	}
	return cmp.Or(strings.Join(names, "|"), "ok")
}

// InferLine asks for a case's outputs. It is [Case.Line] with "infer" for "check". An output's type "-" is open.
func (c Case) InferLine() string { return "infer" + strings.TrimPrefix(c.Line(), "check") }

// InferAnswer returns the line that answers it: "ok" COUNT VALUE…, with the outputs as in [Case.Line], or else the
// violations as [Answer] has them.
func InferAnswer(s *spec.Spec, completed rules.Operation, violations []check.Violation) string {
	if violations != nil {
		return Answer(s, violations)
	}
	var outputs []rules.Value
	for i, arg := range completed.Operator.Arguments {
		if arg.Category == spec.Output {
			outputs = append(outputs, completed.Args[i])
		}
	}
	var line strings.Builder
	line.WriteString("ok")
	writeValues(&line, outputs)
	return line.String()
}

// erasures are the ways in which a caller can leave a tensor or a shape that is an output partly unknown.
var erasures = []func(rules.Value) rules.Value{
	func(rules.Value) rules.Value { return rules.Value{} },
	func(v rules.Value) rules.Value { return rules.Unranked(v.Type) },
	func(v rules.Value) rules.Value { return rules.Tensor("", v.Dimensions...) },
	func(v rules.Value) rules.Value { return rules.Tensor(v.Type, withOneUnknown(v.Dimensions)...) },
}

func withOneUnknown(numbers []int64) []int64 {
	numbers = slices.Clone(numbers)
	if len(numbers) > 0 {
		numbers[len(numbers)/2] = rules.Unknown
	}
	return numbers
}

// withPlainUnknowns writes each value that counts as unknown as Unknown. An output that is given comes back as it is in
// Go and C++, but Python has only None for all of them.
func withPlainUnknowns(numbers []int64) []int64 {
	numbers = slices.Clone(numbers)
	for i, n := range numbers {
		if !rules.IsNumber(n) {
			numbers[i] = rules.Unknown
		}
	}
	return numbers
}

// erase returns an output with the nth of the erasures. The first leaves it out.
func erase(arg *rules.Argument, v rules.Value, n int) rules.Value {
	switch {
	case n == 0:
	case v.Form == rules.FormTensor:
		v.Dimensions = withPlainUnknowns(v.Dimensions)
		return erasures[n](v)
	case v.Form == rules.FormList:
		members := slices.Clone(v.Members)
		for i, member := range members {
			if members[i] = erase(arg, member, n); members[i].Form == rules.FormAbsent {
				return rules.Value{}
			}
		}
		return rules.List(members...)
	case arg.Kind == spec.KindShape && v.Form == rules.FormInts && n > 1:
		return rules.Value{Form: rules.FormShape, Numbers: withOneUnknown(withPlainUnknowns(v.Numbers))}
	}
	return rules.Value{}
}

func (c Case) withOutputs(change func(*rules.Argument, rules.Value) rules.Value) Case {
	c.Args = slices.Clone(c.Args)
	for i, arg := range c.Operator.Arguments {
		if arg.Category == spec.Output {
			c.Args[i] = change(arg, c.Args[i])
		}
	}
	return c
}

// InferQuestions asks for the outputs of each case, of which it leaves out more or less, and for the names of what
// every fifth breaks. The answers are the interpreter's.
//
// It also asks to check what was inferred, and that again with each inferred dimension changed. It fails the test
// unless the interpreter accepts the one and refuses the others.
func InferQuestions(t testing.TB, p *rules.Program, all []Case) (questions, answers []string) {
	t.Helper()
	for i, whole := range all {
		checker := check.For(p, whole.Target)
		ask := func(question, answer string) {
			questions, answers = append(questions, question), append(answers, answer)
		}
		if i%5 == 4 {
			ask(whole.NamesLine(), NamesAnswer(checker.Check(whole.Operation)))
		}
		// Many gives its kinds of case in turns of ten, so each kind meets each erasure.
		n := (i + i/10) % len(erasures)
		c := whole.withOutputs(func(arg *rules.Argument, v rules.Value) rules.Value { return erase(arg, v, n) })
		completed, violations := checker.Infer(c.Operation)
		ask(c.InferLine(), InferAnswer(p.Spec, completed, violations))
		if violations != nil {
			continue
		}
		inferred := Case{Target: c.Target, Operation: completed}
		if found := checker.Check(completed); found != nil {
			t.Errorf("%s\nis inferred, but: %v", inferred.Line(), found)
		}
		ask(inferred.Line(), "ok")
		if n > 1 {
			continue // the caller gave dimensions, which the inputs may leave free
		}
		for _, changed := range inferred.withEachDimensionChanged() {
			found := checker.Check(changed.Operation)
			if found == nil {
				t.Errorf("%s\nis legal, but this was inferred:\n%s", changed.Line(), inferred.Line())
			}
			ask(changed.Line(), Answer(p.Spec, found))
		}
	}
	return questions, answers
}

// withEachDimensionChanged returns a case for each known dimension of each output, in which that is greater by one.
func (c Case) withEachDimensionChanged() []Case {
	var all []Case
	for i, arg := range c.Operator.Arguments {
		if arg.Category != spec.Output {
			continue
		}
		for _, v := range variants(c.Args[i]) {
			changed := c
			changed.Args = slices.Clone(c.Args)
			changed.Args[i] = v
			all = append(all, changed)
		}
	}
	return all
}

func variants(v rules.Value) []rules.Value {
	var all []rules.Value
	for axis, size := range v.Dimensions {
		if size != rules.Unknown && size < size+1 {
			changed := v
			changed.Dimensions = slices.Clone(v.Dimensions)
			changed.Dimensions[axis]++
			all = append(all, changed)
		}
	}
	for i, member := range v.Members {
		for _, variant := range variants(member) {
			members := slices.Clone(v.Members)
			members[i] = variant
			all = append(all, rules.List(members...))
		}
	}
	return all
}
