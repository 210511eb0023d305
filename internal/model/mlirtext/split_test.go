package mlirtext

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// outlineParts gives each part's first line, and its operations with their lines or its error.
func outlineParts(source io.Reader) string {
	var outlines []string
	for _, part := range Read(source) {
		outline := fmt.Sprint(part.Line, ":")
		if part.Err != nil {
			outline += fmt.Sprintf(" %.28s", part.Err)
		} else {
			for _, op := range part.Model.Globals {
				outline += fmt.Sprint(" ", op.Operator, op.Place.Line)
			}
		}
		outlines = append(outlines, outline)
	}
	return strings.Join(outlines, " | ")
}

func TestParts(t *testing.T) {
	const a, b, cut = "tosa.a : () -> ()\n", "tosa.b : () -> ()\n", "// -----\n"
	long := strings.Repeat("// filler\n", bufferSize/5)
	for _, c := range [][2]string{
		{a + b, "0: A1 B2"},
		{a + cut + b, "1: A1 | 2: B3"},
		{a + " \t" + cut + b, "1: A1 | 2: B3"},
		{a + "// -----// IR Dump //----- //\n" + b, "1: A1 | 2: B3"},
		{"// RUN: x\n" + cut + a + cut + cut + "// -----", "0: A3"},
		{cut + cut, "0:"},
		{a + "// ----------\n// ----\n// see " + cut + b, "0: A1 B5"},
		{"tosa.a : () -> () " + cut + b, "0: A1 B2"},
		{"module {\n" + cut + b, `1: 2:1: this line of "// -----" | 2: B3`},
		{"tosa.a ] x\n" + long + cut + b, fmt.Sprintf(`1: 1:8: MLIR text needs ":" her | %d: B%d`,
			bufferSize/5+2, bufferSize/5+3)},
		{"!T = i8\n" + a + cut + "tosa.b : () -> !T\n" + cut + a, "1: A2 | 3: 4:16: the alias !T is used b | 5: A6"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll(c[0], "\n", lineEnd)
			for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got := outlineParts(source); got != c[1] {
					t.Errorf("%.80q has the parts %s; want %s", text, got, c[1])
				}
			}
		}
	}
}

func TestASeparatorAtTheEdgeOfTheBuffer(t *testing.T) {
	for blanks := bufferSize - 40; blanks < bufferSize; blanks++ {
		text := "tosa.a : () -> ()" + strings.Repeat(" ", blanks) + "\n// -----\ntosa.b : () -> ()"
		if got := outlineParts(strings.NewReader(text)); got != "1: A1 | 2: B3" {
			t.Errorf("after %d blanks the parts are %s", blanks, got)
		}
	}
}

func TestTooManyParts(t *testing.T) {
	got := outlineParts(strings.NewReader("tosa.a : () -> ()\n" + strings.Repeat("// -----\n", maxParts)))
	if want := "1: A1 | 100001: 100001:1: the file has more "; got != want {
		t.Errorf("the parts are %s; want %s", got, want)
	}
}
