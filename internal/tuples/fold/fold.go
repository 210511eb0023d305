// Package fold writes many tuples as a few products of sets, for people to read.
package fold

import (
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Product stands for every choice of one type from each of its cells.
type Product []Cell

// Cell is a column's types, or else the earlier column that decides it.
type Cell struct {
	Types   []spec.Type
	Follows int  // counts if there are no Types
	Element bool // the cell holds that column's Type.AccessElement
}

// Products returns disjoint products that together stand for exactly the tuples, which must be distinct.
func Products(tuples [][]spec.Type) []Product {
	if len(tuples) == 0 {
		return nil
	}
	pattern := followers(tuples)
	products := make([]Product, len(tuples))
	for n, tuple := range tuples {
		products[n] = slices.Clone(pattern)
		for i := range pattern {
			if pattern[i].Follows < 0 {
				products[n][i].Types = []spec.Type{tuple[i]}
			}
		}
	}
	for before := 0; before != len(products); {
		before = len(products)
		for column, cell := range slices.Backward(pattern) {
			if cell.Follows < 0 {
				products = merge(products, column)
			}
		}
	}
	return products
}

// followers finds the columns that follow from an earlier one in every tuple. The others get Follows -1.
func followers(tuples [][]spec.Type) Product {
	always := func(holds func([]spec.Type) bool) bool {
		return !slices.ContainsFunc(tuples, func(tuple []spec.Type) bool { return !holds(tuple) })
	}
	pattern := make(Product, len(tuples[0]))
	for i := range pattern {
		pattern[i].Follows = -1
		if always(func(t []spec.Type) bool { return t[i] == tuples[0][i] }) {
			continue
		}
		for j := range i {
			same := always(func(t []spec.Type) bool { return t[i] == t[j] })
			if same || always(func(t []spec.Type) bool { return t[i] == t[j].AccessElement() }) {
				pattern[i] = Cell{Follows: j, Element: !same}
				break
			}
		}
	}
	return pattern
}

// merge joins the products that differ only in one column.
func merge(products []Product, column int) []Product {
	var merged []Product
	byRest := map[string]Product{}
	for _, product := range products {
		var rest strings.Builder
		for i, cell := range product {
			rest.WriteByte(';')
			if i != column {
				for _, t := range cell.Types {
					rest.WriteString(string(t))
					rest.WriteByte(' ')
				}
			}
		}
		if first := byRest[rest.String()]; first != nil {
			first[column].Types = append(first[column].Types, product[column].Types...)
		} else {
			byRest[rest.String()] = product
			merged = append(merged, product)
		}
	}
	for _, product := range merged {
		slices.SortFunc(product[column].Types, spec.Type.Compare)
	}
	return merged
}

// Single returns one tuple as a product.
func Single(tuple []spec.Type) Product { return Products([][]spec.Type{tuple})[0] }
