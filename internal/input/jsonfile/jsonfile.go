// Package jsonfile reads the JSON files that users keep, and writes JSON for them to read.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// Decode reads a file whose "format" key must have the given value. Its error is of type spec.Diagnostics.
func Decode[T any](source spec.Source, format int, into *T) error {
	text, err := textfile.Decode(source.Data)
	// The format comes first, since a newer one may have keys that are unknown here.
	var head struct{ Format int }
	if err == nil {
		err = json.Unmarshal(text, &head)
	}
	if err == nil && head.Format != format {
		err = fmt.Errorf("format is %d, and this tosagen reads format %d", head.Format, format)
	}
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(into)
	}
	if err == nil {
		return nil
	}
	return locate(source.Name, text, err)
}

// locate gives one of encoding/json's errors its place.
func locate(name string, text []byte, err error) spec.Diagnostics {
	offset, message := 0, strings.TrimPrefix(err.Error(), "json: ")
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, message = int(mismatch.Offset), strings.TrimSpace(mismatch.Field+" cannot be a JSON "+mismatch.Value)
	} else if key, ok := strings.CutPrefix(message, "unknown field "); ok {
		offset = bytes.Index(text, []byte(key)) + 1
	}
	before := text[:min(max(offset-1, 0), len(text))]
	pos := spec.Pos{
		File: name, Line: bytes.Count(before, []byte("\n")) + 1,
		Column: len(before) - bytes.LastIndexByte(before, '\n'),
	}
	return spec.Diagnostics{{Pos: pos, Message: message}}
}

// Encode writes indented JSON, in which "<" and "&" stay as they are.
func Encode[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
