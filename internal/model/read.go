// Package model reads a model in any of its formats, which it knows by content. The packages below it hold the
// readers, the graph that they give, the judge of that graph, and the reports.
package model

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/model/tosafile"
)

const (
	// headSize is how much of a file's start decides its format. It has room for a log above the model.
	headSize = 64 << 10
	// maxInMemory is the largest flatbuffer that is held in memory when it comes through a pipe.
	maxInMemory = 16 << 20
)

// jsonStart matches comments, a brace, and a key or the closing brace. MLIR's {-# does not match.
var jsonStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\s|//.*\n)*\{\s*(["\w}/]|$)`) })

// Read returns the models in a file or a pipe, of which there is at least one. An error about the content is a
// *graph.Error.
func Read(file *os.File) []graph.Part {
	in := bufio.NewReaderSize(file, headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return onePart(nil, err)
	}
	if tosafile.IsFlatbuffer(head) {
		return onePart(readFlatbuffer(file, in))
	}
	if err := refuseOtherFormat(head, file); err != nil {
		return onePart(nil, err)
	}
	return readText(in)
}

func onePart(m *graph.Model, err error) []graph.Part { return []graph.Part{{Model: m, Err: err}} }

func readText(raw io.Reader) []graph.Part {
	in := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), headSize)
	head, err := in.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return onePart(nil, err)
	}
	if err := refuseOtherText(head); err != nil {
		return onePart(nil, err)
	}
	if jsonStart().Match(head) {
		return onePart(tosafile.ReadJSON(in))
	}
	return mlirtext.Read(in)
}

// readFlatbuffer needs to jump about in the file. What comes through a pipe is first copied to where it can.
func readFlatbuffer(file *os.File, in io.Reader) (*graph.Model, error) {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return tosafile.Read(file, info.Size())
	}
	start, err := io.ReadAll(io.LimitReader(in, maxInMemory))
	if err != nil {
		return nil, err
	}
	if len(start) < maxInMemory {
		return tosafile.Read(bytes.NewReader(start), int64(len(start)))
	}
	spool, err := os.CreateTemp("", "tosagen-*.tosa")
	if err != nil {
		return nil, err
	}
	// An open file outlives its name, so an interrupt leaves nothing. Only Windows keeps the name until it is closed.
	isRemoved := os.Remove(spool.Name()) == nil
	defer func() {
		_ = spool.Close()
		if !isRemoved {
			_ = os.Remove(spool.Name())
		}
	}()
	size, err := io.Copy(spool, io.MultiReader(bytes.NewReader(start), in))
	if err != nil {
		return nil, err
	}
	return tosafile.Read(spool, size)
}
