package spec

import "strings"

// Everything that the model points to prints as words, so that no template can print an address.

// String returns the release.
func (s *Spec) String() string { return s.Release() }

// String returns the name.
func (p *Profile) String() string { return p.Name }

// String returns the name.
func (e *Extension) String() string { return e.Name }

// String returns the name.
func (l *Level) String() string { return l.Name }

// String returns the name.
func (g *Group) String() string { return g.Name }

// String returns the name.
func (e *Enum) String() string { return e.Name }

// String returns the name.
func (v *EnumValue) String() string { return v.Name }

// String returns the name.
func (op *Operator) String() string { return op.Name }

// String returns the name.
func (a *Argument) String() string { return a.Name }

// String returns the name.
func (s Slot) String() string { return s.Name }

// String returns the name.
func (set *TypeSet) String() string { return set.Name }

// String returns the name.
func (m Maximum) String() string { return m.Name }

// String returns "EXT-INT64 and PRO-INT (1.1)".
func (o Offer) String() string {
	if o.Version.IsZero() {
		return o.Requires.String()
	}
	return o.Requires.String() + " (" + o.Version.String() + ")"
}

// String returns the symbolic type.
func (b Binding) String() string { return b.Symbol }

// String returns "input", or "attribute(BI,MI)".
func (c ProfileCategory) String() string {
	if len(c.Profiles) == 0 {
		return string(c.Category)
	}
	return string(c.Category) + "(" + strings.Join(c.Profiles, ",") + ")"
}

// String returns the mode.
func (row *Row) String() string { return row.Mode }

// String returns "rank(shape) <= MAX_RANK".
func (l *Limit) String() string { return l.Value + " <= " + l.Maximum }

// String returns the expression as written.
func (e *Expr) String() string { return e.Text }

// String returns "i8_t, i32_t".
func (t *Tuple) String() string { return joinTypes(t.Types) }

// String returns "i8_t, i8_t, i32_t".
func (sig *Signature) String() string { return joinTypes(sig.Types) }

func joinTypes(types []Type) string {
	return strings.Join(names(types, func(t Type) string { return string(t) }), ", ")
}
