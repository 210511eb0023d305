// Package cases makes seeded operations for tests: legal ones of every operator, which package search finds, and near
// misses of them, with unknown values and wrong forms.
package cases

import (
	"math/rand/v2"
	"slices"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/internal/suite/search"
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
	// standard has the built-in conditions and no backend. It says what is legal, so that a program with odd rules
	// gets cases too.
	standard  *rules.Program
	searchers map[*rules.Operator]*search.Searcher
	found     map[*rules.Signature][]rules.Operation
}

// New returns a generator whose targets have each version and level, with few and with many extensions.
func New(p *rules.Program, seed uint64) *Generator {
	g := &Generator{
		Program: p, Edges: edges, random: rand.New(rand.NewPCG(seed, seed)),
		standard:  compile.New(p.Spec, compile.Options{Conditions: compile.BuiltinConditions()}),
		searchers: map[*rules.Operator]*search.Searcher{}, found: map[*rules.Signature][]rules.Operation{},
	}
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
	standard := g.standard.Operator(op.Spec.Name)
	for _, t := range g.random.Perm(len(g.Targets)) {
		target := g.Targets[t]
		first := g.random.IntN(len(standard.Signatures))
		for i := range standard.Signatures {
			signature := standard.Signatures[(first+i)%len(standard.Signatures)]
			if !signature.AllowedBy(target) {
				continue
			}
			if args, ok := g.legalArguments(standard, signature, target); ok {
				return Case{target, rules.Operation{Operator: op, Args: args}, true}, true
			}
		}
	}
	return Case{}, false
}

// legalArguments tries a few operations of the largest target, since a smaller one may lack their enum values or ranks.
func (g *Generator) legalArguments(
	op *rules.Operator, signature *rules.Signature, target *spec.Target,
) ([]rules.Value, bool) {
	const tries = 4
	checker := check.For(g.standard, target)
	for range tries {
		if o, ok := g.varied(op, signature); ok && checker.Check(o) == nil {
			return asGiven(o.Args), true
		}
	}
	o, ok := search.New(g.standard, target, op).Legal(signature)
	return asGiven(o.Args), ok && checker.Check(o) == nil
}

// asGiven returns a copy of some arguments as a caller of a validator gives them, who does not say of an enum's value
// or of a text that it is constant.
func asGiven(args []rules.Value) []rules.Value {
	args = cloneAll(args)
	for i, v := range args {
		args[i].Constant = v.Constant && v.Form != rules.FormEnum && v.Form != rules.FormOpaque
	}
	return args
}

// varied returns a new operation, or the more there are, the more often an earlier one.
func (g *Generator) varied(op *rules.Operator, signature *rules.Signature) (rules.Operation, bool) {
	const many = 3
	found := g.found[signature]
	if i := g.random.IntN(len(found) + many); i < len(found) {
		return found[i], true
	}
	if g.searchers[op] == nil {
		g.searchers[op] = search.New(g.standard, g.standard.Largest(), op)
	}
	o, ok := g.searchers[op].Varied(signature, g.random)
	if ok {
		o = check.For(g.standard, g.standard.Largest()).Complete(o) // with the numbers of its shapes
		g.found[signature] = append(found, o)
	}
	return o, ok
}

// AtBounds returns the tests that package search finds for a target, those with unknown values too.
func AtBounds(p *rules.Program, target *spec.Target, operators ...*rules.Operator) []Case {
	var all []Case
	for _, op := range operators {
		for _, test := range search.SuiteBeyondFiles(p, target, op).Tests {
			all = append(all, Case{target, rules.Operation{Operator: op, Args: asGiven(test.Args)}, test.Legal()})
		}
	}
	return all
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func cloneAll(values []rules.Value) []rules.Value {
	var clones []rules.Value
	for _, v := range values {
		clones = append(clones, clone(v))
	}
	return clones
}

func clone(v rules.Value) rules.Value {
	v.Dimensions, v.Numbers, v.Reals = slices.Clone(v.Dimensions), slices.Clone(v.Numbers), slices.Clone(v.Reals)
	v.Members = cloneAll(v.Members)
	return v
}
