package gen

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// region is the lines between two markers.
type region struct {
	start, end int // offsets in the file
	pos        spec.Pos
	crlf       bool
}

// ReplaceRegion returns a hand-written file with new content between the line that holds "tosagen:begin NAME" and
// the one that holds "tosagen:end NAME". Every other byte stays. The content gets the line ends of the first marker.
// In a file whose name ends in ".go", it is formatted, and it is an error if the result is not Go.
//
// Markers that are missing, repeated, nested or crossed are an error of type spec.Diagnostics.
func ReplaceRegion(file spec.Source, name string, content []byte) ([]byte, error) {
	at, err := findRegion(file, name)
	if err != nil {
		return nil, err
	}
	if marker := markerPattern().Find(content); marker != nil {
		return nil, spec.Diagnostics{{Pos: at.pos, Message: fmt.Sprintf("the new content holds the marker %q; leave the markers out of the template", marker)}}
	}
	if slices.Contains(content, 0) {
		return nil, spec.Diagnostics{{Pos: at.pos, Message: "the new content holds a zero byte, which no text file has"}}
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		content = append(content, '\n')
	}
	if filepath.Ext(file.Name) == ".go" {
		if content, err = formatGoRegion(file, name, at, content); err != nil {
			return nil, err
		}
	}
	if at.crlf {
		content = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
	}
	return at.replace(file.Data, content), nil
}

func (r region) replace(data, content []byte) []byte {
	return slices.Concat(data[:r.start], content, data[r.end:])
}

// formatGoRegion formats the whole file, since indentation depends on it, and returns just the region.
func formatGoRegion(file spec.Source, name string, at region, content []byte) ([]byte, error) {
	formatted, err := formatGo(file.Name, at.replace(file.Data, content))
	if err != nil {
		return nil, err
	}
	at, err = findRegion(spec.Source{Name: file.Name, Data: formatted}, name)
	return formatted[at.start:at.end], err
}

func markerPattern() *regexp.Regexp {
	return regexp.MustCompile(`\btosagen: ?(begin|end)\b[ \t]*(\w+(?:[-.]\w+)*)?`)
}

func findRegion(file spec.Source, name string) (region, error) {
	start := spec.Pos{File: file.Name, Line: 1, Column: 1}
	switch {
	case len(file.Data) > textfile.MaxSize:
		return region{}, spec.Diagnostics{{Pos: start, Message: textfile.ErrTooLarge.Error()}}
	case slices.Contains(file.Data, 0):
		return region{}, spec.Diagnostics{{Pos: start, Message: "the file is binary or UTF-16; save it as UTF-8"}}
	}
	regions, err := findRegions(file)
	if found, ok := regions[name]; ok || err != nil {
		return found, err
	}
	return region{}, spec.Diagnostics{{Pos: start, Message: fmt.Sprintf(`no lines hold "tosagen:begin %s" and "tosagen:end %[1]s"%s`,
		name, phrase.Hint(name, slices.Sorted(maps.Keys(regions))))}}
}

// findRegions checks the markers of every region, since a fault in any of them leaves it unclear what is hand-written.
func findRegions(file spec.Source) (map[string]region, error) {
	regions, pattern := map[string]region{}, markerPattern()
	pos, offset, open := spec.Pos{File: file.Name}, 0, ""
	fault := func(format string, args ...any) error {
		return spec.Diagnostics{{Pos: pos, Message: fmt.Sprintf(format, args...)}}
	}
	for line := range bytes.Lines(file.Data) {
		pos.Line++
		offset += len(line)
		if !bytes.Contains(line, []byte("tosagen:")) {
			continue
		}
		markers := pattern.FindAllSubmatch(line, 2)
		if markers == nil {
			continue
		}
		pos.Column = bytes.Index(line, markers[0][0]) + 1
		begins, name := string(markers[0][1]) == "begin", string(markers[0][2])
		earlier, seen := regions[name]
		switch {
		case len(markers) > 1:
			return nil, fault("the line holds two markers; give each a line of its own")
		case name == "":
			return nil, fault(`the marker has no name, as "tosagen:%s operators" has`, markers[0][1])
		case begins && seen:
			return nil, fault("region %q already begins on line %d", name, earlier.pos.Line)
		case open != "" && (begins || name != open):
			return nil, fault("this marker of region %q stands inside region %q, which begins on line %d", name, open, regions[open].pos.Line)
		case begins:
			regions[name] = region{start: offset, pos: pos, crlf: bytes.HasSuffix(line, []byte("\r\n"))}
			open = name
		case open == "":
			return nil, fault("region %q ends here, but is not open", name)
		default:
			earlier.end = offset - len(line)
			regions[name] = earlier
			open = ""
		}
	}
	if open != "" {
		pos = regions[open].pos
		return nil, fault(`no line after this one holds "tosagen:end %s"`, open)
	}
	return regions, nil
}
