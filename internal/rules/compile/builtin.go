package compile

import (
	"strings"
	"sync"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/spec"
)

const builtinConditionsName = "builtin conditions"

// BuiltinConditions returns the embedded conditions. Parsing them all would be a third of a short run, so a group is
// parsed only when one of its operators is lowered. A test sees that this gives what parsing the whole file gives.
var BuiltinConditions = sync.OnceValue(func() *Conditions {
	const groupStart = "\n  - operators:"
	head, body, _ := strings.Cut(string(tosagen.Conditions()), "\nconditions:")
	c := mustParseBuiltin(head)
	line := strings.Count(head, "\n") + 2 // of "conditions:"
	for i, text := range strings.Split(body, groupStart) {
		if i > 0 {
			line++
			c.groups = append(c.groups, deferredGroup(text, line))
		}
		line += strings.Count(text, "\n")
	}
	return c
})

// deferredGroup reads only the operators of a group whose text, from after "operators:" on, starts on that line.
func deferredGroup(text string, line int) *group {
	g := &group{operators: operatorList{pos: spec.Pos{File: builtinConditionsName, Line: line, Column: 5}}}
	if list, isList := strings.CutPrefix(text, " ["); isList {
		list, _, _ = strings.Cut(list, "]")
		g.operators.names = strings.Fields(strings.ReplaceAll(list, ",", " "))
	} else {
		g.operators.all = true
	}
	g.parse = sync.OnceFunc(func() {
		const firstLine = 3
		parsed := mustParseBuiltin("format: 1\nconditions:\n  - operators:" + text + "\n").groups[0]
		g.definitions, g.conditions = parsed.definitions, parsed.conditions
		for _, d := range g.definitions {
			d.pos.Line += line - firstLine
		}
		for _, condition := range g.conditions {
			condition.Pos.Line += line - firstLine
		}
	})
	return g
}

func mustParseBuiltin(text string) *Conditions {
	c, err := parseConditions(spec.Source{Name: builtinConditionsName, Data: []byte(text)})
	if err != nil {
		panic(err)
	}
	return c
}

// IsTOSAOperator reports whether the built-in conditions know an operator, which a given revision may still lack.
func IsTOSAOperator(name string) bool { return BuiltinConditions().mentions(name) }
