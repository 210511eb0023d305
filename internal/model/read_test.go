package model

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

func asFile(t *testing.T, contents string) *os.File {
	file, err := os.Open(testenv.WriteFile(t, filepath.Join(t.TempDir(), "model"), contents))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func asPipe(t *testing.T, contents string) *os.File {
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		_, _ = io.WriteString(in, contents)
		_ = in.Close()
	}()
	return out
}

func TestFormatsAreKnownByContent(t *testing.T) {
	mlir, json := example(t, "classifier.mlir"), example(t, "running-total.json")
	binary := example(t, "running-total.tosa")
	utf16 := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	const classifier, total = "CONST CONST_SHAPE CONV2D RESCALE CLAMP", "CONST_SHAPE CONST RESHAPE CLAMP COND_IF"
	for name, c := range map[string][2]string{
		"MLIR":                  {mlir, classifier},
		"MLIR with CRLF":        {"\uFEFF" + strings.ReplaceAll(mlir, "\n", "\r\n"), classifier},
		"MLIR in UTF-16":        {utf16(mlir), classifier},
		"MLIR that says TOSA":   {"//  TOSA\n" + mlir, classifier},
		"MLIR after resources":  {"{-# #-}\n" + mlir, classifier},
		"JSON":                  {json, total},
		"JSON after a comment":  {"\uFEFF// note\n" + json, total},
		"JSON in UTF-16":        {utf16(json), total},
		"a flatbuffer":          {binary, total},
		"a long flatbuffer":     {binary + strings.Repeat("\x00", maxInMemory), total},
		"a cut flatbuffer":      {binary[:len(binary)/2], "cut short"},
		"nothing":               {"", "the file is empty"},
		"bytecode":              {"ML\xefR\x0d\x00", "| tosagen validate -"},
		"another binary format": {"\x1c\x00\x00\x00TFL3", "neither text nor a flatbuffer"},
	} {
		for _, open := range []func(*testing.T, string) *os.File{asFile, asPipe} {
			file := open(t, c[0])
			var got string
			if m, err := Read(file); err != nil {
				got = err.Error()
			} else {
				got = strings.Join(m.Operators(), " ")
			}
			if _ = file.Close(); !strings.Contains(got, c[1]) {
				t.Errorf("%s in %s: got %q, want %q", name, file.Name(), got, c[1])
			}
		}
	}
}
