package compile

// formerName resolves a name that the XML once gave the operator, such as MATMUL's C, so that a rule which was stored
// with it keeps its meaning. The built-in conditions define such names for every file, backends' too.
func (b *binder) formerName(name string) (term, bool) {
	for _, c := range []*Conditions{b.conditions, BuiltinConditions()} {
		if d := c.formerDefinition(b.lowering, name); d != nil && !b.isBindingFormer {
			b.isBindingFormer, b.definitions[name] = true, d
			defer func() { b.isBindingFormer = false }()
			return b.definedName(name)
		}
	}
	return term{}, false
}

// formerDefinition returns nil if the conditions do not define the name for the operator, or are nil.
func (c *Conditions) formerDefinition(l *lowering, name string) *definition {
	if !c.applyTo(l.program.Spec) {
		return nil
	}
	for _, g := range c.groups {
		if !g.operators.has(l.op.Spec) || !g.isFor(l.op.Spec) {
			continue
		}
		for _, d := range g.rules().formerNames {
			if d.name == name {
				return d
			}
		}
	}
	return nil
}
