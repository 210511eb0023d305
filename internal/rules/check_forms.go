package rules

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

func (r *run) checkCount() bool {
	if len(r.args) == len(r.op.Arguments) {
		return true
	}
	var names []string
	for _, arg := range r.op.Arguments {
		names = append(names, arg.Name)
	}
	r.report(RuleArguments, "", nil,
		fmt.Sprintf("got %d values for the %d arguments %s", len(r.args), len(names), strings.Join(names, ", ")))
	return false
}

func (r *run) checkForm(arg *Argument, v *Value) {
	exists := arg.ExistsFor == nil || r.meets(arg.ExistsFor)
	switch {
	case v.Form == FormAbsent:
		if exists && !arg.Optional {
			r.report(RuleArguments, arg.Name, nil, "is missing; it takes "+arg.Takes())
		}
	case !arg.fits(v):
		r.report(RuleArguments, arg.Name, nil, "has the wrong form; it takes "+arg.Takes())
	case !exists:
		r.report(RuleArguments, arg.Name, arg.ExistsFor, r.Lacks(arg.ExistsFor))
	case arg.ScaleSlot >= 0 && len(v.Members) != 1 && len(v.Members) != 2:
		r.report(RuleArguments, arg.Name, nil, "takes a tensor of values, and at most one of scales")
	case v.Form == FormList && len(v.Members) == 0 && arg.Slot >= 0:
		r.report(RuleArguments, arg.Name, nil, "needs at least one tensor")
	}
}

// Accepts reports whether the argument can take a value of some form. FormInts for a scalar or an enum must also hold
// one number, FormEnum be of the argument's enum, and FormList have members of the forms that [Argument.AcceptsMember]
// allows. Generated code gets the answers as a table.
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
		return arg.isList()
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

func (arg *Argument) fits(v *Value) bool {
	if !arg.Accepts(v.Form) {
		return false
	}
	switch v.Form {
	case FormInts:
		return len(v.Numbers) == 1 || arg.Kind == spec.KindTensor || arg.Kind == spec.KindShape
	case FormEnum:
		return v.Enum != nil && v.Enum.Name == arg.Enum.Name
	case FormList:
		for i := range v.Members {
			if !arg.AcceptsMember(v.Members[i].Form) {
				return false
			}
		}
	}
	return true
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
