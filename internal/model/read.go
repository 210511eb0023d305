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
	headSize = 4096
	// maxInMemory is the largest flatbuffer that is held in memory when it comes through a pipe.
	maxInMemory = 16 << 20
)

// jsonStart matches comments, a brace, and a key or the closing brace. MLIR's {-# does not match.
var jsonStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\s|//.*\n)*\{\s*(["\w}/]|$)`) })

// Read reads a file or a pipe. An error about its content is a *graph.Error.
func Read(file *os.File) (*graph.Model, error) {
	in := bufio.NewReaderSize(file, headSize)
	head, err := in.Peek(headSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(head) == 0:
		return nil, &graph.Error{Message: "the file is empty; if a command wrote it, see whether that failed"}
	case tosafile.IsFlatbuffer(head):
		return readFlatbuffer(file, in)
	case bytes.HasPrefix(head, []byte("ML\xefR")):
		return nil, refuseBytecode(file)
	}
	return readText(in)
}

func refuseBytecode(file *os.File) error {
	name := file.Name()
	if file == os.Stdin {
		name = "model.mlirbc"
	}
	command := "mlir-opt " + name + " | tosagen validate -"
	return &graph.Error{Message: "the file is MLIR bytecode; print it as text: " + command}
}

func readText(raw io.Reader) (*graph.Model, error) {
	in := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), headSize)
	head, err := in.Peek(headSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.IndexByte(head, 0) >= 0:
		return nil, &graph.Error{Message: `the file is neither text nor a flatbuffer with "TOSA" in bytes 4 to 7; ` +
			"convert the model to a .tosa file or to MLIR text"}
	case jsonStart().Match(head):
		return tosafile.ReadJSON(in)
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
	defer func() {
		_ = spool.Close()
		_ = os.Remove(spool.Name())
	}()
	size, err := io.Copy(spool, io.MultiReader(bytes.NewReader(start), in))
	if err != nil {
		return nil, err
	}
	return tosafile.Read(spool, size)
}
