package spec

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/input/xmltree"
	"github.com/tosagen/tosagen/internal/phrase"
)

// typeCatalog knows which data types exist. The XML does not declare them, so it learns them from the schema's
// enumerations and from the declared extensions.
type typeCatalog struct {
	spec     *Spec
	listed   []Type // the schema's, in its order
	isListed map[Type]bool
	needed   map[Type][]string // the answers of needs so far
}

func newTypeCatalog(s *Spec, schema *xmltree.Document) *typeCatalog {
	c := &typeCatalog{spec: s, listed: enumerations(nil, schema.Root), isListed: map[Type]bool{}, needed: map[Type][]string{}}
	for _, t := range c.listed {
		c.isListed[t] = true
	}
	return c
}

// enumerations appends the values under a part of a schema that could be types.
func enumerations(list []Type, el *etree.Element) []Type {
	if t := Type(attribute(el, "value")); el.Tag == "enumeration" && t.IsData() {
		list = append(list, t)
	}
	for child := range xmltree.Children(el) {
		list = enumerations(list, child)
	}
	return list
}

// builtinTypes returns the types that need no extension, and all that the built-in schema lists.
var builtinTypes = sync.OnceValues(func() (base, all []Type) {
	schema := xmltree.ParseEmbedded(tosagen.XSD())
	return enumerations(nil, schema.Root.FindElement("simpleType[@name='base-type']")), enumerations(nil, schema.Root)
})

// known reports whether a schema lists the type or the file declares its extension. The built-in schema accepts
// any name, so without this a misspelled type would become a new one.
func (c *typeCatalog) known(t Type) bool {
	if c.isListed[t] || (t.IsData() && c.spec.ExtensionsOf(t) != nil) {
		return true
	}
	_, all := builtinTypes()
	return slices.Contains(all, t)
}

func (c *typeCatalog) hint(t Type) string {
	return phrase.Hint(string(t), names(c.listed, func(t Type) string { return string(t) }))
}

// members returns the block-scaled types that an alias stands for, in the schema's order.
func (c *typeCatalog) members(alias Type) []Type {
	prefix := strings.TrimSuffix(string(alias), aliasSuffix) + "_"
	var listed []Type
	for _, t := range c.listed {
		if strings.HasPrefix(string(t), prefix) && t.BlockValue() != "" && !t.IsAlias() && !slices.Contains(listed, t) {
			listed = append(listed, t)
		}
	}
	if c.isListed[alias] || len(listed) == 0 {
		return listed
	}
	// A schema that does not name the alias is open to new types, so the file's extensions say which exist.
	var members []Type
	for _, extension := range c.spec.Extensions {
		if t := Type(prefix + microscalingValue(extension.Name) + "_t"); microscalingValue(extension.Name) != "" && t.IsData() {
			members = append(members, t)
		}
	}
	place := func(t Type) int {
		// A respelled type, fp8e4m3fn for fp8e4m3, keeps its place.
		if i := slices.IndexFunc(listed, func(known Type) bool { return strings.HasPrefix(t.Short(), known.Short()) }); i >= 0 {
			return i
		}
		return len(listed)
	}
	slices.SortStableFunc(members, func(a, b Type) int { return cmp.Compare(place(a), place(b)) })
	return members
}

// needs returns the extensions that DEDUCE-EXT gives for a type. It fails for a type that has no declared extension
// and is no base type, since deducing nothing would offer that type to every target.
func (c *typeCatalog) needs(t Type) (extensions []string, ok bool) {
	if extensions, ok := c.needed[t]; ok {
		return extensions, true
	}
	extensions = c.spec.ExtensionsOf(t)
	if extensions == nil && t.IsData() && c.known(t) && !c.isBase(t) {
		return nil, false
	}
	c.needed[t] = extensions
	return extensions, true
}

// isBase reports whether a type needs no extension: a profile alone offers it, or the built-in schema says so.
func (c *typeCatalog) isBase(t Type) bool {
	profileAlone := func(a Alternative) bool { return !a.Deduce && len(a.Extensions) == 0 }
	binds := func(b Binding) bool { return b.Type == t || (b.varies() && slices.Contains(b.Set.Types, t)) }
	for _, op := range c.spec.Operators {
		for _, row := range op.Rows {
			if slices.ContainsFunc(row.Requires, profileAlone) && slices.ContainsFunc(row.Bindings, binds) {
				return true
			}
		}
	}
	base, _ := builtinTypes()
	return slices.Contains(base, t)
}
