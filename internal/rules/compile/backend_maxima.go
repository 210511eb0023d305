package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// tighten repeats, with a device's maxima, each assertion that reads one of them. The copy fails only where the level
// allows what the device does not.
func (l *lowering) tighten(backend *Backend) {
	tighter := newSubstitution(backend.Maxima)
	for _, a := range slices.Clone(l.assertions) {
		if holds := tighter.in(a.Holds); holds != a.Holds {
			l.add(rules.Assertion{
				Rule: rules.RuleBackend, Argument: a.Argument, Loops: a.Loops, Holds: or(holds, fails(a.Holds)),
				Message: tighter.inMessage(a.Message), Needs: a.Needs, Pos: backend.Pos,
				Text: a.Written() + ", on the device",
			})
		}
	}
	if maxRank, ok := backend.Maximum("MAX_RANK"); ok {
		for _, arg := range l.op.Arguments {
			l.boundFixedRank(arg, maxRank, backend.Pos)
		}
	}
	// Only a whole model shows how deep an operation stands, but any graph of its own is one level.
	isGraph := func(arg *rules.Argument) bool { return arg.Kind == spec.KindGraph }
	if most, ok := backend.Maximum("MAX_NESTING"); ok && most == 0 && slices.ContainsFunc(l.op.Arguments, isGraph) {
		const why = "nests graphs, but MAX_NESTING is 0"
		l.add(rules.Assertion{
			Rule: rules.RuleBackend, Holds: never, Message: message("it " + why), Pos: backend.Pos,
			Text: "no graph is nested, on the device",
		})
		l.leaveNothing("It "+why+".", backend.Pos)
	}
}

// leaveNothing notes the first reason for which a device's maxima refuse every operation of the operator.
func (l *lowering) leaveNothing(reason string, pos spec.Pos) {
	if l.op.OverMaximum == nil {
		l.op.OverMaximum = &rules.Restriction{Reason: reason, Pos: pos, Text: "unsupported", IsOfTypes: true}
	}
}

// boundFixedRank holds a tensor such as CONV3D's to MAX_RANK too. The XML need not, as no level is that low.
func (l *lowering) boundFixedRank(arg *rules.Argument, maxRank int64, pos spec.Pos) {
	isBounded := arg.Ranks != nil && (arg.Ranks.Max.FromMaxRank || int64(arg.Ranks.Max.Value) <= maxRank)
	if isBounded || !arg.CarriesData() {
		return
	}
	tensor, loops := arg.Expr(), []*rules.Loop(nil)
	if arg.IsList() {
		loops = []*rules.Loop{arg.MemberLoop()}
		tensor = node(rules.KindMember, tensor, loops[0].Index())
	}
	rank, most := node(rules.KindRank, tensor), number(maxRank).Named("MAX_RANK")
	if least := leastRank(arg); least > maxRank {
		rank = known(rank, number(least)).Named(rank.String())
		l.leaveNothing(fmt.Sprintf("Its %s needs rank %d, but MAX_RANK is %d.", arg.Name, least, maxRank), pos)
	}
	l.add(rules.Assertion{
		Rule: rules.RuleBackend, Argument: arg, Loops: loops, Pos: pos,
		Text:    "rank is at most MAX_RANK, on the device",
		Holds:   comparison(rules.KindLessOrEqual, rank, most),
		Message: message("has rank %s, but MAX_RANK allows at most %s", numberPart(rank), numberPart(most)),
	})
}

// leastRank returns a rank that the argument has at least in every operation.
func leastRank(arg *rules.Argument) int64 {
	isAlwaysThere := arg.Kind == spec.KindTensor && !arg.Optional && len(arg.ExistsFor) == 0
	if !isAlwaysThere || arg.Ranks == nil || arg.Ranks.Min.FromMaxRank {
		return 0
	}
	return int64(arg.Ranks.Min.Value)
}

// substitution puts numbers in place of some maxima.
type substitution struct {
	*rewriter
	variables map[*rules.Variable]*rules.Expr // what stands for each one, so that copies share them too
}

func newSubstitution(maxima []spec.Maximum) *substitution {
	s := &substitution{variables: map[*rules.Variable]*rules.Expr{}}
	s.rewriter = newRewriter(func(e *rules.Expr) *rules.Expr {
		switch e.Kind {
		case rules.KindVariable:
			return s.inVariable(e)
		case rules.KindMaximum:
			if i := slices.IndexFunc(maxima, func(m spec.Maximum) bool { return m.Name == e.Name }); i >= 0 {
				return number(maxima[i].Value).Named(e.Name)
			}
		}
		return nil
	})
	s.keepsNames = true
	return s
}

// in returns the expression itself if it reads none of the maxima.
func (s *substitution) in(e *rules.Expr) *rules.Expr { return s.expr(e) }

// inVariable returns nil for a variable that reads none of the maxima.
func (s *substitution) inVariable(e *rules.Expr) *rules.Expr {
	replacement, seen := s.variables[e.Variable]
	if !seen {
		if value := s.in(e.Variable.Value); value != e.Variable.Value {
			replacement = variable(e.Name, value)
		}
		s.variables[e.Variable] = replacement
	}
	return replacement
}

// inMessage also drops the mention of the level, whose maximum it no longer is.
func (s *substitution) inMessage(parts []rules.Part) []rules.Part {
	var changed []rules.Part
	for i, part := range parts {
		switch precedesLevel := i+1 < len(parts) && parts[i+1].Kind == rules.PartLevel; {
		case part.Kind == rules.PartLevel:
			continue
		case precedesLevel:
			part.Text = strings.TrimSuffix(part.Text, atLevel)
		case part.Expr != nil:
			part.Expr = s.in(part.Expr)
		}
		changed = appendPart(changed, part)
	}
	return changed
}
