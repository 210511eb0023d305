package model

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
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

func gzipped(t *testing.T, contents string) string {
	var packed strings.Builder
	packer := gzip.NewWriter(&packed)
	if _, err := io.WriteString(packer, contents); errors.Join(err, packer.Close()) != nil {
		t.Fatal("cannot compress")
	}
	return packed.String()
}

// An interrupt can come at any time, so the copy of a piped flatbuffer must have no name while it is being written.
func TestAPipedModelLeavesNoFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file keeps its name on Windows")
	}
	start, dir := example(t, "running-total.tosa"), t.TempDir()
	t.Setenv("TMPDIR", dir)
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	var reading sync.WaitGroup
	reading.Go(func() {
		if err := errors.Join(Read(out)[0].Err, out.Close()); err != nil {
			t.Error(err)
		}
	})
	// No pipe holds 4 MB, so once this write returns the reader is past what it keeps in memory.
	_, writeErr := io.WriteString(in, start+strings.Repeat("\x00", maxInMemory+4<<20))
	left, err := os.ReadDir(dir)
	if err = errors.Join(writeErr, err, in.Close()); err != nil || len(left) > 0 {
		t.Errorf("the temporary folder holds %v: %v", left, err)
	}
	reading.Wait()
}

func TestAnUnreadableFirstPartDoesNotStopTheRest(t *testing.T) {
	file := asFile(t, "not a model\n// -----\n"+example(t, "classifier.mlir"))
	parts := Read(file)
	if _ = file.Close(); len(parts) != 2 || parts[0].Err == nil || parts[1].Err != nil {
		t.Errorf("got %+v, want an error and a model", parts)
	}
}

func TestAPrivateFunctionIsNotTheMainGraph(t *testing.T) {
	const public = "func.func @forward() { return }"
	for text, want := range map[string]string{
		"func.func private @helper() { return }\n" + public: "forward",
		`"func.func"() <{function_type = () -> (), sym_name = "helper", sym_visibility = "private"}> ({
			"func.return"() : () -> () }) : () -> ()` + "\n" + public: "forward",
		"func.func private @helper() { return }":          "helper",
		public + "\nfunc.func private @main() { return }": "main",
	} {
		file := asFile(t, text)
		part := Read(file)[0]
		if _ = file.Close(); part.Err != nil || part.Model.Main().Name != want {
			t.Errorf("%s: got %+v, want the graph %s", text, part, want)
		}
	}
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
		"another binary format": {"\x1c\x00\x00\x00ET12", "neither text nor a flatbuffer"},
		"LiteRT":                {"\x1c\x00\x00\x00TFL3", "convert it to TOSA first"},
		"gzip":                  {gzipped(t, mlir), "compressed with gzip; unpack it: gzip -dc "},
		"bzip2 -1":              {"BZh11AY&SY\x00", "compressed with bzip2"},
		"a Git LFS pointer":     {"version https://git-lfs.github.com/spec/v1\nsize 9\n", "git lfs pull"},
		"MLIR after a log":      {"\n2026-01-02 10:11:12: I done\n" + mlir, "2:1: this looks like a log line"},
		"MLIR after a warning":  {"in.mlir:3:4: warning: odd\n  ^\nmodule {}", "which starts at line 3"},
		"MLIR after a long log": {strings.Repeat("[info] a step\n", 1000) + mlir, "1:1: this looks like a log line"},
		"JSON after a log":      {"WARNING: odd\n" + json, "1:1: this looks like a log line"},
	} {
		for _, open := range []func(*testing.T, string) *os.File{asFile, asPipe} {
			file := open(t, c[0])
			var got string
			if first := Read(file)[0]; first.Err != nil {
				got = first.Err.Error()
			} else {
				got = strings.Join(first.Model.Operators(), " ")
			}
			if _ = file.Close(); !strings.Contains(got, c[1]) {
				t.Errorf("%s in %s: got %q, want %q", name, file.Name(), got, c[1])
			}
		}
	}
}
