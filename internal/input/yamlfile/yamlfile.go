// Package yamlfile reads users' YAML files key by key, so that every fault is reported at once and with its place,
// and a value such as 1.10 stays the text that was typed.
package yamlfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/spec"
)

// Limits on a file.
const (
	maxSize   = 256 << 10
	maxDepth  = 64
	maxValues = 200_000 // counted with aliases replaced
)

// Fields maps each key that a mapping may have to what reads its value.
type Fields map[string]func(Node)

// Read reads a file that has the given fields and the key "format". Its error is of type spec.Diagnostics.
func Read(source spec.Source, format int, fields Fields) error {
	return ReadWith(source, format, func(Node) Fields { return fields })
}

// ReadWith is [Read] for a file whose fields depend on a first look at the whole of it.
func ReadWith(source spec.Source, format int, fieldsOf func(root Node) Fields) error {
	f := &file{name: source.Name}
	root := f.parse(source.Data)
	if f.faults != nil {
		return f.faults.Err()
	}
	// The format comes first, since a newer one may have keys that are unknown here.
	switch given := root.Get("format"); {
	case f.faults != nil:
	case given.IsMissing():
		root.Errorf(`the file does not say its format; start it with "format: %d"`, format)
	case given.Text() != strconv.Itoa(format):
		given.Errorf("format is %q, and this tosagen reads format %d", given.Text(), format)
	default:
		fields := fieldsOf(root)
		fields["format"] = func(Node) {}
		root.Fields(fields)
	}
	return f.faults.Err()
}

type file struct {
	name    string
	anchors []*ast.AnchorNode
	values  int
	faults  spec.Diagnostics
}

func (f *file) parse(data []byte) Node {
	root := Node{file: f, Key: "the file", Pos: spec.Pos{File: f.name, Line: 1, Column: 1}}
	text, err := textfile.Decode(data)
	switch {
	case len(data) > maxSize:
		root.Errorf("the file is larger than the limit of %d KB", maxSize>>10)
	case err != nil || !utf8.Valid(text) || slices.Contains(text, 0):
		root.Errorf("the file is not valid UTF-8; save it as UTF-8")
	}
	if f.faults != nil {
		return root
	}
	tokens := tokenize(string(text))
	if deep := tooDeep(tokens); deep != nil {
		f.faults.Addf(f.pos(deep), "values nest deeper than the limit of %d levels", maxDepth)
		return root
	}
	parsed, err := parser.Parse(tokens, 0)
	if tag := slices.IndexFunc(tokens, isOwnTagToken); err != nil && tag >= 0 {
		f.faults.Addf(f.pos(tokens[tag]), "malformed YAML: %s", quoteTheTag)
		return root
	}
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		f.faults.Addf(f.pos(syntax.GetToken()), "malformed YAML: %s%s", syntax.GetMessage(), invisibleCause(syntax.GetToken()))
		return root
	} else if err != nil {
		root.Errorf("malformed YAML: %v", err)
		return root
	}
	for _, document := range parsed.Docs {
		if document.Body == nil || document.Body.Type() == ast.DirectiveType {
			continue
		}
		if root.value != nil {
			f.faults.Addf(f.pos(document.Body.GetToken()), "the file holds a second YAML document")
			break
		}
		for _, anchor := range ast.Filter(ast.AnchorType, document.Body) {
			f.anchors = append(f.anchors, anchor.(*ast.AnchorNode))
		}
		root = f.node(root.Key, root.Pos, document.Body)
	}
	return root
}

// tokenize keeps a tag at the very end of the file, which the lexer drops.
func tokenize(text string) token.Tokens {
	if !strings.HasSuffix(text, "\n") {
		if tokens := lexer.Tokenize(text + "\n"); slices.ContainsFunc(tokens, isOwnTagToken) {
			return tokens
		}
	}
	return lexer.Tokenize(text)
}

// isOwnTagToken also finds a tag that the lexer has given up on.
func isOwnTagToken(t *token.Token) bool {
	if t.Type == token.InvalidType {
		return strings.HasPrefix(strings.TrimSpace(t.Origin), "!")
	}
	return t.Type == token.TagType && isOwnTag(t.Value)
}

// invisibleCause names what a reader cannot see in the text that the parser stopped at.
func invisibleCause(t *token.Token) string {
	switch {
	case strings.Contains(t.Origin, "\u00a0"):
		return "; replace the no-break space with a plain one"
	case strings.Contains(t.Origin, "\t"):
		return "; indent with spaces, not tabs"
	}
	return ""
}

// tooDeep returns the token at which lists and mappings on one line pass maxDepth, or nil. The parser is quadratic
// in that depth.
func tooDeep(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		dashes++
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
		default:
			dashes = 0
		}
		if brackets > maxDepth || (t.Type == token.SequenceEntryType && dashes > maxDepth) {
			return t
		}
	}
	return nil
}

func (f *file) pos(t *token.Token) spec.Pos {
	return spec.Pos{File: f.name, Line: t.Position.Line, Column: t.Position.Column}
}

// node looks through anchors, aliases and tags.
func (f *file) node(key string, pos spec.Pos, value ast.Node) Node {
	n := Node{file: f, Key: key, Pos: pos}
	for ; f.values < maxValues; f.values++ {
		switch wrapper := value.(type) {
		case *ast.AnchorNode:
			value = wrapper.Value
		case *ast.MappingKeyNode:
			value = wrapper.Value
		case *ast.TagNode:
			n.tag, value = wrapper.Start.Value, wrapper.Value
		case *ast.AliasNode:
			value = f.anchor(wrapper)
			if value == nil {
				n.Errorf("no anchor &%s stands before this alias", wrapper.Value)
			}
		case *ast.NullNode:
			return n
		default:
			f.values++
			n.value = value
			return n
		}
	}
	f.faults = spec.Diagnostics{{Pos: pos, Message: fmt.Sprintf("with its aliases replaced, the file has more values than the limit of %d", maxValues)}}
	return n
}

func (f *file) anchor(alias *ast.AliasNode) ast.Node {
	for _, anchor := range slices.Backward(f.anchors) {
		if anchor.Name.GetToken().Value == alias.Value.GetToken().Value && anchor.Start.Position.Offset < alias.Start.Position.Offset {
			return anchor.Value
		}
	}
	return nil
}
