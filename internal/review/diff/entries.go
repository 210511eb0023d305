package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/spec"
)

// section is a part of a report for people, whichever markup it gets.
type section struct {
	title   string
	entries []entry
}

type entry struct {
	subjects []string // may be empty
	message  string   // may be empty
	details  []detail
}

// detail is tuples, arguments or statements, under what they have in common.
type detail struct {
	label string // may be empty
	lines []string
}

var titles = map[string]string{
	string(Breaking): "Breaking", bucketExperimental: "Breaking only for experimental extensions",
	string(Additive): "Additive", string(Editorial): "Editorial", string(Drift): "Drift",
}

// sections returns one for each class of change.
func (r *Report) sections(listAll bool) []section {
	var sections []section
	for _, bucket := range r.buckets() {
		sections = append(sections, section{title: titles[bucket], entries: r.entries(r.changesIn(bucket), listAll)})
	}
	return sections
}

func (r *Report) changesIn(bucket string) []Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c Change) bool { return c.bucket() != bucket })
}

// entries folds tuples into sets and descriptions into one entry, unless everything is to be listed.
func (r *Report) entries(changes []Change, listAll bool) []entry {
	var entries []entry
	var reworded []string
	for i, c := range changes {
		switch {
		case c.isStatement && i > 0 && c.continues(changes[i-1]):
			last := &entries[len(entries)-1]
			last.details = append(last.details, c.quotes()...)
		case c.isStatement:
			entries = append(entries, newEntry(c, c.Message, c.quotes()))
		case listAll || r.IsDrift:
			entries = append(entries, newEntry(c, c.Message, r.eachTuple(c)))
		case c.Kind == kindDescription:
			reworded = append(reworded, c.Subject)
		case c.Kind == kindWidened && c.partOf != "", isRespelledWithAnother(c, changes):
			// Another change's entry tells of this one.
		case c.Kind == kindTypeRespelled:
			entries = append(entries, newEntry(c, c.Message+extensionsRespelledWith(c, changes), nil))
		default:
			entries = append(entries, newEntry(c, c.Message, r.foldedTuples(c)))
		}
	}
	if reworded != nil {
		entries = append(entries, entry{[]string{"descriptions"}, "changed in " + strings.Join(reworded, ", "), nil})
	}
	return entries
}

func (c Change) continues(previous Change) bool {
	return c.Subject == previous.Subject && c.Message == previous.Message && c.Experimental == previous.Experimental
}

// quotes returns a statement, and the operations that it judges differently.
func (c Change) quotes() []detail {
	details := []detail{{lines: []string{cmp.Or(c.Old, c.New)}}}
	if c.Old != "" && c.New != "" {
		details = []detail{{"was", []string{c.Old}}, {"now", []string{c.New}}}
	}
	for _, example := range c.Examples {
		details = append(details, example.detail())
	}
	if c.Examples != nil && len(c.Examples) == 0 {
		details = append(details, detail{label: "no operation was found that the two sides judge differently"})
	}
	return details
}

func newEntry(c Change, message string, details []detail) entry {
	if c.Experimental && message == "" {
		message = "experimental"
	} else if c.Experimental {
		message += " (experimental)"
	}
	return entry{[]string{c.Subject}, message, slices.Concat(argumentDetails(c.arguments), details)}
}

const kindTypeRespelled = "type-respelled"

func isRespelledWithAnother(c Change, changes []Change) bool {
	return c.partOf != "" && slices.ContainsFunc(changes, func(other Change) bool {
		return other.Kind == kindTypeRespelled && other.Subject == c.partOf
	})
}

func extensionsRespelledWith(c Change, changes []Change) string {
	var text string
	for _, other := range changes {
		if other.partOf == c.Subject && other.Kind != kindTypeRespelled {
			text += ", and " + other.Old + " is " + other.New
		}
	}
	return text
}

// argumentDetails returns the arguments on one line, each run of a category after its name.
func argumentDetails(arguments []*spec.Argument) []detail {
	var line strings.Builder
	for i, arg := range arguments {
		switch {
		case i == 0:
			line.WriteString(string(arg.Category) + "s: ")
		case arg.Category != arguments[i-1].Category:
			line.WriteString("; " + string(arg.Category) + "s: ")
		default:
			line.WriteString(", ")
		}
		line.WriteString(declaration(arg))
	}
	if line.Len() == 0 {
		return nil
	}
	return []detail{{lines: []string{line.String()}}}
}

// declaration returns "values in_t[N,K,C]", "axis i32_t" or "input1 tensor_list_t<in_t>[shapes1] (optional)".
func declaration(arg *spec.Argument) string {
	kind := typeOf(arg)
	if arg.Kind != spec.KindTensor && arg.Type != kind {
		kind = strings.TrimSuffix(arg.Type+"<"+kind+">", "<>")
	}
	text := arg.Name + " " + cmp.Or(kind, arg.Type)
	if arg.Shape != "" {
		text += "[" + strings.Trim(arg.Shape, "[]") + "]"
	}
	if arg.Optional {
		text += " (optional)"
	}
	return text
}

// typeOf returns the name of an argument's element type or enum, or "".
func typeOf(arg *spec.Argument) string {
	if arg.Enum != nil {
		return arg.Enum.Name
	}
	return arg.ElementType
}

func (r *Report) eachTuple(c Change) []detail {
	var lines []string
	for _, tuple := range c.Tuples {
		lines = append(lines, r.formatTuple(c, tuple.Types)+": "+tuple.history())
	}
	if lines == nil {
		return nil
	}
	return []detail{{lines: lines}}
}

// formatTuple writes the types alone if they are a table's, whose columns have no names.
func (r *Report) formatTuple(c Change, types []spec.Type) string {
	if !r.IsDrift {
		return r.printer.Format(c.Columns, fold.Single(types))
	}
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Short()
	}
	return "(" + strings.Join(names, ", ") + ")"
}

// foldedTuples returns tuples as sets, under the offers that they share.
func (r *Report) foldedTuples(c Change) []detail {
	switch c.Kind {
	case kindOperatorRemoved:
		return nil
	case kindRestricted, kindWidened:
		return r.changedOffers(c)
	}
	plain := make([]fold.Tuple, len(c.Tuples))
	for i, tuple := range c.Tuples {
		plain[i] = tuple.Tuple
	}
	var details []detail
	for _, group := range fold.ByOffers(c.from, plain) {
		details = append(details, detail{group.Offers, r.products(c.Columns, group.Tuples)})
	}
	return details
}

// changedOffers keeps together the tuples whose offers differ only in their own types' extensions, as a row's do.
func (r *Report) changedOffers(c Change) []detail {
	general := func(t Tuple) string {
		t.Old = fold.Generalize(c.from, fold.Tuple{Types: t.Types, Offers: t.Old, Deduces: t.Deduces})
		t.New = fold.Generalize(c.from, fold.Tuple{Types: t.Types, Offers: t.New, Deduces: t.Deduces})
		return t.history()
	}
	var details []detail
	for _, group := range groupBy(c.Tuples, general) {
		label := cmp.Or(allSame(group, Tuple.amendment), allSame(group, Tuple.history), general(group[0]))
		details = append(details, detail{label, r.products(c.Columns, typesOf(group))})
	}
	return details
}

func typesOf(tuples []Tuple) [][]spec.Type {
	types := make([][]spec.Type, len(tuples))
	for i, tuple := range tuples {
		types[i] = tuple.Types
	}
	return types
}

func (r *Report) products(columns []string, tuples [][]spec.Type) []string {
	var lines []string
	for _, product := range fold.Products(tuples) {
		lines = append(lines, r.printer.Format(columns, product))
	}
	return lines
}
