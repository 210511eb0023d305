package main

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/out/tosa"
)

// These questions need more than the API of 099924f, so the tests of its templates leave this file out.
func init() {
	answerers["names"], answerers["infer"] = conditionNames, inferOutputs
	withFloats = tosa.Value.WithFloats
}

func conditionNames(question words) string {
	target, o := question.operation()
	var names []string
	for _, v := range violationsIn(target.Check(o)) {
		if v.Condition == "" {
			v.Condition = "-"
		}
		names = append(names, v.Condition)
	}
	if names == nil {
		return "ok"
	}
	return strings.Join(names, "|")
}

func inferOutputs(question words) string {
	target, o := question.operation()
	outputs, err := target.Infer(o)
	if err != nil {
		return describeAll(err)
	}
	line := fmt.Sprint("ok ", len(outputs))
	for _, arg := range o.Op.Arguments() {
		if arg.Category == tosa.CategoryOutput {
			line += outputWords(arg.Kind, outputs[0])
			outputs = outputs[1:]
		}
	}
	return line
}

func outputWords(kind tosa.Kind, v tosa.Value) string {
	dimensions, isRanked := v.Dimensions()
	numbers, hasNumbers := v.Numbers()
	form, constant := formUnranked, 0
	if v.IsConst() && kind != tosa.KindTensorList {
		constant = 1
	}
	switch {
	case kind == tosa.KindTensorList:
		form = formList
	case isRanked:
		form = formTensor
	case hasNumbers && v.IsConst():
		form = formInts
	case hasNumbers:
		form = formShape
	case kind == tosa.KindShape:
		form = formOpaque
	}
	text := fmt.Sprint(" ", form, " ", constant, " ", v.Type())
	for _, list := range [][]int64{dimensions, numbers, nil} {
		text += fmt.Sprint(" ", len(list))
		for _, n := range list {
			text += fmt.Sprint(" ", n)
		}
	}
	text += fmt.Sprint(" ", len(v.Members()))
	for _, member := range v.Members() {
		text += outputWords(tosa.KindTensor, member)
	}
	return text
}
