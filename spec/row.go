package spec

import (
	"slices"
	"strings"
)

// Row is one line of an operator's table of supported types. With type sets, it stands for many tuples.
type Row struct {
	Mode       string      // a label for people: "signed 8"
	Version    Version     // since when the row exists; zero in old revisions
	Requires   Requirement // as declared, so DEDUCE-EXT is not yet replaced
	Sets       []*TypeSet  // the named sets that the row declares
	Bindings   []Binding   // one for each of the operator's Symbols
	Undeclared []Binding   // values for names that are not among the operator's Symbols; in no tuple
	Tuples     []*Tuple    // the product of the bound sets, the last of the Symbols varying fastest
	Implicit   bool        // true for the row that stands in where an old revision gives an operator none
	Pos        Pos         // of the declaration
}

// TypeSet is a named choice of types.
type TypeSet struct {
	Name     string // S1
	Declared []Type // as written, with aliases such as bs32_fp8ue8m0_set_t
	Types    []Type // with aliases replaced and without repeats
	Pos      Pos    // of the declaration
}

// Binding is how a row gives a symbolic type its value. With neither Type nor Set, the row lacks that type.
type Binding struct {
	Symbol          string   // in_t
	Type            Type     // the value, if it is fixed
	Set             *TypeSet // the set that it is bound to, or nil
	SameAs          string   // the symbolic type whose value it copies; usually empty
	AccessElementOf string   // the symbolic type whose Type.AccessElement it takes; usually empty
}

// Follows returns the symbolic type that decides this one, or "".
func (b Binding) Follows() string { return b.SameAs + b.AccessElementOf }

// Tuple is one concrete choice of an operator's symbolic types.
type Tuple struct {
	Types    []Type      // one for each of the operator's Symbols; "" where the row lacks one
	Requires Requirement // exact: DEDUCE-EXT is replaced, and an alternative that ends up empty is gone
	Deduced  bool        // true if replacing DEDUCE-EXT added an extension
	Row      *Row        // where it comes from, with its version
}

// Tuples returns the tuples of all rows, repeats included.
func (op *Operator) Tuples() []*Tuple {
	var tuples []*Tuple
	for _, row := range op.Rows {
		tuples = append(tuples, row.Tuples...)
	}
	return tuples
}

// Signature is one distinct choice of types for an operator's arguments.
type Signature struct {
	Types  []Type   // one for each of the operator's Slots
	Tuples []*Tuple // all that give these types; a target needs to allow one of them
}

// Signatures returns the distinct tuples, argument by argument, in order of first appearance. An operator with no
// slots has one signature, with no types.
func (op *Operator) Signatures() []*Signature {
	var signatures []*Signature
	byTypes := map[string]*Signature{}
	for _, tuple := range op.Tuples() {
		types := make([]Type, len(op.Slots))
		var key strings.Builder
		for i, slot := range op.Slots {
			types[i] = tuple.Types[slot.Symbol]
			key.WriteString(string(types[i]))
			key.WriteByte(' ')
		}
		signature := byTypes[key.String()]
		if signature == nil {
			signature = &Signature{Types: types}
			byTypes[key.String()] = signature
			signatures = append(signatures, signature)
		}
		signature.Tuples = append(signature.Tuples, tuple)
	}
	return signatures
}

// AllowedBy reports whether the target gets one of the signature's tuples.
func (sig *Signature) AllowedBy(t *Target) bool { return slices.ContainsFunc(sig.Tuples, t.Allows) }

// Offer is one way to get a signature.
type Offer struct {
	Version  Version     // this version or a newer one of the same major version; zero for any
	Requires Alternative // and all of these
}

// Covers reports whether every target that takes the other offer takes this one too.
func (o Offer) Covers(other Offer) bool {
	return other.Version.Includes(o.Version) &&
		containsAll(other.Requires.Profiles, o.Requires.Profiles) &&
		containsAll(other.Requires.Extensions, o.Requires.Extensions)
}

// Offers returns the ways to get the signature, without those that only ask more than another does.
func (sig *Signature) Offers() []Offer {
	var offers []Offer
	for _, tuple := range sig.Tuples {
		for _, alternative := range tuple.Requires {
			offer := Offer{tuple.Row.Version, alternative}
			if !slices.ContainsFunc(offers, func(known Offer) bool { return known.Covers(offer) }) {
				offers = append(slices.DeleteFunc(offers, offer.Covers), offer)
			}
		}
	}
	return offers
}

// Types returns the data types that tuples and arguments use, in order of first appearance.
func (s *Spec) Types() []Type {
	var types []Type
	seen := map[Type]bool{}
	add := func(t Type) {
		if !seen[t] && t.IsData() {
			types = append(types, t)
		}
		seen[t] = true
	}
	for _, op := range s.Operators {
		for _, tuple := range op.Tuples() {
			for _, t := range tuple.Types {
				add(t)
			}
		}
		for _, arg := range op.Arguments {
			// A name with no width, such as mul_t, is a symbolic type that the operator does not declare.
			if t := Type(arg.ElementType); t.Bits() > 0 && !slices.Contains(op.Symbols, arg.ElementType) {
				add(t)
			}
		}
	}
	return types
}
