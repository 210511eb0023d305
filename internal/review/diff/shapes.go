package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// shapes reports a stricter shape as breaking, a looser one as additive, and renamed dimensions as editorial.
func (s subject) shapes(before, after terms) {
	var compared, changed []string
	pos, reordered := s.pos, false
	for _, old := range before.Arguments {
		now := after.argument(old.Name)
		// A change of kind, or a loss of ranks, is already reported as breaking.
		if now == nil || (form(old.Argument) != form(now.Argument) && !s.widensRank(old.Argument, now.Argument)) {
			continue
		}
		if was, is := shapeText(old), shapeText(now); withoutSpaces(was) != withoutSpaces(is) {
			changed = append(changed, fmt.Sprintf("%s from %s to %s", old.Name, was, is))
			pos = now.Pos
		}
		if form(old.Argument) != singleValue {
			compared = append(compared, old.Name)
			reordered = reordered || isReordered(dimensionNames(old), dimensionNames(now))
		}
	}
	if changed == nil {
		return
	}
	class := Editorial
	if reordered || !implies(before, after, compared) {
		class = Breaking
	} else if !implies(after, before, compared) {
		class = Additive
	}
	s.at(pos).add(class, "shape-changed", "the shape changed: %s", strings.Join(changed, "; "))
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

func shapeText(arg *rules.Argument) string {
	if arg.DimensionsError != nil {
		return arg.Shape + " (unresolved)"
	}
	return cmp.Or(arg.Shape, "any")
}

// dimensionNames has "" for a dimension that is no plain name.
func dimensionNames(arg *rules.Argument) []string {
	names := make([]string, len(arg.Dimensions))
	for axis, dimension := range arg.Dimensions {
		if isSize(dimension) {
			names[axis] = dimension.Text
		}
	}
	return names
}

// isReordered reports whether a name has moved to another place in a list, which is no mere renaming.
func isReordered(before, now []string) bool {
	for i, name := range before {
		isInPlace := i < len(now) && now[i] == name
		if name != "" && !isInPlace && slices.Contains(now, name) {
			return true
		}
	}
	return false
}

// implies reports whether all that fits the given side's shapes of some arguments also fits those that the other asks.
func implies(given, asked terms, arguments []string) bool {
	proof := shapeProof{given, arguments, map[string]string{}}
	return !slices.ContainsFunc(arguments, func(name string) bool {
		return !proof.fits(given.argument(name), asked.argument(name))
	})
}

// shapeProof takes the asked side's names for variables, and finds their values in the given side's terms.
type shapeProof struct {
	given    terms
	compared []string
	values   map[string]string
}

// bind reports whether a variable has this value, or had none yet.
func (p shapeProof) bind(variable, value string) bool {
	p.values[variable] = cmp.Or(p.values[variable], value)
	return p.values[variable] == value
}

func (p shapeProof) fits(given, asked *rules.Argument) bool {
	names := asked.ShapeNames()
	switch {
	case asked.Shape == "":
		return true
	case asked.Dimensions != nil:
		return p.fitsDimensions(given, asked.Dimensions)
	case len(names) == 1:
		return p.bind(names[0], p.wholeShape(given))
	case len(names) > 1:
		return slices.EqualFunc(names, given.ShapeNames(), p.bind)
	}
	return withoutSpaces(given.Shape) == withoutSpaces(asked.Shape)
}

func (p shapeProof) wholeShape(arg *rules.Argument) string {
	if arg.Dimensions == nil {
		return cmp.Or(arg.Shape, "that of "+arg.Name)
	}
	dimensions := make([]string, len(arg.Dimensions))
	for axis := range dimensions {
		dimensions[axis] = p.given.dimension(arg, axis)
	}
	return fmt.Sprint(dimensions)
}

func (p shapeProof) fitsDimensions(given *rules.Argument, asked []*spec.Expr) bool {
	if !hasRank(given, len(asked)) {
		return false
	}
	// A name that comes from an argument which is not compared can stand for any size.
	isFree := func(e *spec.Expr) bool { return isSize(e) && !slices.Contains(p.compared, e.Argument.Name) }
	value := func(e *spec.Expr) string { return cmp.Or(p.values[place(e)], p.given.name(e)) }
	for axis, dimension := range asked {
		size := p.given.dimension(given, axis)
		if isFree(dimension) {
			p.bind(place(dimension), size)
		}
		if formula(dimension, value) != size {
			return false
		}
	}
	return true
}

func hasRank(arg *rules.Argument, rank int) bool {
	exactly := spec.RankBound{Value: rank}
	switch {
	case arg.Dimensions != nil:
		return len(arg.Dimensions) == rank
	case arg.Kind == spec.KindShape:
		return rank == 1
	}
	return arg.Rank != nil && arg.Rank.Min == exactly && arg.Rank.Max == exactly
}
