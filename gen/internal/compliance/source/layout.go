package source

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Code is source text with the places where its lines may break. The zero Code is empty.
type Code struct {
	// Binding says whether the text needs parentheses beside an operator.
	Binding Binding

	kind  codeKind
	text  string
	parts []Code
	width int // on one line
	depth int // of its indentation if every line breaks, which bounds that of its brackets
}

// Binding is how loosely the outermost operator of an expression binds.
type Binding int

// The bindings.
const (
	Tight Binding = iota
	Comparison
	Connective
)

type codeKind int

const (
	sequence codeKind = iota
	plain
	group      // its lines all break, or none does
	indented   // its lines start one level deeper
	line       // a new line, or else its text
	onlyBroken // its text, if the lines of its group break
)

// Text returns code that never breaks.
func Text(text string) Code { return leaf(plain, text) }

func leaf(kind codeKind, text string) Code {
	return Code{kind: kind, text: text, width: utf8.RuneCountInString(text)}
}

func ifBroken(text string) Code { return Code{kind: onlyBroken, text: text} }

// Join returns some code in a row.
func Join(parts ...Code) Code { return branch(sequence, parts...) }

func branch(kind codeKind, parts ...Code) Code {
	c := Code{kind: kind, parts: parts}
	for _, part := range parts {
		c.width, c.depth = c.width+part.width, max(c.depth, part.depth)
	}
	if kind == indented {
		c.depth++
	}
	return c
}

// Between returns code with texts before and after it.
func Between(before string, c Code, after string) Code { return Join(Text(before), c, Text(after)) }

// Bind returns the code with a binding.
func (c Code) Bind(binding Binding) Code {
	c.Binding = binding
	return c
}

// Block returns code between two brackets. If it is too long, it gets lines of its own. On one line, a padding stands
// inside each bracket.
func Block(opening, padding string, c Code, closing string) Code {
	inside := branch(indented, leaf(line, padding), c)
	return branch(group, Text(opening), inside, leaf(line, padding), Text(closing))
}

// Statements returns indented lines after an opening one, and before a closing one unless that is empty.
func Statements(opening string, statements []Code, closing string) Code {
	var lines []Code
	for _, statement := range statements {
		lines = append(lines, leaf(line, ""), statement)
	}
	c := Join(Text(opening), branch(indented, lines...))
	if closing != "" {
		c = Join(c, leaf(line, ""), Text(closing))
	}
	return c
}

// Optional is a Block whose brackets are there only if it gets lines of its own.
func Optional(opening string, c Code, closing string) Code {
	inside := branch(indented, leaf(line, ""), c)
	return branch(group, ifBroken(opening), inside, leaf(line, ""), ifBroken(closing))
}

// List returns items between two brackets. If they are too long they get lines of their own, and a last comma.
func List(opening string, items []Code, closing string) Code {
	if len(items) == 0 {
		return Text(opening + closing)
	}
	return Block(opening, "", Join(fill(items), ifBroken(",")), closing)
}

// Hanging returns items between two brackets, which go on in indented lines if they are too long.
func Hanging(opening string, items []Code, closing string) Code {
	if len(items) == 0 {
		return Text(opening + closing)
	}
	return Between(opening, branch(indented, fill(items)), closing)
}

// fill puts commas between items, and as many on each line as fit.
func fill(items []Code) Code {
	parts := []Code{items[0]}
	for _, item := range items[1:] {
		parts = append(parts, Text(","), branch(group, leaf(line, " "), item))
	}
	return Join(parts...)
}

// Chain returns operands with an operator between them. If they are too long, each gets a line. The operator is in two
// parts, for the end of one line and the start of the next.
func Chain(operands []Code, end, start string) Code {
	parts := []Code{operands[0]}
	for _, operand := range operands[1:] {
		parts = append(parts, Text(end), leaf(line, " "), Text(start), operand)
	}
	return branch(group, parts...)
}

// Indented returns code whose further lines start one level deeper.
func Indented(c Code) Code { return branch(indented, c) }

// maxLiteral is the width of a string literal that fits on a line at any usual depth.
const maxLiteral = 92

// Quote returns a string literal of Go, which is one of Python too. A long one is in pieces, with an operator between.
func Quote(text, operator string) Code {
	var pieces []Code
	for _, piece := range wrap(text, maxLiteral, func(s string) int { return len(strconv.Quote(s)) }) {
		pieces = append(pieces, Text(strconv.Quote(piece)))
	}
	literal := Chain(pieces, operator, "")
	if len(pieces) > 1 {
		literal.width = codeWidth + 1 // so that it breaks
	}
	return literal
}

// wrap cuts a text into pieces of some width, after spaces where it can.
func wrap(text string, width int, measure func(string) int) []string {
	var pieces []string
	for measure(text) > width {
		end := 0
		for i := range text {
			if measure(text[:i]) > width {
				break
			}
			end = i
		}
		if space := strings.LastIndexByte(text[:end], ' '); space > 0 {
			end = space + 1
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return append(pieces, text)
}

// codeWidth leaves one level of maxColumns spare, since gofmt may indent a continued line deeper than a Printer does.
const (
	maxColumns = 120
	codeWidth  = maxColumns - levelWidth
)

// levelWidth is the columns that one level of indentation counts for.
const levelWidth = 4

// Printer collects the lines of source code.
type Printer struct {
	Indent string // of one level
	Level  int

	out strings.Builder
}

// String returns the lines, with no line break after the last.
func (p *Printer) String() string { return strings.TrimSuffix(p.out.String(), "\n") }

// Comment prints words after a marker such as "//". A line after the first starts with "...", so that no tool takes
// its first word for a directive.
func (p *Printer) Comment(marker, words string) {
	for start := marker + " "; words != ""; start = marker + " ... " {
		piece := wrap(words, maxColumns-p.Level*levelWidth-len(start), utf8.RuneCountInString)[0]
		p.Print(Text(start + strings.TrimRight(piece, " ")))
		words = words[len(piece):]
	}
}

// BlankLine separates paragraphs. It prints nothing at the start, or after another blank line.
func (p *Printer) BlankLine() {
	if p.out.Len() > 0 && !strings.HasSuffix(p.out.String(), "\n\n") {
		p.out.WriteByte('\n')
	}
}

// pending is code that is still to be printed.
type pending struct {
	*Code
	level    int
	isBroken bool
}

// Print prints code on lines of its own. A group breaks if it does not fit with what follows it up to the next break.
func (p *Printer) Print(c Code) {
	column := p.Level * levelWidth
	p.out.WriteString(strings.Repeat(p.Indent, p.Level))
	for stack := []pending{{&c, p.Level, true}}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case next.kind == line && next.isBroken:
			p.out.WriteString("\n" + strings.Repeat(p.Indent, next.level))
			column = next.level * levelWidth
		case next.kind == plain, next.kind == line, next.kind == onlyBroken && next.isBroken:
			p.out.WriteString(next.text)
			column += utf8.RuneCountInString(next.text)
		case next.kind == group && next.isBroken:
			next.isBroken = column+next.width+widthUpToBreak(stack) > codeWidth
		case next.kind == indented:
			next.level++
		}
		for i := len(next.parts) - 1; i >= 0; i-- {
			stack = append(stack, pending{&next.parts[i], next.level, next.isBroken})
		}
	}
	p.out.WriteByte('\n')
}

func widthUpToBreak(stack []pending) int {
	total := 0
	for i := len(stack) - 1; i >= 0; i-- {
		width, breaks := stack[i].firstLine()
		if total += width; breaks {
			break
		}
	}
	return total
}

// firstLine returns the width of the code before its first line break, and whether it has one.
func (c *Code) firstLine() (width int, breaks bool) {
	if c.kind == line {
		return 0, true
	}
	width = utf8.RuneCountInString(c.text)
	for i := 0; i < len(c.parts) && !breaks; i++ {
		var more int
		more, breaks = c.parts[i].firstLine()
		width += more
	}
	return width, breaks
}

// Lines returns code as a template puts it at some level, after an indentation of its own.
func Lines(c Code, indent string, level int) string {
	p := Printer{Indent: indent, Level: level}
	p.Print(c)
	return strings.TrimLeft(p.String(), indent)
}

// Texts returns code for each of some texts.
func Texts(texts ...string) []Code {
	all := make([]Code, len(texts))
	for i, text := range texts {
		all[i] = Text(text)
	}
	return all
}

// Quoted returns a string literal for each of some names.
func Quoted(names []string) []Code {
	all := make([]Code, len(names))
	for i, name := range names {
		all[i] = Text(strconv.Quote(name))
	}
	return all
}

// Constants returns code for each of some constants.
func Constants[T fmt.Stringer](constants []T) []Code {
	all := make([]Code, len(constants))
	for i, constant := range constants {
		all[i] = Text(constant.String())
	}
	return all
}

// IsOneWord reports whether the code is too short to deserve a line of its own.
func (c Code) IsOneWord() bool { return c.kind == plain && c.width < minStep }
