// Package support prepares the Markdown table of supported operators.
package support

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/rules/tree"
	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/spec"
)

// Table is the data of support.md.tmpl.
type Table struct {
	Spec        *spec.Spec     // the whole specification
	Target      *spec.Target   // nil for all targets
	Title       string         // not yet escaped
	Maxima      []spec.Maximum // those of the device, or of the target's level
	General     []Restriction  // the rules that restrict many operators, so that no row repeats them
	Supported   []Supported    // in the order of the file
	Unsupported []Unsupported  // in the order of the file
	Long        []Restriction  // the rules that are too long for a cell; each one's Code is not escaped for a table

	long []*rules.Restriction // one for each of Long
}

// Supported is an operator of which something is left.
type Supported struct {
	Name         string        // CONV2D
	Types        []string      // its folded tuples, each a code span that fits in a cell
	Restrictions []Restriction // its own
	General      []int         // the general ones that restrict it, counted from 1
}

// Restriction is one rule of a backend.
type Restriction struct {
	Code   string // the rule, as a code span that fits in a cell
	Reason string // not yet escaped
	Number int    // among the general or the long ones, counted from 1; else 0
	Brief  string // Code, or if that is long, a reference such as "rule R2"
}

// Unsupported is an operator of which nothing is left.
type Unsupported struct {
	Name   string // GATHER
	Reason string // not yet escaped
}

// manyOperators is how many supported operators make a rule general.
const manyOperators = 10

// New prepares the table. target may be nil.
func New(p *rules.Program, target *spec.Target, title string) *Table {
	t := &Table{Spec: p.Spec, Target: target, Title: title, Maxima: maxima(p, target)}
	var supported []*rules.Operator
	tuples := map[*rules.Operator][][]spec.Type{}
	for _, op := range p.Operators() {
		tuples[op] = tuplesOf(op, target)
		if len(tuples[op]) > 0 {
			supported = append(supported, op)
		} else {
			t.Unsupported = append(t.Unsupported, Unsupported{op.Spec.Name, whyUnsupported(p, op, target)})
		}
	}
	general := generalRules(p.Backend(), supported)
	for i, rule := range general {
		t.General = append(t.General, t.restriction(rule, i+1))
	}
	printer := fold.NewPrinter(p.Spec)
	for _, op := range supported {
		row := Supported{Name: op.Spec.Name}
		for _, product := range fold.Products(tuples[op]) {
			row.Types = append(row.Types, cellCode(printer.Format(fold.Columns(op.Spec), product)))
		}
		for _, rule := range op.Restrictions() {
			if i := slices.Index(general, rule); i >= 0 {
				row.General = append(row.General, i+1)
			} else {
				row.Restrictions = append(row.Restrictions, t.restriction(rule, 0))
			}
		}
		t.Supported = append(t.Supported, row)
	}
	return t
}

// longestInCell is the length of the longest rule that stands beside its reason.
const longestInCell = 48

func (t *Table) restriction(rule *rules.Restriction, number int) Restriction {
	r := Restriction{Code: cellCode(rule.Text), Reason: rule.Reason, Number: number}
	if len(rule.Text) <= longestInCell {
		r.Brief = r.Code
		return r
	}
	i := slices.Index(t.long, rule)
	if i < 0 {
		i, t.long = len(t.long), append(t.long, rule)
		t.Long = append(t.Long, Restriction{Code: phrase.MarkdownCode(rule.Text), Reason: rule.Reason, Number: i + 1})
	}
	r.Brief = "rule R" + strconv.Itoa(i+1)
	return r
}

func maxima(p *rules.Program, target *spec.Target) []spec.Maximum {
	if backend := p.Backend(); backend != nil {
		return backend.Level.Maxima
	}
	if target == nil || p.Spec.Level(target.Level) == nil {
		return nil
	}
	return p.Spec.Level(target.Level).Maxima
}

// tuplesOf returns the supported signatures, each with its counts after its types.
func tuplesOf(op *rules.Operator, target *spec.Target) [][]spec.Type {
	var tuples [][]spec.Type
	for _, signature := range op.Spec.Signatures() {
		if !op.Supports(target, signature) {
			continue
		}
		types := slices.Clone(signature.Types)
		for _, count := range fold.Counts(op.Spec, signature.Tuples) {
			types = append(types, count.Cell())
		}
		tuples = append(tuples, types)
	}
	return tuples
}

func whyUnsupported(p *rules.Program, op *rules.Operator, target *spec.Target) string {
	if backend := p.Backend(); backend != nil {
		if reasons := tree.WhyUnsupported(op, backend); reasons != nil {
			return strings.Join(reasons, " ")
		}
	}
	if target == nil {
		return "It has no types."
	}
	checker := check.For(p, target)
	nearest := checker.Missing(op.Offers())
	if len(nearest) > 1 {
		return "It " + checker.Lacks(nearest[:1]) + ", or the like."
	}
	return "It " + checker.Lacks(nearest) + "."
}

func generalRules(backend *rules.Backend, supported []*rules.Operator) []*rules.Restriction {
	if backend == nil {
		return nil
	}
	uses := map[*rules.Restriction]int{}
	for _, op := range supported {
		for _, rule := range op.Restrictions() {
			uses[rule]++
		}
	}
	isRare := func(rule *rules.Restriction) bool { return uses[rule] < manyOperators }
	return slices.DeleteFunc(slices.Clone(backend.Restrictions), isRare)
}

// cellCode also escapes "|", which would end a cell even within a code span.
func cellCode(text string) string { return strings.ReplaceAll(phrase.MarkdownCode(text), "|", `\|`) }
