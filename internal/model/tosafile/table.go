package tosafile

import (
	"fmt"
	"iter"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// A table is a record of the schema, in a flatbuffer or in JSON. An absent field gives its default. A faulty one does
// too, after it has told the file's refusal, so that a caller need not check each step.
type table interface {
	has(f field) bool
	// integer reads a signed number of that many bytes.
	integer(f field, width int, absent int64) int64
	boolean(f field, absent bool) bool
	// enum returns the name of a value, or "" for the value zero.
	enum(f field, of *enum) string
	text(f field) string
	texts(f field) []string
	int32s(f field) []int64
	// bytes returns the size of a field and, if that is at most keep, its content.
	bytes(f field, keep int64) blob
	// outside is bytes for data that lies after the flatbuffer.
	outside(offset, size, keep int64) blob
	// table returns nil if the field is absent.
	table(f field) table
	tables(f field) iter.Seq[table]
	// place returns a line and a column, if the file has lines.
	place() graph.Place
	// only names all of the table's fields. JSON with another is refused, and a flatbuffer with another is noted.
	only(keys []string)
}

// A blob is a run of bytes, of which only a short one is ever read.
type blob struct {
	size    int64
	content []byte // nil if it is not kept
	elided  bool   // the bytes are in no file that we have
}

// Limits on what is kept in memory.
const (
	smallBlob = graph.MaxContents * 8
	largeBlob = graph.MaxVector * 8
	maxText   = 1 << 20
)

// A refusal keeps the first reason why a file cannot be read.
type refusal struct{ err error }

func (r *refusal) refuse(at graph.Place, format string, args ...any) {
	if r.err == nil {
		r.err = &graph.Error{Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
	}
}

// enumName returns the name of a number, or "" for zero.
func (r *refusal) enumName(at graph.Place, of *enum, number int64) string {
	switch {
	case number == 0:
		return ""
	case number < 0 || number >= int64(len(of.names)) || of.names[number] == "":
		r.refuse(at, "%s number %d is not known: the file is corrupt, or needs a newer tosagen", of.what, number)
		return ""
	}
	return of.names[number]
}
