package mlirtable

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// File is a table as it is stored, of which some keys can be rewritten.
type File struct {
	*Table
	name                 string
	text                 []byte
	profiles, extensions mapPlaces
}

// mapPlaces says where a map's parts stand, by their offsets in the file.
type mapPlaces struct {
	open int // just after the map's brace
	keys []keyPlace
}

type keyPlace struct {
	name       string
	start, end int      // around its braces
	afterComma int      // 0 if no comma follows
	tokens     []byte   // all but the closing brace, with nothing between them
	comments   []string // those between its braces
}

// Open is [Parse] for a table that is to be rewritten.
func Open(source spec.Source) (*File, error) {
	start := spec.Pos{File: source.Name, Line: 1, Column: 1}
	switch {
	case len(source.Data) > textfile.MaxSize:
		return nil, spec.Diagnostics{{Pos: start, Message: textfile.ErrTooLarge.Error()}}
	case slices.Contains(source.Data, 0):
		return nil, spec.Diagnostics{{Pos: start, Message: "the file is binary or UTF-16; save it as UTF-8"}}
	}
	return parse(source.Name, source.Data)
}

// Layout returns a key as C++. The key starts at a column, counted from 0, and so many characters must follow it on its
// last line.
type Layout func(column, trailing int) string

// Change is what one operator is to have in each map. A nil Layout means no key.
type Change struct {
	Operator             string
	Profiles, Extensions Layout
}

// Rewrite returns the file with the changes made, and every other byte as it was. A new key follows the nearest that
// comes before it in order, which lists operators by MLIR's names.
func (f *File) Rewrite(changes []Change, order []string) ([]byte, error) {
	profiles, extensions := map[string]Layout{}, map[string]Layout{}
	for _, change := range changes {
		profiles[change.Operator], extensions[change.Operator] = change.Profiles, change.Extensions
	}
	splices := slices.Concat(f.splices(f.profiles, profiles, order), f.splices(f.extensions, extensions, order))
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var text []byte
	copied := 0
	for _, s := range splices {
		text = append(text, f.text[copied:s.start]...)
		text = append(text, strings.ReplaceAll(s.text, "\n", f.lineEnd(s.start))...)
		copied = s.end
	}
	text = append(text, f.text[copied:]...)
	_, err := parse(f.name, text)
	return text, err
}

// splice is new text for some bytes of the file.
type splice struct {
	start, end int
	text       string
}

const keyIndent = 4

func (f *File) splices(places mapPlaces, layouts map[string]Layout, order []string) []splice {
	var splices []splice
	present := map[string]bool{}
	// A last key with no comma is no anchor, since it would have to get one.
	anchors := map[string]int{}
	for _, key := range places.keys {
		present[key.name] = true
		layout, changes := layouts[key.name]
		if changes && layout == nil {
			splices = append(splices, f.removal(key))
			continue
		}
		if changes {
			splices = append(splices, f.replacement(key, layout))
		}
		if key.afterComma > 0 {
			anchors[key.name] = key.afterComma
		}
	}
	anchor, isEmpty := places.open, len(places.keys) == 0
	for _, name := range order {
		anchor = cmp.Or(anchors[name], anchor)
		if layout := layouts[name]; layout != nil && !present[name] {
			at := f.pastComment(anchor)
			splices = append(splices, splice{at, at, newLine(keyIndent) + layout(keyIndent, len(",")) + ","})
			present[name] = true
		}
	}
	if isEmpty && splices != nil && f.text[places.open] == '}' {
		splices = append(splices, splice{places.open, places.open, "\n"})
	}
	return splices
}

func newLine(indent int) string { return "\n" + strings.Repeat(" ", indent) }

// replacement leaves a key that already says the same, however it is laid out.
func (f *File) replacement(key keyPlace, layout Layout) splice {
	column, trailing := key.start-f.lineStart(key.start), len(",")
	if bytes.HasPrefix(f.text[key.end:], []byte("};")) {
		trailing = len("};")
	}
	text := layout(column, trailing)
	if strings.Join(strings.Fields(text), "") == string(key.tokens)+"}" {
		return splice{start: key.start, end: key.start}
	}
	return splice{key.start, key.end, key.keptComments(column) + text}
}

// keptComments returns the comments from inside a key, each on a line of its own, to stand where the key began.
func (key keyPlace) keptComments(column int) string {
	var text strings.Builder
	for _, comment := range key.comments {
		text.WriteString(strings.ReplaceAll(comment, "\r\n", "\n") + newLine(column))
	}
	return text.String()
}

// removal takes a key's lines too, if nothing else stands on them.
func (f *File) removal(key keyPlace) splice {
	start, end := key.start, key.end
	kept := key.keptComments(key.start - f.lineStart(key.start))
	if key.afterComma > 0 {
		kept += strings.TrimLeft(string(f.text[key.end:key.afterComma-len(",")]), " \t\r\n")
		end = key.afterComma
	}
	kept = strings.ReplaceAll(kept, "\r\n", "\n")
	isFirstOnLine := len(bytes.TrimSpace(f.text[f.lineStart(start):start])) == 0
	rest, _, _ := bytes.Cut(f.text[end:], []byte("\n"))
	switch {
	case !isFirstOnLine:
	case len(bytes.TrimSpace(rest)) == 0:
		if kept != "" {
			return splice{start, end, strings.TrimRight(kept, " \n")}
		}
		start, end = f.lineStart(start), end+len(rest)+len("\n")
	case kept == "" && bytes.HasPrefix(rest, []byte("}")):
		start = f.lineStart(start)
	}
	return splice{start, end, kept}
}

var lineComment = regexp.MustCompile(`^([ \t]*/\*([^*\n]|\*[^/\n])*\*+/)*[ \t]*(//[^\r\n]*)?`)

// pastComment returns the end of the line if only comments follow a place, so that they stay beside their key.
func (f *File) pastComment(at int) int {
	end := at + len(lineComment.Find(f.text[at:]))
	if f.text[end] == '\r' || f.text[end] == '\n' {
		return end
	}
	return at
}

func (f *File) lineStart(at int) int { return bytes.LastIndexByte(f.text[:at], '\n') + 1 }

// lineEnd returns the end of the line that holds a place, or of the one before if that is the last.
func (f *File) lineEnd(at int) string {
	end := f.lineStart(at) - 1
	if next := bytes.IndexByte(f.text[at:], '\n'); next >= 0 {
		end = at + next
	}
	if end > 0 && f.text[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}
