package query

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// tuple is a distinct choice of types, by argument, and the offers that give it.
type tuple struct {
	Types     map[string]spec.Type `json:"types"`
	Counts    map[string][]int64   `json:"counts,omitempty"` // the values of symbols such as TABLE_SIZE
	OfferedBy []offers.JSON        `json:"offeredBy"`

	folded fold.Tuple // its types are those of the slots, and then the counts
}

func newTuple(op *spec.Operator, signature *spec.Signature, list []spec.Offer) tuple {
	t := tuple{
		Types: map[string]spec.Type{}, Counts: map[string][]int64{}, OfferedBy: offers.ToJSON(list),
		folded: fold.Tuple{Types: slices.Clone(signature.Types), Offers: list, Deduces: fold.Deduces(signature.Tuples)},
	}
	for i, slot := range op.Slots {
		t.Types[slot.Name] = signature.Types[i]
	}
	for _, count := range fold.Counts(op, signature.Tuples) {
		t.folded.Types = append(t.folded.Types, count.Cell())
		if len(count.Values) > 0 {
			t.Counts[count.Name] = count.Values
		}
	}
	return t
}

// writeTuples prints tuples as sets, under the offers that they share, and then what the notation means.
func writeTuples(out io.Writer, s *spec.Spec, op *spec.Operator, tuples []tuple) {
	folded := make([]fold.Tuple, len(tuples))
	for i, t := range tuples {
		folded[i] = t.folded
	}
	columns := fold.Columns(op)
	var text strings.Builder
	printer := fold.NewPrinter(s)
	for _, group := range fold.ByOffers(s, folded) {
		fmt.Fprintf(&text, "  %s\n", group.Offers)
		for _, product := range fold.Products(group.Tuples) {
			fmt.Fprintf(&text, "    %s\n", printer.Format(columns, product))
		}
	}
	fmt.Fprint(out, text.String())
	writeLegend(out, text.String())
}

func writeLegend(out io.Writer, text string) {
	if strings.Contains(text, "DEDUCE-EXT") {
		fmt.Fprintln(out, "DEDUCE-EXT stands for the extensions of a tuple's own types, such as EXT-BF16 for bf16.")
	}
	if strings.Contains(text, "elem(") {
		fmt.Fprintln(out, "elem(x) is fp32 if x is block-scaled, and else the type of x.")
	}
}
