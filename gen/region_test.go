package gen_test

import (
	"bytes"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/spec"
)

func TestReplaceRegionKeepsEveryOtherByte(t *testing.T) {
	for _, c := range []struct{ file, before, old, after, content, want string }{
		{"a.h", "x \t\n// tosagen:begin ops\n", "old\n", "// tosagen:end ops", "new", "new\n"},
		{"a.py", "\xef\xbb\xbf# caf\xe9\n# tosagen:begin ops\r\n", "", "# tosagen:end ops\r\nlast\n", "a\nb\r\n", "a\r\nb\r\n"},
		{"a.md", "<!--tosagen:begin ops2-->\n<!--tosagen:end ops2-->\n<!--tosagen:begin ops-->\n", "old\n", "<!--tosagen:end ops-->\n", "", ""},
		{"a.go", "package  p\nconst (\n\t// tosagen:begin ops\n", "", "\t// tosagen:end ops\n)\n", "A=1\nLong=2", "\tA    = 1\n\tLong = 2\n"},
	} {
		got := must(t)(gen.ReplaceRegion(spec.Source{Name: c.file, Data: []byte(c.before + c.old + c.after)}, "ops", []byte(c.content)))
		if want := c.before + c.want + c.after; got != want {
			t.Errorf("%s: got %q, want %q", c.file, got, want)
		}
	}
}

func TestFaultyMarkers(t *testing.T) {
	const begin, end = "// tosagen:begin ops\n", "// tosagen:end ops\n"
	for text, want := range map[string]string{
		"// tosagen:begin opz\n// tosagen:end opz\n": `a.go:1:1: no lines hold "tosagen:begin ops" and "tosagen:end ops"; did you mean "opz"?`,
		begin:                     `a.go:1:4: no line after this one holds "tosagen:end ops"`,
		end + begin:               `a.go:1:4: region "ops" ends here, but is not open`,
		begin + end + end:         `a.go:3:4: region "ops" ends here, but is not open`,
		begin + end + begin + end: `a.go:3:4: region "ops" already begins on line 1`,
		begin + "// tosagen:begin b\n" + end + "// tosagen:end b\n": `a.go:2:4: this marker of region "b" stands inside region "ops"`,
		"tosagen:begin ops tosagen:end ops":                         "a.go:1:1: the line holds two markers",
		"// tosagen:begin\n":                                        "a.go:1:4: the marker has no name",
		"\xff\xfe/\x00/\x00":                                        "UTF-16",
		begin + end:                                                 "not valid Go",
	} {
		_, err := gen.ReplaceRegion(spec.Source{Name: "a.go", Data: []byte(text)}, "ops", []byte("func ("))
		wantError(t, err, want)
	}
	_, err := gen.ReplaceRegion(spec.Source{Name: "a.h", Data: []byte(begin + end)}, "ops", []byte(end))
	wantError(t, err, "the new content holds the marker")
}

// Whatever a file holds, replacing a region twice gives what replacing it once does.
func FuzzReplaceRegion(f *testing.F) {
	f.Add([]byte("a\n# tosagen:begin ops\r\nold\n# tosagen:end ops\n# tosagen:begin b\n# tosagen:end b"), []byte("new\r"), false)
	f.Add([]byte("package p\n// tosagen:begin ops\n// tosagen:end ops\n"), []byte("var  a int"), true)
	f.Add([]byte("tosagen:begin ops\ntosagen:end ops"), []byte("\x00"), false)
	f.Fuzz(func(t *testing.T, file, content []byte, isGo bool) {
		name := map[bool]string{true: "a.go", false: "a.h"}[isGo]
		once, err := gen.ReplaceRegion(spec.Source{Name: name, Data: file}, "ops", content)
		if err != nil {
			return
		}
		if twice, err := gen.ReplaceRegion(spec.Source{Name: name, Data: once}, "ops", content); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("once %q, twice %q, %v", once, twice, err)
		}
	})
}
