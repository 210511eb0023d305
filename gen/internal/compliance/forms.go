package compliance

import "github.com/tosagen/tosagen/internal/rules"

// Forms says which values an argument takes. Bit n of a set stands for the form that has the number n: absent, tensor,
// unranked, ints, shape, scalar, enum, list, opaque and graph.
type Forms struct {
	Own     uint16 // of the value itself
	Members uint16 // of the members of a list
	Takes   string // the same in words, for messages
}

// FormsOf returns the forms of the values that an argument takes.
func FormsOf(arg *rules.Argument) Forms {
	return Forms{uint16(rules.FormsWhere(arg.Accepts)), uint16(rules.FormsWhere(arg.AcceptsMember)), arg.Takes()}
}
