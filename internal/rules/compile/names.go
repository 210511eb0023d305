package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// name resolves a name. The first of these that has it wins: a loop, a definition, an argument, a shape, a symbolic
// type, a dimension or a listed value, a maximum, an enum's value, a data type, a word of the language, and a
// name that the XML once had.
func (b *binder) name(name string) term {
	for _, resolve := range []func(string) (term, bool){
		b.localName, b.definedName, b.argumentName, b.shapeName, b.symbolName, b.numberName, b.maximumName,
		b.enumValueName, b.dataTypeName, b.word, b.formerName,
	} {
		if t, ok := resolve(name); ok {
			if t.name == "" {
				t.name = name
			}
			return t
		}
	}
	return b.failf("%q is no name that %s has%s", name, b.op.Spec.Name, b.nameHint(name))
}

func (b *binder) nameHint(name string) string {
	for _, arg := range b.op.Arguments {
		if slices.Contains(arg.ShapeNames(), name) {
			return "; for the shapes of a list, go through its members, as in \"t in " + arg.Name + "\""
		}
	}
	if t, ok := rules.FindType(b.program.Types[1:], name); ok {
		return fmt.Sprintf("; did you mean %q?", t.Short())
	}
	return phrase.Hint(name, b.knownNames())
}

func (b *binder) localName(name string) (term, bool) {
	for _, local := range slices.Backward(b.locals) {
		if local.name == name {
			return local.term, true
		}
	}
	return term{}, false
}

// definedName binds a definition when it is first used, outside any loop and without itself.
func (b *binder) definedName(name string) (term, bool) {
	if t, ok := b.defined[name]; ok {
		if t.sort == sortList {
			b.steps += len(t.items)
			return withNewLoops(t), true
		}
		return t, true
	}
	d := b.definitions[name]
	if d == nil {
		return term{}, false
	}
	locals := b.locals
	b.locals = nil
	delete(b.definitions, name)
	t := b.term(d.value)
	b.locals, b.definitions[name] = locals, d
	t.name = name
	if t.sort == sortNumber {
		t.expr = variable(name, t.expr)
	}
	if t.sort == sortPredicate {
		t.predicate = namedPredicate(name, t.predicate)
	}
	if t.sort == sortValue {
		t.expr = withLet(name, t.expr)
	}
	if t.sort == sortList {
		t = withNamedLength(t)
	}
	if b.err == nil {
		b.defined[name] = t
	}
	return t, true
}

// withLet returns a copy of an expression that has a definition's name, unless it is too plain to need one.
func withLet(name string, e *rules.Expr) *rules.Expr {
	if len(e.Operands) == 0 {
		return e
	}
	named := *e
	named.Let = name
	return &named
}

func namedPredicate(name string, t predicate) predicate {
	mayHold := withLet(name, t.mayHold)
	if t.mayFail.Kind == rules.KindFails && t.mayFail.Operands[0] == t.mayHold {
		return predicate{mayHold, fails(mayHold)}
	}
	return predicate{mayHold, withLet("not "+name, t.mayFail)}
}

// withNamedLength makes a variable of the length of a slice or a broadcast, which every use of the list needs.
func withNamedLength(list term) term {
	if len(list.items) != 1 || len(list.items[0].loops) != 1 {
		return list
	}
	length := list.items[0].loops[0].Count
	if length.Kind != rules.KindMin && length.Kind != rules.KindMax {
		return list
	}
	named := variable(list.name+"_length", length)
	r := newRewriter(func(e *rules.Expr) *rules.Expr {
		if e == length {
			return named
		}
		return nil
	})
	return r.termWithNewLoops(list)
}

func (b *binder) argumentName(name string) (term, bool) {
	if source := b.op.Spec.Argument(name); source != nil {
		return argumentTerm(b.argument(source)), true
	}
	return term{}, false
}

// shapeName stands for the dimensions of the first tensor whose shape has that name.
func (b *binder) shapeName(name string) (term, bool) {
	for _, arg := range b.op.Arguments {
		shapes := arg.ShapeNames()
		i := slices.Index(shapes, name)
		switch {
		case i >= 0 && arg.Kind == spec.KindTensor:
			return term{sort: sortShape, expr: arg.Expr(), argument: arg}, true
		case i >= 0 && arg.Kind == spec.KindTensorList && len(shapes) > 1:
			return term{sort: sortShape, expr: argumentTerm(arg).member(number(int64(i))).expr, argument: arg}, true
		}
	}
	return term{}, false
}

// symbolName stands for the type of the first argument that has the symbolic type.
func (b *binder) symbolName(name string) (term, bool) {
	source := b.op.Spec
	for i, slot := range source.Slots {
		if source.Symbols[slot.Symbol] != name {
			continue
		}
		arg := b.argument(slot.Argument)
		t := term{sort: sortType, expr: b.typeOf(arg, slot.Scale).Named(name), argument: arg}
		for _, signature := range b.op.Signatures {
			if !slices.Contains(t.types, signature.Types[i]) {
				t.types = append(t.types, signature.Types[i])
			}
		}
		return t, true
	}
	return term{}, false
}

// numberName is a name that a level limit could use too: KH, stride_y or TABLE_SIZE.
func (b *binder) numberName(name string) (term, bool) {
	e, err := b.op.Spec.Resolve(nil, name)
	if err != nil || e.BareList {
		return term{}, false
	}
	t := numberTerm(b.number(e, new([]*rules.Loop)))
	if e.Argument != nil {
		t.argument = b.argument(e.Argument)
	}
	return t, true
}

func (b *binder) maximumName(name string) (term, bool) {
	maximum := b.maximum(name)
	return numberTerm(maximum), maximum != nil
}

// enumValueName looks in the enums of the operator's own arguments.
func (b *binder) enumValueName(name string) (term, bool) {
	for _, arg := range b.op.Arguments {
		if arg.Enum == nil {
			continue
		}
		for _, value := range arg.Enum.Values {
			if value.Name == name {
				return term{sort: sortNumber, expr: number(value.Value).Named(name), enum: arg.Enum}, true
			}
		}
	}
	return term{}, false
}

func (b *binder) dataTypeName(name string) (term, bool) {
	return b.typeNamed(spec.Type(strings.TrimSuffix(name, "_t") + "_t"))
}

func (b *binder) typeNamed(t spec.Type) (term, bool) {
	literal := b.typeLiteral(t)
	return term{sort: sortType, expr: literal, types: []spec.Type{t}}, literal != nil
}

// collections are the words for all of an operator's arguments of some kind. A list stands for its members.
var collections = map[string]func(*rules.Argument) bool{
	"tensors": func(arg *rules.Argument) bool { return arg.CarriesData() },
	"inputs":  func(arg *rules.Argument) bool { return arg.CarriesData() && arg.Category == spec.Input },
	"outputs": func(arg *rules.Argument) bool { return arg.CarriesData() && arg.Category == spec.Output },
	"shapes": func(arg *rules.Argument) bool {
		// TOSA 1.0 writes a variable's shape as a tensor of tensor_size_t.
		isShape := arg.Kind == spec.KindShape || arg.Kind == spec.KindShapeList || arg.ElementType == "tensor_size_t"
		return isShape && arg.Category != spec.Output
	},
}

func (b *binder) word(name string) (term, bool) {
	switch name {
	case "true":
		return predicateTerm(surelyTrue), true
	case "false":
		return predicateTerm(surelyFalse), true
	}
	if belongs := collections[name]; belongs != nil {
		return b.collect(belongs), true
	}
	return term{}, false
}

func (b *binder) collect(belongs func(*rules.Argument) bool) term {
	list := term{sort: sortList}
	for _, arg := range b.op.Arguments {
		switch {
		case !belongs(arg):
		case arg.IsList():
			members := arg.MemberLoop()
			list.items = append(list.items, binding{[]*rules.Loop{members}, argumentTerm(arg).member(members.Index())})
		default:
			list.items = append(list.items, binding{term: argumentTerm(arg)})
		}
	}
	return list
}

func (b *binder) knownNames() []string {
	var names []string
	for _, local := range b.locals {
		names = append(names, local.name)
	}
	for _, arg := range b.op.Arguments {
		names = slices.Concat(names, []string{arg.Name}, arg.ShapeNames(), arg.ValueNames())
		for _, dimension := range arg.Dimensions {
			if dimension.Kind == spec.ExprDimension {
				names = append(names, dimension.Text)
			}
		}
		if arg.Enum != nil {
			for _, value := range arg.Enum.Values {
				names = append(names, value.Name)
			}
		}
	}
	for _, slot := range b.op.Spec.Slots {
		names = append(names, b.op.Spec.Symbols[slot.Symbol])
	}
	for _, level := range b.program.Spec.Levels {
		for _, maximum := range level.Maxima {
			names = append(names, maximum.Name)
		}
	}
	for _, t := range b.program.Types[1:] {
		names = append(names, string(t), t.Short())
	}
	return slices.Concat(names, slices.Sorted(maps.Keys(b.definitions)), slices.Sorted(maps.Keys(collections)))
}
