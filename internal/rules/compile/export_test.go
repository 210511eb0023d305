package compile

// Names returns the name of every condition in the file.
func (c *Conditions) Names() []string {
	var names []string
	for _, g := range c.groups {
		if g.parse != nil {
			g.parse()
		}
		for _, condition := range g.conditions {
			names = append(names, condition.Name)
		}
	}
	return names
}
