package compile

import (
	"strings"

	"github.com/tosagen/tosagen/internal/input/expr"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Backend is a backend file that has been read. It holds names, so a program binds it by name.
type Backend struct {
	*rules.Backend
	restrictions []*restriction // one for each of Restrictions
}

// restriction is one rule of a backend file, with its parsed parts.
type restriction struct {
	*rules.Restriction

	chosen      []string // the operators that it is for, with groups and exceptions worked out
	operators   []string // those of them that the target gets
	definitions []*definition
	loops       []expr.Loop
	guard       *expr.Node // nil for none
	require     *expr.Node // nil for none
	types       []*typeChoice
	unsupported bool
	message     []piece             // nil for none
	places      map[string]spec.Pos // of its keys
	// coversAnyType is set if it chooses the types of an argument that no signature has, such as COND_IF's lists.
	coversAnyType bool
}

// typeChoice is the types that a device takes for an argument, a symbolic type or a word such as "tensors".
type typeChoice struct {
	subject string
	types   []spec.Type
	pos     spec.Pos
	places  []spec.Pos // one for each of types
}

func (r *restriction) text() string {
	var demands []string
	if r.unsupported {
		demands = append(demands, "unsupported")
	}
	for _, choice := range r.types {
		demands = append(demands, choice.String())
	}
	if r.require != nil {
		demands = append(demands, r.require.Text)
	}
	text := scopeText(r.loops, r.guard) + strings.Join(demands, "; ")
	for _, d := range r.definitions {
		text += ", where " + d.name + " = " + d.value.Text
	}
	return text
}

func (c *typeChoice) String() string {
	verb := " is "
	if collections[c.subject] != nil {
		verb = " are "
	}
	return c.subject + verb + strings.Join(shortNames(c.types), " or ")
}
