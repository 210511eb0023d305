// Package tosafile reads .tosa flatbuffers and their JSON form. It never loads weights, and trusts no length.
package tosafile

import (
	"cmp"
	"io"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// IsFlatbuffer reports whether a file that starts with these bytes is a .tosa flatbuffer.
func IsFlatbuffer(head []byte) bool {
	return len(head) >= 8 && string(head[4:8]) == "TOSA" && head[0]%offsetSize == 0 && head[3] < ' '
}

// Read reads a flatbuffer of that size.
func Read(file io.ReaderAt, size int64) (*graph.Model, error) {
	b := newBuffer(file, size)
	model, err := decodeAndLink(&b.refusal, b.tableAt(0))
	if err == nil && b.hasUnknownField {
		model.NewerFormat = cmp.Or(model.NewerFormat, "a newer schema")
	}
	return model, err
}

// ReadJSON reads what flatc makes of a flatbuffer, with or without quotes around its keys.
func ReadJSON(r io.Reader) (*graph.Model, error) {
	p := newJSONParser(r)
	root := p.document()
	if p.err != nil {
		return nil, p.err
	}
	return decodeAndLink(&p.refusal, root)
}

func decodeAndLink(r *refusal, root table) (*graph.Model, error) {
	d := decoder{refusal: r}
	file := d.file(root)
	if r.err != nil {
		return nil, r.err
	}
	model := link(r, file)
	if r.err != nil {
		return nil, r.err
	}
	return model, nil
}
