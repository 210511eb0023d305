// Package cases makes seeded operations for tests: legal ones of every operator, and near misses of them. It builds the
// legal ones from its own knowledge of the operators, and not from the rule program, so that each is a check on the
// other.
package cases

import (
	"math/rand/v2"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Case is an operation on a target.
type Case struct {
	Target *spec.Target
	rules.Operation
	Legal bool // true if it was built to be legal; any other may be legal or not
}

// Generator makes cases for one revision from 1.0 on.
type Generator struct {
	Program *rules.Program
	Targets []*spec.Target // from which it chooses; a caller may replace them
	Edges   []int64        // the numbers that near misses try; likewise
	random  *rand.Rand
}

// New returns a generator whose targets have each version and level, with few and with many extensions.
func New(p *rules.Program, seed uint64) *Generator {
	g := &Generator{Program: p, Edges: edges, random: rand.New(rand.NewPCG(seed, seed))}
	largest := p.Largest()
	for _, version := range p.Spec.Versions() {
		for _, level := range p.Spec.Levels {
			g.Targets = append(g.Targets, &spec.Target{
				Version: version, Level: level.Name, Profiles: largest.Profiles, Extensions: largest.Extensions,
			})
			for _, profile := range largest.Profiles {
				alone := []string{profile}
				some := slices.DeleteFunc(slices.Clone(largest.Extensions), func(name string) bool {
					return !p.Spec.Extension(name).WorksWith(alone) || g.random.IntN(2) == 0
				})
				g.Targets = append(g.Targets,
					&spec.Target{Version: version, Level: level.Name, Profiles: alone, Extensions: some})
			}
		}
	}
	return g
}

// Many returns some cases of each operator. About one in five is built to be legal.
func (g *Generator) Many(perOperator int) []Case {
	var all []Case
	for _, op := range g.Program.Operators() {
		for i := range perOperator {
			c, ok := g.Legal(op)
			if !ok {
				break
			}
			switch i % 10 {
			case 0:
			case 1:
				c = g.Forget(c)
			case 2:
				c = g.Near(g.Forget(c))
			case 3:
				c = g.Near(g.Near(c))
			default:
				c = g.Near(c)
			}
			all = append(all, c)
		}
	}
	return all
}

// Legal returns a legal operation, with random types and sizes. It reports false if no target offers the operator.
func (g *Generator) Legal(op *rules.Operator) (Case, bool) {
	for _, t := range g.random.Perm(len(g.Targets)) {
		target := g.Targets[t]
		first := g.random.IntN(len(op.Signatures))
		for i := range op.Signatures {
			signature := op.Signatures[(first+i)%len(op.Signatures)]
			if !signature.AllowedBy(target) {
				continue
			}
			if o, ok := g.build(op, signature.Types, target); ok {
				return Case{target, o, true}, true
			}
		}
	}
	return Case{}, false
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (g *Generator) between(low, high int64) int64 { return low + g.random.Int64N(high-low+1) }
