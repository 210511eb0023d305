package rules

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
)

func textPart(text string) Part { return Part{Kind: PartText, Text: text} }

func numberPart(e *Expr) Part { return Part{Kind: PartNumber, Text: e.String(), Expr: e} }

func typePart(e *Expr) Part { return Part{Kind: PartType, Text: e.String(), Expr: e} }

func shapePart(value *Expr) Part { return Part{Kind: PartShape, Text: value.String(), Expr: value} }

// message puts a part in place of each "%s".
func message(format string, parts ...Part) []Part {
	var all []Part
	for _, part := range parts {
		before, after, _ := strings.Cut(format, "%s")
		all = appendPart(appendPart(all, textPart(before)), part)
		format = after
	}
	return appendPart(all, textPart(format))
}

// appendPart joins what is known before any operation is seen into one text.
func appendPart(parts []Part, part Part) []Part {
	if part.Kind == PartNumber && part.Expr.isLiteral() {
		part = textPart(numberText(part.Expr.Number))
	}
	last := len(parts) - 1
	switch {
	case part.Kind != PartText:
	case part.Text == "":
		return parts
	case last >= 0 && parts[last].Kind == PartText:
		parts[last].Text += part.Text
		return parts
	}
	return append(parts, part)
}

// piece is some text of a written message, and the expression in braces after it, if any.
type piece struct {
	text  string
	shown *expr.Node
}

// parseMessage reads "OH is {OH}". A brace that stands for itself is written twice.
func parseMessage(text string) ([]piece, error) {
	var pieces []piece
	for text != "" {
		before, after, opens := strings.Cut(text, "{")
		current := piece{text: strings.ReplaceAll(before, "}}", "}")}
		inner, rest, closes := strings.Cut(after, "}")
		switch {
		case !opens:
			text = ""
		case strings.HasPrefix(after, "{"):
			current.text += "{"
			text = after[1:]
		case !closes:
			return nil, fmt.Errorf("the message has a { that no } closes; write {{ for a brace")
		default:
			shown, err := expr.Parse(inner)
			if err != nil {
				return nil, err
			}
			current.shown, text = shown, rest
		}
		pieces = append(pieces, current)
	}
	return pieces, nil
}
