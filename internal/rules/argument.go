package rules

import "github.com/tosagen/tosagen/spec"

// Argument is what the rules know of an argument.
type Argument struct {
	*spec.Argument
	Index     int             // its place among the operator's arguments
	Slot      int             // its place among the operator's slots, or -1
	ScaleSlot int             // the same for its scales
	ExistsFor []spec.Offer    // who has the argument at all; empty for everyone
	Ranks     *spec.RankRange // those of the XML, unless the conditions correct them; nil for any
	Since     spec.Version    // where the conditions say that older targets may not set it; else zero
	// FormChecks say that it is there, in a form that it takes. They come before any other check, at most one of them
	// fails, and they are not among the operator's Assertions.
	FormChecks []*Assertion
	// Own are the assertions that read only this argument, so that generated code can share them among operators.
	Own []*Assertion

	Dimensions      []*spec.Expr // of a shape such as [N,H,W]; nil for any other, or if DimensionsError is set
	DimensionsError error
	LevelLimits     []Limit // one for each of Limits

	Types []spec.Type // those that a legal operation can give it
}

// Limit is a level limit with its names resolved.
type Limit struct {
	*spec.Limit
	Expr  *spec.Expr // nil if Error is set
	Error error
}

// Accepts reports whether the argument can take a value of some form. FormInts for a scalar or an enum must also hold
// one number, FormEnum be of the argument's enum, and FormList have members of the forms that [Argument.AcceptsMember]
// allows.
func (arg *Argument) Accepts(form Form) bool {
	isAttribute := arg.Category == spec.Attribute
	isSingle := arg.Kind == spec.KindScalar || arg.Kind == spec.KindEnum
	switch form {
	case FormTensor, FormUnranked:
		return arg.Kind == spec.KindTensor
	case FormInts:
		isUntypedTensor := arg.Kind == spec.KindTensor && (isAttribute || arg.Slot < 0)
		return isUntypedTensor || isSingle || arg.Kind == spec.KindShape
	case FormShape:
		return arg.Kind == spec.KindShape
	case FormScalar:
		if isSingle {
			return arg.Slot >= 0 || arg.Enum == nil
		}
		return arg.Kind == spec.KindTensor && isAttribute
	case FormEnum:
		return arg.Enum != nil
	case FormList:
		return arg.IsList()
	case FormOpaque:
		return isAttribute || arg.Kind == spec.KindShape
	case FormGraph:
		return arg.Kind == spec.KindGraph
	}
	return false
}

// AcceptsMember reports whether a list that the argument takes can have a member of some form.
func (arg *Argument) AcceptsMember(form Form) bool {
	switch form {
	case FormTensor, FormUnranked:
		return arg.Kind == spec.KindTensorList
	case FormInts, FormShape, FormOpaque:
		return arg.Kind == spec.KindShapeList
	}
	return false
}

// Takes says what the argument takes, in words that suit every language.
func (arg *Argument) Takes() string {
	switch arg.Kind {
	case spec.KindTensor:
		if arg.Category == spec.Attribute && arg.Slot < 0 {
			return "whole numbers"
		}
		return "a tensor"
	case spec.KindTensorList:
		return "a list of tensors"
	case spec.KindShape:
		return "a shape"
	case spec.KindShapeList:
		return "a list of shapes"
	case spec.KindEnum:
		return "a value of " + arg.Enum.Name
	case spec.KindScalar:
		return "one number"
	}
	return "a " + string(arg.Kind)
}

// IsList reports whether the argument is a list of tensors or of shapes.
func (arg *Argument) IsList() bool {
	return arg.Kind == spec.KindTensorList || arg.Kind == spec.KindShapeList
}

// FixedType returns the argument's type if that never varies, or "".
func (arg *Argument) FixedType() spec.Type {
	if t := spec.Type(arg.ElementType); arg.Slot < 0 && t.Bits() > 0 {
		return t
	}
	return ""
}

// Expr returns the expression that stands for the argument's value.
func (arg *Argument) Expr() *Expr {
	return &Expr{Kind: KindArgument, Name: arg.Name, Number: int64(arg.Index)}
}

// IsFlag reports whether the argument is one boolean.
func (arg *Argument) IsFlag() bool { return arg.Kind == spec.KindScalar && arg.ElementType == "bool_t" }

// CarriesData reports whether the argument is an input or an output that holds tensors.
func (arg *Argument) CarriesData() bool {
	return arg.Category != spec.Attribute && (arg.Kind == spec.KindTensor || arg.Kind == spec.KindTensorList)
}

// MemberLoop returns a new loop over the members of a list.
func (arg *Argument) MemberLoop() *Loop { return &Loop{"m", NewExpr(KindLength, arg.Expr())} }
