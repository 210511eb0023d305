package xmltree

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/tosagen/tosagen/internal/input/textfile"
)

// Text returns a file as the UTF-8, with "\n" line ends, in which places are counted.
func Text(data []byte) ([]byte, *Problem) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, &Problem{Pos{1, 1}, err.Error()}
	}
	label := declaredEncoding(text)
	hasByteOrderMark := len(data) > 0 && data[0] >= utf8.RuneSelf
	// A declaration that we could read is not in UTF-16 any more, whatever it says.
	if label == "" || label == "utf-8" || hasByteOrderMark || strings.HasPrefix(label, "utf-16") {
		return text, nil
	}
	charset, err := htmlindex.Get(label)
	if err == nil {
		text, err = charset.NewDecoder().Bytes(text)
	}
	if err != nil {
		return nil, &Problem{Pos{1, 1}, fmt.Sprintf("the encoding %q cannot be read; save the file as UTF-8", label)}
	}
	// The library reads ASCII as Windows-1252, and puts U+FFFD for what an encoding lacks.
	isASCII := slices.Contains([]string{"us-ascii", "ascii", "ansi_x3.4-1968"}, label)
	bad := bytes.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || (isASCII && r >= utf8.RuneSelf) })
	if bad >= 0 {
		pos := Pos{1 + bytes.Count(text[:bad], []byte("\n")), bad - bytes.LastIndexByte(text[:bad], '\n')}
		return nil, &Problem{pos, fmt.Sprintf("this character is not in %s, which the XML declaration names; "+
			"name the encoding that the file is saved in", strings.ToUpper(label))}
	}
	return text, nil
}

// The decoder looks for the encoding too, but misses one that has space around its "=".
var encodingPattern = regexp.MustCompile(`encoding\s*=\s*["']([^"']*)`)

// declaredEncoding returns the encoding that the XML declaration names, in small letters, or "".
func declaredEncoding(text []byte) string {
	decoder := newDecoder(text)
	for {
		token, err := decoder.RawToken()
		if _, isElement := token.(xml.StartElement); isElement || err != nil {
			return ""
		}
		if declaration, ok := token.(xml.ProcInst); ok && declaration.Target == "xml" {
			if match := encodingPattern.FindSubmatch(declaration.Inst); match != nil {
				return strings.ToLower(string(match[1]))
			}
		}
	}
}

// newDecoder reads text as it is, whatever encoding it declares.
func newDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, rest io.Reader) (io.Reader, error) { return rest, nil }
	return decoder
}
