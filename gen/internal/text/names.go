package text

import "github.com/tosagen/tosagen/spec"

// Names is one scope of generated identifiers. Different names of the specification, such as A_B and A__B, can have
// one spelling there. The zero Names is empty.
type Names struct {
	owners map[string]string
	faults spec.Diagnostics
}

// Claim notes that owner, which is declared at pos, is spelled name, and returns name.
func (n *Names) Claim(name, owner string, pos spec.Pos) string {
	if n.owners == nil {
		n.owners = map[string]string{}
	}
	if earlier, taken := n.owners[name]; taken {
		n.faults.Addf(pos, "%s would be called %s in generated code, and so would %s; rename it", owner, name, earlier)
	}
	n.owners[name] = owner
	return name
}

// Refuse notes that owner, which is declared at pos, would get a name that the language does not take.
func (n *Names) Refuse(name, owner string, pos spec.Pos) {
	n.faults.Addf(pos, "%s would be called %q in generated code, which is no valid name there; rename it", owner, name)
}

// Err returns the faults, as spec.Diagnostics, or nil.
func (n *Names) Err() error { return n.faults.Err() }
