package compile

import (
	"fmt"
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
)

func textPart(text string) rules.Part { return rules.Part{Kind: rules.PartText, Text: text} }

func numberPart(e *rules.Expr) rules.Part {
	return rules.Part{Kind: rules.PartNumber, Text: e.String(), Expr: e}
}

func typePart(e *rules.Expr) rules.Part {
	return rules.Part{Kind: rules.PartType, Text: e.String(), Expr: e}
}

func shapePart(value *rules.Expr) rules.Part {
	return rules.Part{Kind: rules.PartShape, Text: value.String(), Expr: value}
}

// message puts a part in place of each "%s".
func message(format string, parts ...rules.Part) []rules.Part {
	var all []rules.Part
	for _, part := range parts {
		before, after, _ := strings.Cut(format, "%s")
		all = appendPart(appendPart(all, textPart(before)), part)
		format = after
	}
	return appendPart(all, textPart(format))
}

// appendPart joins what is known before any operation is seen into one text.
func appendPart(parts []rules.Part, part rules.Part) []rules.Part {
	if part.Kind == rules.PartNumber && part.Expr.IsLiteral() {
		part = textPart(rules.NumberText(part.Expr.Number))
	}
	last := len(parts) - 1
	switch {
	case part.Kind != rules.PartText:
	case part.Text == "":
		return parts
	case last >= 0 && parts[last].Kind == rules.PartText:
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
