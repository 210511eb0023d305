package yamlfile

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// Files of format 1 may hold a few forms that the library refuses or reads otherwise, although their meaning is plain.

// maxMends bounds how often a file is parsed again.
const maxMends = 32

// loadLeniently also takes the directive of YAML 1.2, control characters, a comment with no space before it, and
// "{key:value}".
func loadLeniently(text string, options ...yaml.Option) ([]yaml.Node, error) {
	text = strings.Replace("\n"+text, "\n%YAML 1.2", "\n%YAML 1.1", 1)[1:]
	text = strings.Map(hideControl, text)
	for mends := 0; ; mends++ {
		var documents []yaml.Node
		err := yaml.Load([]byte(text), &documents, append(options, yaml.WithAllDocuments())...)
		syntax, ok := errors.AsType[*yaml.LoadError](err)
		if !ok || mends == maxMends || !strings.Contains(syntax.Message, "comment without preceding whitespace") {
			for i := range documents {
				restore(&documents[i])
			}
			return documents, err
		}
		lines := strings.Split(text, "\n")
		line := &lines[syntax.Mark.Line-1]
		*line = string(slices.Insert([]rune(*line), syntax.Mark.Column-1, ' '))
		text = strings.Join(lines, "\n")
	}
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

func showControl(r rune) rune {
	if r >= hidden && isControl(r-hidden) {
		return r - hidden
	}
	return r
}

// restore brings the control characters back into a tree, and parts each "key:value" in braces.
func restore(value *yaml.Node) {
	value.Value = strings.Map(showControl, value.Value)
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
