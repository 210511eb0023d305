package diff

import (
	"slices"

	"github.com/tosagen/tosagen/spec"
)

// widensRank reports whether an argument differs in form only by taking more ranks, at every level.
func (c *comparison) widensRank(old, now *spec.Argument) bool {
	if old.Type != now.Type || old.Rank == nil || now.Rank == nil || form(now) == singleValue {
		return false
	}
	return form(old) != singleValue && c.isAtMost(now.Rank.Min, old.Rank.Min) && c.isAtMost(old.Rank.Max, now.Rank.Max)
}

// isAtMost reports whether one bound is no greater than another, at every level of the new side.
func (c *comparison) isAtMost(a, b spec.RankBound) bool {
	if a.FromMaxRank == b.FromMaxRank {
		return a.Value <= b.Value
	}
	return len(c.new.Levels) > 0 && !slices.ContainsFunc(c.new.Levels, func(level *spec.Level) bool {
		maxRank := level.Maximum(maxRankName)
		return maxRank == nil || rankAt(a, maxRank.Value) > rankAt(b, maxRank.Value)
	})
}

const maxRankName = "MAX_RANK"

func rankAt(bound spec.RankBound, maxRank int64) int64 {
	if bound.FromMaxRank {
		return maxRank + int64(bound.Value)
	}
	return int64(bound.Value)
}

// boundsOnlyNewRanks reports whether a new level check is one on an argument's rank, which had a fixed bound below it.
func (l limitComparison) boundsOnlyNewRanks(c check) bool {
	if c.Error != nil || c.Expr.Kind != spec.ExprRank || c.Maximum != maxRankName {
		return false
	}
	old := l.before.argument(c.Expr.Argument.Name)
	hadFixedBound := old != nil && old.Rank != nil && !old.Rank.Max.FromMaxRank
	return hadFixedBound && l.isAtMost(old.Rank.Max, spec.RankBound{FromMaxRank: true})
}
