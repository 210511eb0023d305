package interpret

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Types that the pseudocode has, and the XML's rows do not.
const (
	sizeType       spec.Type = "tensor_size_t" // as wide as the level says
	anyBlockScaled spec.Type = "block_scale_t" // is the same as every block-scaled type
	anyInteger     spec.Type = "int"           // has no bounds
)

var otherTypes = []spec.Type{sizeType, anyBlockScaled, anyInteger, "bool_t", "size_t", "shape_t", "float", "float_t"}

// dataType is a type, with what follows from its name.
type dataType struct {
	name spec.Type
	rules.TypeFacts
	values, scales value // the types of a block's parts; for a type without blocks, the type itself
}

func (t *dataType) isBlockScaled() bool { return t.name != anyBlockScaled && t.values != t.scales }

// typeTable numbers the types. It grows only while the program is compiled.
type typeTable struct {
	all    []*dataType
	byName map[spec.Type]value
}

func newTypeTable(revision *rules.Program) typeTable {
	table := typeTable{byName: map[spec.Type]value{}}
	for _, name := range slices.Concat(revision.Types, otherTypes, []spec.Type{"fp32_t"}) {
		table.add(name)
	}
	return table
}

func (table *typeTable) add(name spec.Type) value {
	if v, ok := table.byName[name]; ok {
		return v
	}
	v := value{typeKind, int64(len(table.all))}
	t := &dataType{name: name, TypeFacts: rules.FactsOf(name), values: v, scales: v}
	if strings.HasPrefix(string(name), "float") {
		t.IsFloating = 1
	}
	table.all, table.byName[name] = append(table.all, t), v
	if values := name.BlockValue(); values != "" {
		scales := strings.Split(string(name), "_")[1]
		t.values, t.scales = table.add(values), table.add(spec.Type(scales+"_t"))
	}
	return v
}

// named returns the type that a name in the code stands for. A sized type counts even if no row has it.
func (table *typeTable) named(name string) (value, bool) {
	t := spec.Type(name)
	if _, ok := table.byName[t]; ok || (t.Bits() > 0 && strings.HasSuffix(name, "_t")) {
		return table.add(t), true
	}
	return data, false
}

// symbol converts the value of a symbolic type, which may be a number. A type that the revision lacks is unknown.
func (table *typeTable) symbol(t spec.Type) value {
	if v, ok := table.byName[t]; ok {
		return v
	}
	if n, err := strconv.ParseInt(string(t), 10, 64); err == nil {
		return integer(n)
	}
	return data
}

// typeOf returns the type of a tensor or a scalar of the operation, or of a whole number. For any other value it is
// unknown.
func (m *machine) typeOf(v value) value {
	switch v.kind {
	case argumentKind:
		return m.program.types.byName[m.arguments[v.number].Type]
	case integerKind:
		return m.program.types.byName[anyInteger]
	}
	return data
}

// widthOf returns the bits of an integer type, or 0 for any other and if they are unknown.
func (m *machine) widthOf(t *dataType) int64 {
	if t.name == sizeType {
		return m.sizeBits
	}
	if t.IsFloating == 1 {
		return 0
	}
	return t.Bits
}
