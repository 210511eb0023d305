// Package compliance prepares what the generated validators share: the same exact tables for each language. The
// packages below it spell the rule program, each in the language that it is named for.
package compliance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

// Tables is what every language gets.
type Tables struct {
	Spec       *spec.Spec   // the whole model
	Target     *spec.Target // what the signatures are narrowed to, or nil
	Scope      string       // the Go package or the C++ namespace
	Profiles   []*Profile   // in the order of the file
	Extensions []*Constant  // in the order of the file
	Levels     []*Level     // none first
	Maxima     []*Constant  // MAX_RANK, …
	Versions   []*Constant  // the oldest first; Number is major<<16 | minor
	Types      []*Constant  // "-" first, then by width; Number is the bytes that an element takes
	Enums      []*Enum      // in the order of the file
	Operators  []*Operator  // in the order of the file

	Backend     *Backend          // the device that Target belongs to, or nil
	TypeDetails []TypeDetail      // one for each of Types
	AllRules    []rules.Rule      // each has a Stage, by which violations are sorted
	Unchecked   []spec.Diagnostic // the limits, shapes and conditions that could not be resolved

	old oldTemplates
}

// TypeDetail is what a validator knows of a data type.
type TypeDetail struct {
	*Constant
	rules.TypeFacts
	Spellings []string // the names that people type for it, in lower case and with no "_" or "-"
}

// Constant is a name of the specification in generated code.
type Constant struct {
	Name        string // as it is declared: OpConv2D in Go, Conv2D in C++
	Text        string // as the specification spells it: CONV2D
	Description string // may be empty
	Number      int64  // where the list says so

	reference string
}

// String returns the constant as it is used: OpConv2D or Op::Conv2D.
func (c *Constant) String() string { return c.reference }

// Profile is a profile.
type Profile struct {
	*Constant
	Supports string // the set of extensions that are valid beside it
}

// Level is a level.
type Level struct {
	*Constant
	Maxima []int64 // one for each of Tables.Maxima; -1 where it sets none
}

// Enum is one of the specification's enums. Its Name is that of a type.
type Enum struct {
	*Constant
	Values []*EnumValue // in the order of the file
}

// EnumValue is one value of an enum, with its Number.
type EnumValue struct {
	*Constant
	Type     *Constant    // the data type that it names, or "-"
	Requires Requirements // empty if every target may use it
}

// Requirements is a choice. Each is an initializer of a version, a set of profiles and a set of extensions.
type Requirements []string

// String returns the initializers with commas between them.
func (r Requirements) String() string { return strings.Join(r, ", ") }

// The limits come from the width of the generated types.
const (
	maxFlags = 64
	maxTypes = 255
)

// Builder fills Tables, and finds constants by the specification's names.
type Builder struct {
	*Tables
	dialect   Dialect
	names     text.Names
	constants map[constantKey]*Constant
}

type constantKey struct{ kind, text string }

// NewBuilder prepares the tables. With a target, they hold only the signatures that the target gets.
func NewBuilder(program *rules.Program, target *spec.Target, scope string, d Dialect) (*Builder, error) {
	s := program.Spec
	if err := s.CheckComplete(); err != nil {
		return nil, err
	}
	if max(len(s.Profiles), len(s.Extensions), len(s.Levels)) > maxFlags || len(s.Types()) > maxTypes {
		message := fmt.Sprintf("generated code is limited to %d each of profiles, extensions and levels, and to %d data types", maxFlags, maxTypes)
		return nil, spec.Diagnostics{{Pos: s.Pos, Message: message}}
	}
	b := &Builder{Tables: &Tables{Spec: s, Target: target, Scope: scope}, dialect: d, constants: map[constantKey]*Constant{}}
	for _, name := range slices.Concat(d.Reserved, sharedNames) {
		b.names.Claim(name, "a part of the generated API", s.Pos)
	}
	b.addTargetParts()
	b.addBackend(program.Backend())
	b.addTypes(program.Types[1:])
	for _, enum := range s.Enums {
		b.addEnum(enum)
	}
	for _, op := range program.Operators() {
		b.addOperator(op)
	}
	b.AllRules, b.Unchecked = rules.Rules, program.Unchecked()
	return b, b.names.Err()
}

func (b *Builder) declare(kind, word string, c Constant, pos spec.Pos) *Constant {
	if b.dialect.Word != nil {
		word = b.dialect.Word(kind, c.Text)
	}
	c.Name, c.reference = b.dialect.Spell(kind, word)
	b.checkName(c.Name, c.Text, pos)
	b.names.Claim(c.reference, c.Text, pos)
	b.constants[constantKey{kind, c.Text}] = &c
	return &c
}

// checkName reports a spelling that the language does not take, such as a keyword.
func (b *Builder) checkName(name, owner string, pos spec.Pos) {
	if !b.dialect.IsName(name) {
		b.names.Refuse(name, owner, pos)
	}
}

func (b *Builder) addTargetParts() {
	s := b.Spec
	for _, e := range s.Extensions {
		b.Extensions = append(b.Extensions, b.declare("Extension", text.Pascal(spec.ShortName(e.Name)), Constant{Text: e.Name, Description: e.Description}, e.Pos))
	}
	for _, p := range s.Profiles {
		word := spec.ShortName(p.Name)
		if len(word) > 2 { // BI and FP are initials
			word = text.Pascal(word)
		}
		c := b.declare("Profile", word, Constant{Text: p.Name, Description: cmp.Or(p.Description, p.Title)}, p.Pos)
		b.Profiles = append(b.Profiles, &Profile{c, b.set("Extension", b.supportedNames(p))})
	}
	for _, v := range s.Versions() {
		c := Constant{Text: v.String(), Number: int64(v.Major)<<16 | int64(v.Minor)}
		b.Versions = append(b.Versions, b.declare("Version", fmt.Sprintf("%d_%d", v.Major, v.Minor), c, s.Pos))
	}
	b.addLevels()
}

func (b *Builder) supportedNames(p *spec.Profile) []string {
	var names []string
	for _, e := range b.Spec.Extensions {
		if e.WorksWith([]string{p.Name}) {
			names = append(names, e.Name)
		}
	}
	return names
}

// SupportedBeside spells each extension that is valid beside a profile.
func (b *Builder) SupportedBeside(p *spec.Profile) []string {
	return b.references("Extension", b.supportedNames(p))
}

// addLevels puts none first, so that a target which names no level has it.
func (b *Builder) addLevels() {
	none := cmp.Or(b.Spec.Level("none"), &spec.Level{Name: "none", Pos: b.Spec.Pos})
	levels := slices.Insert(slices.DeleteFunc(slices.Clone(b.Spec.Levels), func(l *spec.Level) bool { return l == none }), 0, none)
	for _, level := range levels {
		for _, maximum := range level.Maxima {
			if b.Maximum(maximum.Name) == nil {
				word := text.Pascal(strings.TrimPrefix(maximum.Name, "MAX_"))
				b.Maxima = append(b.Maxima, b.declare("Maximum", word, Constant{Text: maximum.Name}, level.Pos))
			}
		}
	}
	for _, level := range levels {
		view := &Level{Constant: b.declare("Level", text.Pascal(level.Name), Constant{Text: level.Name, Description: level.Description}, level.Pos)}
		for _, maximum := range b.Maxima {
			view.Maxima = append(view.Maxima, cmp.Or(level.Maximum(maximum.Text), &spec.Maximum{Value: -1}).Value)
		}
		b.Levels = append(b.Levels, view)
	}
}

// Maximum returns the constant of a maximum, such as MAX_RANK, or nil if no level has it.
func (b *Builder) Maximum(name string) *Constant { return b.constants[constantKey{"Maximum", name}] }

func (b *Builder) addTypes(types []spec.Type) {
	b.Types = []*Constant{b.declare("DataType", "None", Constant{Text: string(spec.NoType), Number: 1}, b.Spec.Pos)}
	b.TypeDetails = []TypeDetail{{Constant: b.Types[0], TypeFacts: rules.FactsOf(spec.NoType)}}
	spellings := rules.TypeSpellings(types)
	for i, t := range types {
		word := t.Short()
		if bits := strings.TrimPrefix(word, "i"); bits == fmt.Sprint(t.Bits()) {
			word = "int" + bits
		}
		facts := rules.FactsOf(t)
		c := b.declare("DataType", text.Pascal(word), Constant{Text: string(t), Number: facts.Bytes}, b.Spec.Pos)
		b.Types = append(b.Types, c)
		b.TypeDetails = append(b.TypeDetails, TypeDetail{c, facts, spellings[i]})
	}
}

// DataType returns "-" for what is no data type.
func (b *Builder) DataType(t spec.Type) *Constant {
	return cmp.Or(b.constants[constantKey{"DataType", string(t)}], b.Types[0])
}

func (b *Builder) addEnum(enum *spec.Enum) {
	name := text.Pascal(strings.TrimSuffix(enum.Name, "_t"))
	b.checkName(name, enum.Name, enum.Pos)
	view := &Enum{Constant: &Constant{Name: b.names.Claim(name, enum.Name, enum.Pos), Text: enum.Name, Description: enum.Description, reference: name}}
	b.names.Claim("Parse"+name, enum.Name, enum.Pos)
	for _, v := range enum.Values {
		word := cmp.Or(strings.TrimPrefix(text.Pascal(v.Name), name), name)
		c := b.declare(name, word, Constant{Text: v.Name, Description: v.Description, Number: v.Value}, v.Pos)
		view.Values = append(view.Values, &EnumValue{c, b.DataType(v.Type()), b.Requirements(enum.Requires(v))})
	}
	b.Enums = append(b.Enums, view)
}

// EnumValue returns the constant of the value with a name, or nil. The enum may be nil.
func (b *Builder) EnumValue(enum *spec.Enum, name string) *Constant {
	if i := slices.Index(b.Spec.Enums, enum); i >= 0 {
		return b.constants[constantKey{b.Enums[i].Name, name}]
	}
	return nil
}

// Parts spells a requirement's version, which is "" if it has none, its profiles and its extensions.
func (b *Builder) Parts(offer spec.Offer) (version string, profiles, extensions []string) {
	if !offer.Version.IsZero() {
		version = b.constants[constantKey{"Version", offer.Version.String()}].reference
	}
	needs := offer.Requires
	return version, b.references("Profile", needs.Profiles), b.references("Extension", needs.Extensions)
}

func (b *Builder) references(kind string, names []string) []string {
	references := make([]string, len(names))
	for i, name := range names {
		references[i] = b.constants[constantKey{kind, name}].reference
	}
	return references
}

// set returns an expression for some profiles or extensions.
func (b *Builder) set(kind string, names []string) string {
	members := b.references(kind, names)
	if b.dialect.Set != nil {
		return b.dialect.Set(members)
	}
	return cmp.Or(strings.Join(members, " | "), b.dialect.Zero)
}

func (b *Builder) offer(offer spec.Offer) string {
	version := b.dialect.Zero
	if !offer.Version.IsZero() {
		version = b.constants[constantKey{"Version", offer.Version.String()}].reference
	}
	profiles, extensions := b.set("Profile", offer.Requires.Profiles), b.set("Extension", offer.Requires.Extensions)
	if b.dialect.Requirement != nil {
		return b.dialect.Requirement(version, profiles, extensions)
	}
	return "{" + version + ", " + profiles + ", " + extensions + "}"
}

// Offers spells a choice of requirements.
func (b *Builder) Offers(choice []spec.Offer) Requirements {
	var list Requirements
	for _, offer := range choice {
		list = append(list, b.offer(offer))
	}
	return list
}

// Requirements spells the alternatives of a requirement.
func (b *Builder) Requirements(r spec.Requirement) Requirements { return b.Offers(offers.From(r)) }
