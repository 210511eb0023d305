package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/spec"
)

// A revision can move a rule from the XML into the pseudocode without taking away any name that a condition reads. So
// a file records the arguments that it was written for, and any others are reported.

// argumentRecord is the arguments that some operators have in one revision.
type argumentRecord struct {
	revision  string
	operators []string
	arguments []string // each as describeArgument gives it
}

// revisionsBeforeRecords are those that conditions were written for before a file could say so. A file that has no
// record of an operator is held to the built-in records of these.
var revisionsBeforeRecords = []string{"2961168", "efc88a1", "v1.0.2"}

func readRecords(n yamlfile.Node) []argumentRecord {
	var records []argumentRecord
	for _, revision := range n.Entries() {
		for _, item := range revision.Items() {
			record := argumentRecord{revision: revision.Key}
			item.Require("operators", "arguments")
			item.Fields(yamlfile.Fields{
				"operators": func(n yamlfile.Node) {
					var operators operatorList
					operators.read(n)
					record.operators = operators.names
				},
				"arguments": func(n yamlfile.Node) { record.arguments = strings.Fields(n.Text()) },
			})
			records = append(records, record)
		}
	}
	return records
}

func describeArguments(op *spec.Operator) []string {
	var words []string
	for _, arg := range op.Arguments {
		words = append(words, describeArgument(arg))
	}
	return words
}

// describeArgument returns a word such as axis, weight=[OC,KH,KW,IC] or input=shape1(1..MAX_RANK). It leaves out a rank
// that the shape shows.
func describeArgument(arg *spec.Argument) string {
	word := arg.Name
	if arg.Shape != "" && arg.Shape != "-" {
		word += "=" + arg.Shape
	}
	listed := spec.RankBound{Value: strings.Count(arg.Shape, ",") + 1}
	switch ranks := arg.Rank; {
	case ranks == nil:
	case ranks.Min != ranks.Max:
		word += fmt.Sprintf("(%s..%s)", ranks.Min, ranks.Max)
	case ranks.Min != listed || !strings.HasPrefix(arg.Shape, "["):
		word += fmt.Sprintf("(%s)", ranks.Min)
	}
	return strings.Join(strings.Fields(word), "")
}

// recordsOf returns the arguments that an operator's conditions were written for, in each revision that has a record.
func (c *Conditions) recordsOf(operator string) []argumentRecord {
	isOfAnother := func(r argumentRecord) bool { return !slices.Contains(r.operators, operator) }
	if own := slices.DeleteFunc(slices.Clone(c.records), isOfAnother); len(own) > 0 {
		return own
	}
	return slices.DeleteFunc(slices.Clone(BuiltinConditions().records), func(r argumentRecord) bool {
		return isOfAnother(r) || !slices.Contains(revisionsBeforeRecords, r.revision)
	})
}

// compareRecords returns an error if an operator has other arguments than its conditions were written for. It names
// what differs from the nearest record.
func (c *Conditions) compareRecords(op *spec.Operator) error {
	arguments := describeArguments(op)
	var nearest error
	fewest := 0
	for _, record := range c.recordsOf(op.Name) {
		added, lost := without(arguments, record.arguments), without(record.arguments, arguments)
		count := len(added) + len(lost)
		if count == 0 {
			return nil
		}
		if nearest == nil || count < fewest {
			fewest = count
			nearest = fmt.Errorf("%s were written for %s, and this revision %s",
				c.describe(), record.revision, describeChange(added, lost))
		}
	}
	return nearest
}

func describeChange(added, lost []string) string {
	switch {
	case len(lost) == 0:
		return "adds " + strings.Join(added, " ")
	case len(added) == 0:
		return "lacks " + strings.Join(lost, " ")
	}
	return "has " + strings.Join(added, " ") + " in place of " + strings.Join(lost, " ")
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// hasName reports whether some described arguments have a name: their own, a shape's or a dimension's.
func hasName(arguments []string, name string) bool {
	isPunctuation := func(r rune) bool { return strings.ContainsRune("=[](),.+-*/", r) }
	return slices.ContainsFunc(arguments, func(word string) bool {
		return slices.Contains(strings.FieldsFunc(word, isPunctuation), name)
	})
}
