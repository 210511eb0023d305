package lint

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

func (p *pass) reportLimit(arg *rules.Argument, limit rules.Limit, problem string) {
	p.report(limit.Pos, arg.Name+": "+limit.Value, "limit %q: %s", limit.Limit, problem)
}

func limitName(p *pass, arg *rules.Argument, limit rules.Limit) {
	if limit.Error != nil {
		p.reportLimit(arg, limit, limit.Error.Error())
	}
	for _, level := range p.spec.Levels {
		if level.Maximum(limit.Maximum) == nil {
			var known []string
			for _, maximum := range level.Maxima {
				known = append(known, maximum.Name)
			}
			p.reportLimit(arg, limit, "level "+level.Name+" has no "+limit.Maximum+phrase.Hint(limit.Maximum, known))
			return
		}
	}
}

func limitList(p *pass, arg *rules.Argument, limit rules.Limit) {
	for _, term := range terms(limit.Expr) {
		if term.BareList {
			p.reportLimit(arg, limit, "it compares a list with a number; write length("+term.Text+"), or name one of its values")
		}
	}
}

// terms returns the leaves of an expression, which may be nil.
func terms(e *spec.Expr) []*spec.Expr {
	switch {
	case e == nil:
		return nil
	case e.Left != nil:
		return append(terms(e.Left), terms(e.Right)...)
	}
	return []*spec.Expr{e}
}

// bounded returns the arguments whose rank, or length, stands in one of the operator's limits.
func (p *pass) bounded(kind spec.ExprKind) []*spec.Argument {
	var arguments []*spec.Argument
	for _, arg := range p.arguments() {
		for _, limit := range arg.LevelLimits {
			for _, term := range terms(limit.Expr) {
				if term.Kind == kind && (kind != spec.ExprRank || !isOtherMaximum(p.spec, limit)) {
					arguments = append(arguments, term.Argument)
				}
			}
		}
	}
	return arguments
}

// isOtherMaximum leaves a maximum that does not exist to limitName.
func isOtherMaximum(s *spec.Spec, limit rules.Limit) bool {
	return limit.Maximum != "MAX_RANK" && slices.ContainsFunc(s.Levels, func(level *spec.Level) bool { return level.Maximum(limit.Maximum) != nil })
}

// unboundedRank takes the ranks of an operator's tensors to follow from each other, as they do when shapes are
// shared, broadcast, padded or reduced. Only where an argument chooses the output's rank do the inputs need a limit
// of their own.
func unboundedRank(p *pass) {
	limited, independent := p.bounded(spec.ExprRank), slices.ContainsFunc(p.arguments(), choosesOutputRank)
	var unbounded []*spec.Argument
	for _, arg := range p.op.Arguments {
		isTied := func(other *spec.Argument) bool {
			// A limit on what has one dimension less lets this one have one too many.
			if other.Rank != nil && other.Rank.Max.FromMaxRank && other.Rank.Max.Value < arg.Rank.Max.Value {
				return false
			}
			return !independent || other.Shape == arg.Shape || (other.Category == spec.Output) == (arg.Category == spec.Output)
		}
		if arg.Rank != nil && arg.Rank.Max.FromMaxRank && !slices.ContainsFunc(limited, isTied) {
			unbounded = append(unbounded, arg)
		}
	}
	if unbounded != nil {
		var names []string
		for _, arg := range unbounded {
			names = append(names, arg.Name)
		}
		p.report(unbounded[0].Pos, unbounded[0].Name, "no level limit bounds the rank of %s", strings.Join(names, " or "))
	}
}

// choosesOutputRank reports whether an argument is a list of sizes whose length is no input's rank, as RESHAPE has.
func choosesOutputRank(arg *rules.Argument) bool {
	if len(arg.Dimensions) != 1 || !strings.HasPrefix(arg.Dimensions[0].Text, "rank(") {
		return false
	}
	of := arg.Dimensions[0].Argument
	return of != nil && (of.Category == spec.Output || of == arg.Argument)
}

func unboundedList(p *pass, arg *rules.Argument) {
	isList := arg.Kind == spec.KindTensorList || arg.Kind == spec.KindShapeList
	hasFixedMembers := arg.ScaleType != "" || len(arg.ShapeNames()) > 1
	if isList && !hasFixedMembers && !slices.Contains(p.bounded(spec.ExprLength), arg.Argument) {
		p.reportArgument(arg, "is a list whose length no level limit bounds")
	}
}

func levelMaximum(p *pass) {
	none := p.spec.Level("none")
	if none == nil {
		return
	}
	for _, level := range p.spec.Levels {
		for _, maximum := range level.Maxima {
			if most := none.Maximum(maximum.Name); most != nil && maximum.Value > most.Value {
				p.report(level.Pos, level.Name+": "+maximum.Name, "level %s has a %s of %d, above the %d of level none",
					level.Name, maximum.Name, maximum.Value, most.Value)
			}
		}
	}
}
