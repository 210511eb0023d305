package judge

import "slices"

// A Tally counts one operator's operations in a model.
type Tally struct {
	Operator string
	Failing  int // those that the device cannot take, by any rule
	Total    int
}

func (v *Verdict) tally(operator string, fails bool) {
	i := slices.IndexFunc(v.Tallies, func(t Tally) bool { return t.Operator == operator })
	if i < 0 {
		i, v.Tallies = len(v.Tallies), append(v.Tallies, Tally{Operator: operator})
	}
	v.Tallies[i].Total++
	if fails {
		v.Tallies[i].Failing++
	}
}
