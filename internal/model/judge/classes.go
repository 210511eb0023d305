package judge

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
)

// A site is one operation of the model, with what has been found out about it.
type site struct {
	op      *graph.Operation
	rules   *operator   // nil if the revision lacks the operator
	class   *class      // nil if the operation is too malformed for the program to check
	faults  []Violation // those that hold on every target, found without the program
	nesting int64       // how deep the graphs in it lie; 0 if it has none
}

// operator returns the revision's name for the operator.
func (s site) operator() string {
	if s.rules == nil {
		return s.op.Operator
	}
	return s.rules.Spec.Name
}

func (s site) hasFaults() bool { return len(s.faults) > 0 }

// isNeverLegal reports whether no target allows the operation, once its class has been checked.
func (s site) isNeverLegal(loosest limits) bool {
	return s.hasFaults() || s.nesting > loosest.nesting || s.class != nil && s.class.neverLegal
}

func (s site) violation(rule rules.Rule, argument, message string) Violation {
	return Violation{Place: s.op.Place, Operator: s.operator(), Argument: argument, Rule: rule, Message: message}
}

func (s *site) fault(rule rules.Rule, argument, format string, args ...any) {
	s.faults = append(s.faults, s.violation(rule, argument, fmt.Sprintf(format, args...)))
}

// A class is the operations that no rule can tell apart. A network repeats its layers, so each is checked once.
type class struct {
	operation     rules.Operation // with what has been inferred of its tensor outputs
	result        []int64         // the numbers of a shape operator's output
	hasOpenResult bool            // a dimension or a rank of an output could not be inferred
	isDoubtful    bool            // its outputs were inferred, but it is illegal

	violations []check.Violation
	neverLegal bool // no target allows it
	needsPart  bool // it needs the part of a target that is being explained
}

func operationsOf(classes []*class) []rules.Operation {
	operations := make([]rules.Operation, len(classes))
	for i, c := range classes {
		operations[i] = c.operation
	}
	return operations
}

type classes struct {
	all   []*class
	byKey map[string]*class
	key   []byte
}

const longestKey = 1024

// find returns the class of an operation, and whether it is new. It does not keep args.
func (cs *classes) find(op *operator, args []rules.Value) (c *class, isNew bool) {
	cs.key = appendValues(append(cs.key[:0], op.Spec.Name...), args)
	if len(cs.key) > longestKey { // a copy of long contents for each class would outgrow the model
		digest := sha256.Sum256(cs.key)
		cs.key = append(cs.key[:0], digest[:]...)
	}
	if c = cs.byKey[string(cs.key)]; c != nil {
		return c, false
	}
	c = &class{operation: rules.Operation{Operator: op.Operator, Args: slices.Clone(args)}}
	cs.all, cs.byKey[string(cs.key)] = append(cs.all, c), c
	return c, true
}

// appendValues writes all that values hold, but for their enums, which follow from the operator.
func appendValues(key []byte, values []rules.Value) []byte {
	key = binary.AppendUvarint(append(key, 0), uint64(len(values)))
	for i := range values {
		v := &values[i]
		key = append(key, byte(v.Form))
		if v.Constant {
			key = append(key, '=')
		}
		key = append(append(key, v.Type...), 0)
		key = appendNumbers(appendNumbers(key, v.Dimensions), v.Numbers)
		key = binary.AppendUvarint(key, uint64(len(v.Reals)))
		for _, number := range v.Reals {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(number))
		}
		key = appendValues(key, v.Members)
	}
	return key
}

func appendNumbers(key []byte, numbers []int64) []byte {
	key = binary.AppendUvarint(key, uint64(len(numbers)))
	for _, number := range numbers {
		key = binary.AppendVarint(key, number)
	}
	return key
}
