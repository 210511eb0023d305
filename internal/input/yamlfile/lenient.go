package yamlfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"
)

// Files of format 1 may hold a few forms that the library refuses or reads otherwise, although their meaning is plain.

// maxMends bounds how often a file is parsed again.
const maxMends = 32

// loadLeniently also takes the directive of YAML 1.2, control characters, "{key:value}", and the forms that mend
// knows.
func loadLeniently(text string, options ...yaml.Option) ([]yaml.Node, error) {
	text = strings.Replace("\n"+text, "\n%YAML 1.2", "\n%YAML 1.1", 1)[1:]
	text = strings.Map(hideControl, text)
	for mends := 0; ; mends++ {
		var documents []yaml.Node
		err := yaml.Load([]byte(text), &documents, append(options, yaml.WithAllDocuments())...)
		if syntax, ok := errors.AsType[*yaml.LoadError](err); ok && mends < maxMends {
			if mended := mend(text, syntax); mended != text {
				text = mended
				continue
			}
		}
		for i := range documents {
			restore(&documents[i])
		}
		return documents, err
	}
}

// mend rewrites the form that the library has refused, or returns the text as it is. It knows a comment with no space
// before it, a value that starts with "%" or is a lone "-" in brackets, and JSON's pairs of UTF-16 escapes.
func mend(text string, syntax *yaml.LoadError) string {
	switch {
	case strings.Contains(syntax.Message, "comment without preceding whitespace"):
		lines := strings.Split(text, "\n")
		line := &lines[syntax.Mark.Line-1]
		*line = string(slices.Insert([]rune(*line), syntax.Mark.Column-1, ' '))
		return strings.Join(lines, "\n")
	case strings.Contains(syntax.Message, "cannot start any token"):
		text = regexp.MustCompile(`([ \[,])%`).ReplaceAllString(text, "${1}"+string(rune(hidden+'%')))
		return regexp.MustCompile(`([\s\[,])-([,\]}])`).ReplaceAllString(text, "${1}"+string(rune(hidden+'-'))+"$2")
	case strings.Contains(syntax.Message, "invalid Unicode character escape"):
		pair := regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
		return pair.ReplaceAllStringFunc(text, joinSurrogates)
	}
	return text
}

// joinSurrogates turns \ud83d\ude00 into \U0001f600.
func joinSurrogates(escapes string) string {
	high, _ := strconv.ParseUint(escapes[2:6], 16, 16)
	low, _ := strconv.ParseUint(escapes[8:], 16, 16)
	return fmt.Sprintf(`\U%08x`, utf16.DecodeRune(rune(high), rune(low)))
}

// hidden is the start of a plane for private use. While the library reads, it holds the characters that the library
// would refuse, or take for the end of a line.
const hidden = 0x100000

func isControl(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
}

func hideControl(r rune) rune {
	if isControl(r) {
		return hidden + r
	}
	return r
}

func unhide(r rune) rune {
	if own := r - hidden; own >= 0 && (isControl(own) || own == '%' || own == '-') {
		return own
	}
	return r
}

// restore brings the hidden characters back into a tree, and splits each "key:value" in braces.
func restore(value *yaml.Node) {
	value.Value = strings.Map(unhide, value.Value)
	for _, child := range value.Content {
		restore(child)
	}
	if value.Kind != yaml.MappingNode || value.Style&yaml.FlowStyle == 0 {
		return
	}
	for pair := range slices.Chunk(value.Content, 2) {
		key, text, isJoined := strings.Cut(pair[0].Value, ":")
		if !isJoined || pair[0].Style != 0 || pair[1].Tag != "!!null" {
			continue
		}
		var document yaml.Node
		if yaml.Load([]byte(text), &document) == nil {
			pair[0].Value, pair[1] = key, document.Content[0]
		}
	}
}
