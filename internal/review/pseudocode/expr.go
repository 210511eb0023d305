package pseudocode

import (
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// Kind says what an [Expr] is.
type Kind uint8

// The kinds of expression, with what their Text and Operands hold.
const (
	Literal Kind = iota // a number or a string
	Name                // a value, a type or a function, with its Types if it has any: is_same<in_t, i8_t>
	Call                // the function, then the arguments
	Index               // the array, then the indices
	Member              // Text is ".data", "->data" or "::min"; the owner
	Prefix              // Text is the operator, such as "!"; the operand
	Postfix             // Text is "++" or "--", or the "*" or "[]" of a type; the operand
	Binary              // Text is the operator, which may be an assignment or the ":" of a slice; both sides
	Choice              // the three parts of a ? b : c
	Paren               // what stands in the parentheses
	List                // Text is "[]" or "{}"; the members
	Cast                // the type, then the value
	Named               // Text is the name of an argument that is given by name; its value
	Each                // Text is the k of "x[k] for all k"; what stands before the words
)

// Expr is an expression or a type.
type Expr struct {
	Kind     Kind
	Text     string
	Types    []*Expr // not nil if a Name has angle brackets
	Operands []*Expr
	Pos      spec.Pos
}

// String returns the expression in one layout, whatever the file's is.
func (e *Expr) String() string {
	var text strings.Builder
	e.write(&text)
	return text.String()
}

func (e *Expr) write(text *strings.Builder) {
	list := func(opening string, members []*Expr, separator, closing string) {
		text.WriteString(opening)
		for i, member := range members {
			if i > 0 {
				text.WriteString(separator)
			}
			member.write(text)
		}
		text.WriteString(closing)
	}
	switch e.Kind {
	case Literal, Name:
		text.WriteString(e.Text)
		if e.Types != nil {
			list("<", e.Types, ", ", ">")
		}
	case Call, Index:
		e.Operands[0].write(text)
		list(e.Text[:1], e.Operands[1:], ", ", e.Text[1:])
	case Member, Postfix:
		list("", e.Operands, "", e.Text)
	case Prefix:
		mayRunTogether := e.Text != "!" && e.Operands[0].Kind == Prefix // "- -x" is not "--x"
		if e.Text == "new" || mayRunTogether {
			list(e.Text+" ", e.Operands, "", "")
		} else {
			list(e.Text, e.Operands, "", "")
		}
	case Binary:
		list("", e.Operands, " "+e.Text+" ", "")
	case Choice:
		e.Operands[0].write(text)
		list(" ? ", e.Operands[1:], " : ", "")
	case Paren, List:
		list(e.Text[:1], e.Operands, ", ", e.Text[1:])
	case Cast:
		list("(", e.Operands, ")", "")
	case Named:
		list(e.Text+" = ", e.Operands, "", "")
	case Each:
		list("", e.Operands, "", " for all "+e.Text)
	}
}

// Callee returns the name of the function that a call calls, and "" for a method or any other expression.
func (e *Expr) Callee() string {
	if e.Kind == Call && e.Operands[0].Kind == Name {
		return e.Operands[0].Text
	}
	return ""
}

// Walk calls visit for e and then for everything in it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, t := range e.Types {
		t.Walk(visit)
	}
	for _, operand := range e.Operands {
		operand.Walk(visit)
	}
}
