package spec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beevik/etree"
)

// These limits bound the work that a small file can ask of a command. No real revision comes near them: the newest has
// 2 alternatives for a row, 12 level checks for an operator, and modes of under 60 characters.
const (
	maxAlternatives      = 64      // in one requirement, and in all the rows that give one tuple
	maxTupleAlternatives = 400_000 // of all tuples together
	maxProfileChoices    = 256     // see checkProfileChoices
	maxVersions          = 64
	maxLevelChecks       = 256 // of one operator
	maxDimensions        = 64  // in one shape
	maxModeLength        = 256 // documents repeat a row's mode for each tuple
)

func (r *resolver) mode(row *etree.Element) string {
	mode := attribute(row, "mode")
	if utf8.RuneCountInString(mode) > maxModeLength {
		r.errorf(row, "mode", "the mode is longer than the limit of %d characters", maxModeLength)
	}
	return mode
}

func (r *resolver) checkDimensions(el *etree.Element, arg *Argument) {
	if strings.Count(arg.Shape, ",") >= maxDimensions {
		r.errorf(el, "shape", "the shape of %s has more dimensions than the limit of %d", arg.Name, maxDimensions)
	}
}

func (r *resolver) checkAlternatives(parent *etree.Element, requirement Requirement) {
	if len(requirement) > maxAlternatives {
		r.errorf(parent, "", "<%s> has more alternatives than the limit of %d", parent.Tag, maxAlternatives)
	}
}

func (r *resolver) checkLevelChecks(op *Operator) {
	count := 0
	for _, arg := range op.Arguments {
		count += len(arg.Limits)
	}
	if count > maxLevelChecks {
		r.faults.Addf(op.Pos, "%s has more level checks than the limit of %d", op.Name, maxLevelChecks)
	}
}

// checkProfileChoices bounds the smallest valid targets that hold any set of extensions. Each picks one profile from
// each extension's list, and extensions with the same list share the pick.
func (r *resolver) checkProfileChoices() {
	choices, seen := 1, map[string]bool{}
	for _, extension := range r.spec.Extensions {
		list := strings.Join(slices.Sorted(slices.Values(extension.Profiles)), " ")
		if !seen[list] {
			seen[list] = true
			choices *= max(len(extension.Profiles), 1)
		}
		if choices > maxProfileChoices {
			r.faults.Addf(extension.Pos, "with %s, the extensions leave more choices of profiles than the limit of %d",
				extension.Name, maxProfileChoices)
			return
		}
	}
}

// census is what the rows that were read so far stand for. It is taken before any row is expanded.
type census struct {
	tuples       int
	alternatives int // of all those tuples
	versions     []Version
	tooLarge     bool // a limit is passed and reported, so nothing is to be expanded
}

func (r *resolver) count(op *Operator, row *Row) {
	c := &r.census
	if c.tooLarge {
		return
	}
	c.tuples += row.size()
	c.alternatives += row.size() * len(row.Requires)
	if !slices.Contains(c.versions, row.Version) {
		c.versions = append(c.versions, row.Version)
	}
	refuse := func(what string, limit int) {
		c.tooLarge = true
		r.faults.Addf(row.Pos, "with this row of %s, the file has more %s than the limit of %d", op.Name, what, limit)
	}
	switch {
	case len(row.Requires) > maxAlternatives:
		c.tooLarge = true // checkAlternatives has said so
	case c.tuples > maxTuples:
		refuse("tuples", maxTuples)
	case c.alternatives > maxTupleAlternatives:
		refuse("alternatives, counted for each tuple,", maxTupleAlternatives)
	case len(c.versions) > maxVersions:
		refuse("versions", maxVersions)
	}
}

// checkRepeats reports a tuple that too many rows give, since the ways to get it are compared pair by pair.
func (r *resolver) checkRepeats(op *Operator) {
	all := 0
	for _, row := range op.Rows {
		all += len(row.Requires)
	}
	if all <= maxAlternatives {
		return
	}
	for _, signature := range op.Signatures() {
		var last *Row
		count := 0
		for _, tuple := range signature.Tuples {
			if tuple.Row != last {
				last = tuple.Row
				count += len(last.Requires)
			}
			if count > maxAlternatives {
				r.faults.Addf(last.Pos,
					"with this row of %s, the tuple (%s) has more alternatives than the limit of %d",
					op.Name, signature, maxAlternatives)
				return
			}
		}
	}
}
