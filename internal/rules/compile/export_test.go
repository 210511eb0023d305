package compile

// Names returns the name of every condition in the file.
func (c *Conditions) Names() []string { return c.names() }
