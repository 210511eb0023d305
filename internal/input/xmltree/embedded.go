package xmltree

import (
	"html"
	"strings"

	"github.com/beevik/etree"
)

// ParseEmbedded is [Parse], several times as fast, for the files in this program, which most runs start by reading.
// It checks nothing and knows only plain XML: a test sees that it gives the same document for each of them.
func ParseEmbedded(data []byte) *Document {
	text := string(data)
	count := strings.Count(text, "<") - strings.Count(text, "</")
	doc := &Document{source: data, starts: make(map[*etree.Element]start, count)}
	elements := make([]etree.Element, count)
	attributes := make([]etree.Attr, 0, strings.Count(text, `="`))
	var open *etree.Element
	line, counted := 1, 0
	for end := 0; doc.Root == nil || open != nil; {
		at := end + strings.IndexByte(text[end:], '<')
		before, rest := text[end:at], text[at+1:]
		if strings.HasPrefix(rest, "!--") {
			end = at + strings.Index(text[at:], "-->") + len("-->")
			continue
		}
		tag := rest[:strings.IndexByte(rest, '>')]
		end = at + len(tag) + len("<>")
		switch tag[0] {
		case '?':
		case '/':
			if len(open.Child) == 0 && before != "" {
				open.SetText(html.UnescapeString(before))
			}
			open = open.Parent()
		default:
			el := &elements[len(doc.starts)]
			attributes = readTag(el, tag, attributes)
			line, counted = line+strings.Count(text[counted:at], "\n"), at
			doc.starts[el] = start{int32(at), int32(line), int32(at - strings.LastIndexByte(text[:at], '\n'))}
			if open == nil {
				doc.Root = el
			} else {
				open.AddChild(el)
			}
			if !strings.HasSuffix(tag, "/") {
				open = el
			}
		}
	}
	return doc
}

// readTag gives an element its name, and its attributes in the free part of room, whose rest it returns.
func readTag(el *etree.Element, tag string, room []etree.Attr) []etree.Attr {
	nameEnd := strings.IndexAny(tag, " \n/")
	if nameEnd < 0 {
		nameEnd = len(tag)
	}
	el.Space, el.Tag = splitName(tag[:nameEnd])
	for rest := tag[nameEnd:]; strings.IndexByte(rest, '"') >= 0; {
		var name, value string
		name, rest, _ = strings.Cut(rest, `="`)
		value, rest, _ = strings.Cut(rest, `"`)
		space, key := splitName(strings.TrimSpace(name))
		room = append(room, etree.Attr{Space: space, Key: key, Value: html.UnescapeString(value)})
	}
	el.Attr = room[:len(room):len(room)]
	return room[len(room):]
}

func splitName(name string) (space, local string) {
	if space, local, found := strings.Cut(name, ":"); found {
		return space, local
	}
	return "", name
}
