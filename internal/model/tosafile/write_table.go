package tosafile

import (
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// An offset is where something that is already written lies.
type offset = flatbuffers.UOffsetT

// A member is a field of a table with its value: a number of some width in bytes, or else an offset.
type member struct {
	field
	width          int
	number, absent int64 // a number is left out if it equals absent
	target         offset
}

func reference(f field, target offset) member { return member{field: f, target: target} }

// table takes all members at once, since the builder can write nothing else while a table is open.
func (w *writer) table(members ...member) offset {
	slots := 0
	for _, m := range members {
		slots = max(slots, m.slot+1)
	}
	w.builder.StartObject(slots)
	for _, m := range members {
		switch m.width {
		case 0:
			w.builder.PrependUOffsetTSlot(m.slot, m.target, 0)
		case 1:
			w.builder.PrependUint8Slot(m.slot, uint8(m.number), uint8(m.absent))
		default:
			w.builder.PrependInt32Slot(m.slot, int32(m.number), int32(m.absent))
		}
	}
	return w.builder.EndObject()
}

func (w *writer) text(f field, text string) member { return reference(f, w.builder.CreateString(text)) }

func (w *writer) choice(f field, of *enum, name string) member {
	number := slices.Index(of.names, name)
	if number < 1 || name == "" {
		w.cannot("the %s %s", of.what, name)
	}
	if of == dataTypes && number > slices.Index(of.names, lastTypeOfFirst) {
		w.needSecondSchema()
	}
	return member{field: f, width: of.width, number: int64(number)}
}

func (w *writer) offsets(targets []offset) offset {
	w.builder.StartVector(offsetSize, len(targets), offsetSize)
	for _, target := range slices.Backward(targets) {
		w.builder.PrependUOffsetT(target)
	}
	return w.builder.EndVector(len(targets))
}

func (w *writer) names(values []*graph.Value) offset {
	names := make([]offset, len(values))
	for i, v := range values {
		names[i] = w.builder.CreateSharedString(w.values.Of(v))
	}
	return w.offsets(names)
}

func (w *writer) int32(number int64) int32 {
	if !graph.FitsBits(number, 32) {
		w.cannot("a dimension or an attribute of more than 32 bits")
	}
	return int32(number)
}

func (w *writer) int32s(numbers []int64) offset {
	w.builder.StartVector(4, len(numbers), 4)
	for _, number := range slices.Backward(numbers) {
		w.builder.PrependInt32(w.int32(number))
	}
	return w.builder.EndVector(len(numbers))
}

// data pads bytes to a multiple of eight, and aligns them so.
func (w *writer) data(bytes []byte) offset {
	const alignment = 8
	padding := -len(bytes) & (alignment - 1)
	w.builder.StartVector(1, len(bytes)+padding, alignment)
	w.builder.Pad(padding)
	for _, b := range slices.Backward(bytes) {
		w.builder.PlaceByte(b)
	}
	return w.builder.EndVector(len(bytes) + padding)
}
