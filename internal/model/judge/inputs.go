package judge

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/phrase"
)

// An InputShape fixes the shape of one input of a model's main graph.
type InputShape struct {
	Input string  // its name, with or without MLIR's %, or its number from 0
	Dims  []int64 // graph.Dynamic leaves one as the file has it
	text  string  // as the user wrote it
}

// ParseInputShape reads NAME=1x224x224x3. Nothing after the = is a scalar's shape.
func ParseInputShape(text string) (InputShape, error) {
	at := strings.LastIndexByte(text, '=')
	if at <= 0 {
		return InputShape{}, errors.New("write an input's name or number and its shape, as in image=1x224x224x3")
	}
	shape := InputShape{Input: text[:at], text: text}
	if at == len(text)-1 {
		return shape, nil
	}
	for word := range strings.SplitSeq(text[at+1:], "x") {
		size, err := strconv.ParseInt(word, 10, 64)
		if word == "?" {
			size = graph.Dynamic
		} else if err != nil || size < 1 {
			return InputShape{}, fmt.Errorf(
				"%q is no dimension; write whole numbers from 1, or ?, with x between them, as in 1x224x224x3", word)
		}
		shape.Dims = append(shape.Dims, size)
	}
	if len(shape.Dims) > graph.MaxRank {
		return InputShape{}, fmt.Errorf("the shape has more dimensions than the limit of %d", graph.MaxRank)
	}
	return shape, nil
}

// fixInputs applies the user's shapes to the main graph, which may be nil.
func (w *walker) fixInputs(main *graph.Graph, shapes []InputShape) error {
	if len(shapes) == 0 {
		return nil
	}
	if main == nil {
		main = &graph.Graph{}
	}
	types := make([]graph.Type, len(main.Inputs))
	for i, input := range main.Inputs {
		types[i] = input.Type
	}
	for _, shape := range shapes {
		i := findInput(main, shape.Input)
		if i < 0 {
			return refusal(main.Place, "--input-shape %s names no input of the model%s",
				shape.text, inputHint(main, shape.Input))
		}
		input, given := main.Inputs[i], graph.Type{Kind: graph.TensorType, Dims: shape.Dims}
		if !input.Type.IsTensor() || !mayHaveOneShape(input.Type, given) {
			return refusal(main.Place, "--input-shape %s contradicts the model, whose input %s is %s",
				shape.text, nameOf(input), input.Type)
		}
		if !mayHaveOneShape(types[i], given) {
			return refusal(main.Place, "--input-shape %s contradicts an earlier one, which makes the input %s %s",
				shape.text, nameOf(input), types[i])
		}
		if refined := refine(types[i], given); refined != nil {
			types[i] = *refined
		}
	}
	w.fixedInputs = map[*graph.Graph][]graph.Type{main: types}
	return nil
}

// findInput returns the index of the input with that name, or else of that number, or else of that name in MLIR, or -1.
func findInput(g *graph.Graph, name string) int {
	named := func(name string) int {
		return slices.IndexFunc(g.Inputs, func(v *graph.Value) bool { return v.Name == name })
	}
	if i := named(name); i >= 0 {
		return i
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 0 && number < len(g.Inputs) {
		return number
	}
	return named("%" + name)
}

func inputHint(g *graph.Graph, name string) string {
	const mostListed = 10
	if len(g.Inputs) == 0 {
		return ", which has none"
	}
	var names, listed []string
	for i, input := range g.Inputs {
		names = append(names, strings.TrimPrefix(input.Name, "%"))
		listed = append(listed, fmt.Sprint(i, " is ", nameOf(input)))
	}
	if hint := phrase.Hint(strings.TrimPrefix(name, "%"), names); hint != "" {
		return hint
	}
	if len(listed) > mostListed {
		listed = append(listed[:mostListed], "…")
	}
	return "; input " + strings.Join(listed, ", ")
}

// inputShapeAdvice returns the end of a gap's line, with flags that fix the inputs that are still open, or "".
func (w *walker) inputShapeAdvice(main *graph.Graph) string {
	const mostShown = 3
	if main == nil {
		return ""
	}
	var flags []string
	for i, input := range main.Inputs {
		t := w.typeOf(input)
		if !t.IsOpen() {
			continue
		}
		if len(flags) == mostShown {
			flags = append(flags, "…")
			break
		}
		flags = append(flags, "--input-shape "+flagName(main, i)+"="+exampleShape(t))
	}
	if flags == nil {
		return ""
	}
	return "; to check them, fix the inputs, as with " + strings.Join(flags, " ")
}

// flagName returns an input's name if a shell leaves that alone and it finds the input, and else its number.
func flagName(g *graph.Graph, index int) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./:-"
	name := strings.TrimPrefix(g.Inputs[index].Name, "%")
	if name != "" && strings.Trim(name, plain) == "" && findInput(g, name) == index {
		return name
	}
	return strconv.Itoa(index)
}

// exampleShape spells a shape with 1 for each open dimension, or a block of a block-scaled type for the last.
func exampleShape(t graph.Type) string {
	if t.Kind == graph.UnrankedType {
		return "SHAPE"
	}
	words := make([]string, len(t.Dims))
	for axis, size := range t.Dims {
		if size == graph.Dynamic && axis == len(t.Dims)-1 {
			size = t.Element.BlockSize()
		}
		words[axis] = strconv.FormatInt(max(size, 1), 10)
	}
	return strings.Join(words, "x")
}
