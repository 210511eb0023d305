package xsd

import (
	"math"
	"slices"
)

// needsLookahead returns the name of an element for which the matcher can refuse what is valid, or "". In a repeated
// group of two or three <a>, it takes three of four and is left with one.
func (p *particle) needsLookahead() string {
	for _, member := range p.members {
		if name := member.needsLookahead(); name != "" {
			return name
		}
	}
	if p.name != "" || p.max <= 1 {
		return ""
	}
	return p.boundedRun()
}

// boundedRun returns the name of an element that has such bounds and can be all that the particle matches, or "".
func (p *particle) boundedRun() string {
	if p.name != "" && 1 < p.min && p.min < p.max && p.max < math.MaxInt {
		return p.name
	}
	candidates := p.members
	if required := slices.DeleteFunc(slices.Clone(p.members), (*particle).canBeEmpty); !p.choice && len(required) > 0 {
		if len(required) > 1 {
			return ""
		}
		candidates = required
	}
	for _, member := range candidates {
		if name := member.boundedRun(); name != "" {
			return name
		}
	}
	return ""
}

func (p *particle) canBeEmpty() bool { return new(matcher).match(p) }
