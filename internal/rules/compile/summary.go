package compile

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// summarizer words the conditions of one operator.
type summarizer struct {
	*simplifier // of the condition at hand
	simplifiers map[simplifierKey]*simplifier
	rules.Summary
	// established holds what the lines so far demand of every operation, which no later "if" need repeat.
	established map[string]bool
	equalTo     map[string]string // for the sides of the established equations: a step towards one of their class
}

type simplifierKey struct {
	binder        *binder
	keepsUnknowns bool
}

// summarize returns a function, since only a few commands print the conditions. The binder has bound them all.
func (b *binder) summarize(conditions []boundCondition) func() rules.Summary {
	return func() rules.Summary {
		s := &summarizer{
			simplifiers: map[simplifierKey]*simplifier{}, established: map[string]bool{}, equalTo: map[string]string{},
		}
		s.use(b, false)
		s.addDeclaredShapes()
		byStage := func(a, b boundCondition) int { return a.stage() - b.stage() }
		for _, c := range slices.SortedStableFunc(slices.Values(conditions), byStage) {
			if s.hasEffect(c.Condition) {
				s.addCondition(c)
			}
		}
		s.use(b, false)
		s.addResult()
		return s.Summary
	}
}

// stage orders conditions so that each "if" can leave out most: the demands on inputs, then the outputs' ranks and
// lengths, then their dimensions.
func (c *condition) stage() int {
	switch {
	case c.output == nil:
		return 0
	case c.output.Kind == expr.Call && (c.output.Word == "rank" || c.output.Word == "length"):
		return 1
	}
	return 2
}

// use gives names the meaning that they have for a binder.
func (s *summarizer) use(b *binder, keepsUnknowns bool) {
	key := simplifierKey{b, keepsUnknowns}
	if s.simplifiers[key] == nil {
		s.simplifiers[key] = newSimplifier(b, keepsUnknowns)
	}
	s.simplifier = s.simplifiers[key]
}

// isBuiltin reports whether the built-in file has the condition. Such a condition asks what is unknown only to decide
// sooner, whereas a user's may refuse a dynamic dimension.
func (s *summarizer) isBuiltin(c *condition) bool {
	isSame := func(other *condition) bool { return other.Name == c.Name && other.Text == c.Text }
	return slices.ContainsFunc(BuiltinConditions().groups, func(g *group) bool {
		return g.operators.has(s.op.Spec) && slices.ContainsFunc(g.rules().conditions, isSame)
	})
}

// hasEffect is false of a condition that could not be bound, or that no operation of the operator can break.
func (s *summarizer) hasEffect(c *rules.Condition) bool {
	return slices.ContainsFunc(s.op.Assertions, func(a *rules.Assertion) bool { return a.Condition == c })
}

// addDeclaredShapes states the outputs whose shapes the XML gives, wholly or as a list of dimensions.
func (s *summarizer) addDeclaredShapes() {
	for _, output := range s.op.Arguments {
		if output.Category != spec.Output || output.Kind != spec.KindTensor {
			continue
		}
		hasItsShape := func(arg *rules.Argument) bool {
			return arg.Category != spec.Output && arg.Kind == spec.KindTensor && arg.Shape == output.Shape
		}
		shape := output.Shape
		if output.Dimensions == nil {
			i := slices.IndexFunc(s.op.Arguments, hasItsShape)
			if i < 0 || output.ShapeNames() == nil {
				continue
			}
			shape = "shape(" + s.op.Arguments[i].Name + ")"
		}
		s.Outputs = append(s.Outputs, rules.Statement{Lines: []string{"shape(" + output.Name + ") = " + shape}})
	}
}

func (s *summarizer) addCondition(c boundCondition) {
	s.use(c.binder, !s.isBuiltin(c.condition))
	statement := rules.Statement{Condition: c.Condition}
	s.unroll(c.loops, func(loops []expr.Loop) {
		if line := s.line(c.condition, loops); line != "" && !slices.Contains(statement.Lines, line) {
			statement.Lines = append(statement.Lines, line)
		}
	})
	switch {
	case statement.Lines == nil:
	case c.output != nil:
		s.Outputs = append(s.Outputs, statement)
	default:
		s.Conditions = append(s.Conditions, statement)
	}
}

// line returns "" if nothing is left of the condition once it is simplified.
func (s *summarizer) line(c *condition, loops []expr.Loop) string {
	guard := s.guard(c.guard)
	if guard == falseNode {
		return ""
	}
	var parts []*expr.Node
	var demands []string
	switch {
	case c.output != nil:
		parts = []*expr.Node{s.simplify(c.output), s.simplify(c.equals)}
		demands = []string{parts[0].String() + " = " + parts[1].String()}
		if guard == trueNode && c.Since.IsZero() && c.Until.IsZero() {
			s.establish(&expr.Node{Kind: expr.Binary, Word: "==", Operands: parts}, loops)
		}
	case c.require != nil:
		parts = []*expr.Node{s.simplify(c.require)}
		if parts[0] == trueNode {
			return ""
		}
		demands = []string{parts[0].String()}
		if guard == trueNode && c.needs == nil && c.Since.IsZero() && c.Until.IsZero() {
			s.establish(parts[0], loops)
		}
	}
	if c.needs != nil {
		demands = append(demands, "needs "+strings.Join(c.needs, " and "))
	}
	var scope []string
	for _, loop := range loops {
		scope, parts = append(scope, "for "+loop.String()), append(parts, loop.Over)
	}
	if guard != trueNode {
		scope, parts = append(scope, "if "+guard.String()), append(parts, guard)
	}
	s.addDefinitions(parts)
	if scope == nil {
		return strings.Join(demands, ", or else ")
	}
	return strings.Join(scope, ", ") + ": " + strings.Join(demands, ", or else ")
}

func (s *summarizer) establish(demand *expr.Node, loops []expr.Loop) {
	for _, part := range demand.Conjuncts() {
		s.established[withLoops(part, loops)] = true
		if left, right, ok := s.classesOf(part, loops); ok && left != right {
			s.equalTo[left] = right
		}
	}
}

// isEstablished reports whether the lines so far demand something, or demand equations from which it follows.
func (s *summarizer) isEstablished(n *expr.Node) bool {
	left, right, ok := s.classesOf(n, s.open)
	return s.established[withLoops(n, s.open)] || (ok && left == right)
}

// classesOf returns, for each side of an equation, one of the expressions that are established to equal it.
func (s *summarizer) classesOf(n *expr.Node, loops []expr.Loop) (left, right string, isEquation bool) {
	if n.Kind != expr.Binary || n.Word != "==" {
		return "", "", false
	}
	classOf := func(side *expr.Node) string {
		text := withLoops(side, loops)
		for s.equalTo[text] != "" {
			text = s.equalTo[text]
		}
		return text
	}
	return classOf(n.Operands[0]), classOf(n.Operands[1]), true
}

// withLoops identifies an expression, by its text and by what the names of loops in it stand for.
func withLoops(n *expr.Node, loops []expr.Loop) string {
	text := n.String()
	for _, loop := range loops {
		if n.Mentions(loop.Name) {
			text += " for " + loop.String()
		}
	}
	return text
}

// guard leaves out the parts of an "if" that only keep one slip from being reported twice.
func (s *summarizer) guard(written *expr.Node) *expr.Node {
	if written == nil {
		return trueNode
	}
	guard := trueNode
	for _, part := range s.simplify(written).Conjuncts() {
		if !s.isEstablished(part) {
			guard = connectNodes("&&", guard, part)
		}
	}
	return guard
}

func (s *summarizer) addResult() {
	i := slices.IndexFunc(s.op.Formulas, func(f *rules.Formula) bool {
		return f.Condition != nil && f.Condition.Name == resultName && s.definitions[resultName] != nil
	})
	if i < 0 {
		return
	}
	formula, result := s.op.Formulas[i], s.simplify(s.definitions[resultName].value)
	line := s.op.Arguments[formula.Subject.RootArgument()].Name + " = " + result.String()
	s.Outputs = append(s.Outputs, rules.Statement{Condition: formula.Condition, Lines: []string{line}})
	s.addDefinitions([]*expr.Node{result})
}

// addDefinitions gives each definition that some expressions use, and then those that it uses itself. The outputs show
// the result already.
func (s *summarizer) addDefinitions(used []*expr.Node) {
	for _, n := range used {
		if value := s.kept[n.Word]; n.Kind == expr.Name && value != nil && n.Word != resultName {
			if line := n.Word + " = " + value.String(); !slices.Contains(s.Definitions, line) {
				s.Definitions = append(s.Definitions, line)
				s.addDefinitions([]*expr.Node{value})
			}
		}
		s.addDefinitions(n.Children())
	}
}
