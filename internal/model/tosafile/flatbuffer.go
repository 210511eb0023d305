package tosafile

import (
	"encoding/binary"
	"io"
	"iter"
	"slices"

	"github.com/tosagen/tosagen/internal/model/graph"
)

const (
	pageSize    = 4 << 10
	cachedPages = 2048
	offsetSize  = 4 // of an offset, and of a vector's length

	// Offsets may point to the same bytes any number of times, so a small file could stand for a vast model. Reading
	// stops when it has taken this many times the file's size, and a little more, or maxWork.
	workPerByte = 8
	spareWork   = 256 << 10
	maxWork     = 1 << 30
)

// A buffer reads a flatbuffer through a small cache, and checks every offset against the file's size.
type buffer struct {
	refusal
	hasUnknownField bool // a table has a field past those of the newest schema that the reader knows

	file  io.ReaderAt
	size  int64
	work  int64 // bytes that may still be read
	pages []page
}

type page struct {
	start int64
	bytes []byte
}

func newBuffer(file io.ReaderAt, size int64) *buffer {
	return &buffer{
		file:  file,
		size:  size,
		work:  min(workPerByte*size+spareWork, maxWork),
		pages: make([]page, min(size/pageSize+1, cachedPages)),
	}
}

// holds reports whether the file has these bytes, and refuses it if not.
func (b *buffer) holds(at, count int64) bool {
	if at < 0 || count < 0 || at > b.size || count > b.size-at {
		b.refuse(graph.Place{}, "the flatbuffer is cut short or corrupt: it points outside its %d bytes; "+
			"copy or write it again", b.size)
	}
	return b.err == nil
}

func (b *buffer) corrupt(what string, at int64) {
	b.refuse(graph.Place{}, "the flatbuffer is corrupt: %s at byte %d; copy or write it again", what, at)
}

// read returns bytes that are valid until the next call, or nil.
func (b *buffer) read(at, count int64) []byte {
	if !b.holds(at, count) {
		return nil
	}
	if b.work -= count; b.work < 0 {
		b.corrupt("it unfolds to far more than its size", at)
		return nil
	}
	start := at - at%pageSize
	if at+count > start+pageSize {
		return b.fill(make([]byte, count), at)
	}
	cached := &b.pages[at/pageSize%int64(len(b.pages))]
	if cached.bytes == nil || cached.start != start {
		if cached.bytes == nil {
			cached.bytes = make([]byte, min(pageSize, b.size))
		}
		cached.start = start
		if b.fill(cached.bytes[:min(pageSize, b.size-start)], start) == nil {
			return nil
		}
	}
	return cached.bytes[at-start:][:count]
}

func (b *buffer) fill(into []byte, at int64) []byte {
	if count, err := b.file.ReadAt(into, at); count < len(into) {
		b.err = err
		return nil
	}
	return into
}

// unsigned reads a little-endian number of up to eight bytes.
func (b *buffer) unsigned(at int64, width int) int64 {
	var number [8]byte
	copy(number[:], b.read(at, int64(width)))
	return int64(binary.LittleEndian.Uint64(number[:]))
}

// follow returns where the offset at a position points.
func (b *buffer) follow(at int64) int64 {
	offset := b.unsigned(at, offsetSize)
	if offset == 0 {
		b.corrupt("an offset is zero", at)
	}
	return at + offset
}

// vector returns the start and the length of the vector that the offset at a position points to.
func (b *buffer) vector(at, elementSize int64) (start, length int64) {
	head := b.follow(at)
	start, length = head+offsetSize, b.unsigned(head, offsetSize)
	if !b.holds(start, length*elementSize) {
		return 0, 0
	}
	return start, length
}

func (b *buffer) text(at int64) string {
	start, length := b.vector(at, 1)
	if length > maxText {
		b.refuse(graph.Place{}, "a name is longer than the limit of %d bytes", maxText)
	}
	text := b.read(start, length+1)
	if text == nil || text[length] != 0 {
		b.corrupt("a string has no end", start)
		return ""
	}
	return string(text[:length])
}

func (b *buffer) blob(start, size, keep int64) blob {
	if size > keep {
		return blob{size: size}
	}
	return blob{size: size, content: append([]byte(nil), b.read(start, size)...)}
}

// maxSlots is more than any table of the schema has.
const maxSlots = 16

// A flatTable is a table in a flatbuffer.
type flatTable struct {
	buffer  *buffer
	start   int64
	offsets [maxSlots]uint16 // from start, or 0 for a field that is absent
}

// tableAt reads the table that the offset at a position points to.
func (b *buffer) tableAt(at int64) *flatTable {
	const vtableHead = 4 // its own size and the table's
	t := &flatTable{buffer: b, start: b.follow(at)}
	vtable := t.start - int64(int32(b.unsigned(t.start, offsetSize)))
	size := b.unsigned(vtable, 2)
	if size < vtableHead || size%2 != 0 || t.start%offsetSize != 0 {
		b.corrupt("there is no table", t.start)
	}
	if b.holds(vtable, size) {
		slots := b.read(vtable+vtableHead, min(size-vtableHead, 2*maxSlots))
		for slot := range len(slots) / 2 {
			t.offsets[slot] = binary.LittleEndian.Uint16(slots[2*slot:])
		}
	}
	return t
}

func (t *flatTable) has(f field) bool   { return t.offsets[f.slot] != 0 }
func (t *flatTable) at(f field) int64   { return t.start + int64(t.offsets[f.slot]) }
func (t *flatTable) place() graph.Place { return graph.Place{} }

func (t *flatTable) only(keys []string) {
	if slices.ContainsFunc(t.offsets[len(keys):], func(offset uint16) bool { return offset != 0 }) {
		t.buffer.hasUnknownField = true
	}
}

func (t *flatTable) integer(f field, width int, absent int64) int64 {
	if !t.has(f) {
		return absent
	}
	return signExtend(uint64(t.buffer.unsigned(t.at(f), width)), int64(8*width))
}

func (t *flatTable) boolean(f field, absent bool) bool {
	if !t.has(f) {
		return absent
	}
	return t.buffer.unsigned(t.at(f), 1) != 0
}

func (t *flatTable) enum(f field, of *enum) string {
	if !t.has(f) {
		return ""
	}
	return t.buffer.enumName(t.place(), of, t.buffer.unsigned(t.at(f), of.width))
}

func (t *flatTable) text(f field) string {
	if !t.has(f) {
		return ""
	}
	return t.buffer.text(t.at(f))
}

func (t *flatTable) vector(f field, elementSize int64) (start, length int64) {
	if !t.has(f) {
		return 0, 0
	}
	return t.buffer.vector(t.at(f), elementSize)
}

func (t *flatTable) texts(f field) []string {
	start, length := t.vector(f, offsetSize)
	if length > graph.MaxValues {
		t.buffer.refuse(t.place(), "%s has more names than the limit of %d", f.name, graph.MaxValues)
	}
	texts := make([]string, 0, min(length, 8))
	for i := int64(0); i < length && t.buffer.err == nil; i++ {
		texts = append(texts, t.buffer.text(start+offsetSize*i))
	}
	return texts
}

func (t *flatTable) int32s(f field) []int64 {
	start, length := t.vector(f, 4)
	if length > graph.MaxRank {
		t.buffer.refuse(t.place(), "%s has more numbers than the limit of %d", f.name, graph.MaxRank)
	}
	data := t.buffer.read(start, 4*length)
	numbers := make([]int64, len(data)/4)
	for i := range numbers {
		numbers[i] = int64(int32(binary.LittleEndian.Uint32(data[4*i:])))
	}
	return numbers
}

func (t *flatTable) bytes(f field, keep int64) blob {
	if !t.has(f) {
		return blob{}
	}
	start, size := t.vector(f, 1)
	return t.buffer.blob(start, size, keep)
}

func (t *flatTable) outside(offset, size, keep int64) blob {
	if !t.buffer.holds(offset, size) {
		return blob{}
	}
	return t.buffer.blob(offset, size, keep)
}

func (t *flatTable) table(f field) table {
	if !t.has(f) {
		return nil
	}
	return t.buffer.tableAt(t.at(f))
}

func (t *flatTable) tables(f field) iter.Seq[table] {
	return func(yield func(table) bool) {
		start, length := t.vector(f, offsetSize)
		for i := int64(0); i < length && t.buffer.err == nil; i++ {
			if !yield(t.buffer.tableAt(start + offsetSize*i)) {
				return
			}
		}
	}
}
