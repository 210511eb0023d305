package query

import (
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/tuples/fold"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// tuple is a distinct choice of types, by argument, and the ways to get it.
type tuple struct {
	Types     map[string]spec.Type `json:"types"`
	OfferedBy []offers.JSON        `json:"offeredBy"`

	folded fold.Tuple
}

func newTuple(op *spec.Operator, types []spec.Type, list []spec.Offer) tuple {
	t := tuple{Types: map[string]spec.Type{}, OfferedBy: offers.ToJSON(list), folded: fold.Tuple{Types: types, Offers: list}}
	for i, slot := range op.Slots {
		t.Types[slot.Name] = types[i]
	}
	return t
}

// writeTuples prints tuples as sets, under the offers that they share, and then what the notation means.
func writeTuples(out io.Writer, s *spec.Spec, op *spec.Operator, tuples []tuple) {
	folded := make([]fold.Tuple, len(tuples))
	for i, t := range tuples {
		folded[i] = t.folded
	}
	var text strings.Builder
	printer := fold.NewPrinter(s)
	for _, group := range fold.ByOffers(s, folded) {
		fmt.Fprintf(&text, "  %s\n", group.Offers)
		for _, product := range fold.Products(group.Tuples) {
			fmt.Fprintf(&text, "    %s\n", printer.Format(namesOf(op.Slots), product))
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
