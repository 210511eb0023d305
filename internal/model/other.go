package model

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"sync"

	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
)

// This file names what people give in place of a model, and says how to get the model.

// otherFormats are known by the bytes at an offset. A command, if there is one, prints the model in such a file.
var otherFormats = []struct {
	offset         int
	magic          string
	cause, command string
}{
	{0, "ML\xefR", "MLIR bytecode; print it as text", "mlir-opt"},
	{0, "\x1f\x8b", "compressed with gzip; unpack it", "gzip -dc"},
	{0, "\x28\xb5\x2f\xfd", "compressed with zstd; unpack it", "zstd -dc"},
	{0, "\xfd7zXZ\x00", "compressed with xz; unpack it", "xz -dc"},
	{0, "BZh", "compressed with bzip2; unpack it", "bzip2 -dc"},
	{0, "PK\x03\x04", "a zip archive; unpack it, and give the .tosa file or MLIR text in it", ""},
	{4, "TFL3", "a LiteRT (TensorFlow Lite) model; convert it to TOSA first", ""},
	{0, "version https://git-lfs.", "a Git LFS pointer, not the model itself; fetch that with: git lfs pull", ""},
}

// refuseOtherFormat returns an error if a file's first bytes show that it is no model.
func refuseOtherFormat(head []byte, file *os.File) error {
	if len(head) == 0 {
		return &graph.Error{Message: "the file is empty; if a command wrote it, see whether that failed"}
	}
	for _, format := range otherFormats {
		if !bytes.HasPrefix(head[min(format.offset, len(head)):], []byte(format.magic)) {
			continue
		}
		message := "the file is " + format.cause
		if format.command != "" {
			name := file.Name()
			if file == os.Stdin {
				name = "FILE"
			}
			message += fmt.Sprintf(": %s %s | tosagen validate -", format.command, name)
		}
		return &graph.Error{Message: message}
	}
	return nil
}

var (
	// modelLine matches a line that MLIR text or JSON can start with.
	modelLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([#!%"{]|(module|func)\b|[a-z_]\w*(\.\w+)+([\s(<{%@]|$))`)
	})
	// printedStart matches the first line of a model as programs print it.
	printedStart = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((builtin\.)?module [@a{]|"builtin\.module"|func\.func |[#!]\w+ = |\{$)`)
	})
)

// refuseOtherText returns an error if the start of a text shows that it is no text at all, or begins with a log.
func refuseOtherText(head []byte) error {
	const mostSearched = 4096 // a NUL further in is a corrupt model, whose reader gives the place
	if bytes.IndexByte(head[:min(len(head), mostSearched)], 0) >= 0 {
		return &graph.Error{Message: `the file is neither text nor a flatbuffer with "TOSA" in bytes 4 to 7; ` +
			"convert the model to a .tosa file or to MLIR text"}
	}
	number, logLine := 0, 0
	for line := range bytes.Lines(head) {
		number++
		line = bytes.TrimSpace(line)
		switch {
		case logLine > 0 && mlirtext.IsSeparator(line):
			return nil // the first part is unreadable, but the others have their verdicts
		case len(line) == 0 || bytes.HasPrefix(line, []byte("//")):
		case logLine == 0 && modelLine().Match(line):
			return nil
		case logLine == 0:
			logLine = number
		case printedStart().Match(line):
			return &graph.Error{Line: logLine, Column: 1, Message: fmt.Sprintf(
				"this looks like a log line above the model, which starts at line %d; remove the lines before that, "+
					"or keep the program's standard error out of the file", number)}
		}
	}
	return nil
}
