// Package tosagen holds the built-in specification and its schema. To read them, see package spec; to render them,
// package gen.
package tosagen

import _ "embed" // for go:embed

var (
	//go:embed tosa.xml
	xml string
	//go:embed tosa.xsd
	xsd string
)

// XML returns the built-in tosa.xml, an unofficial restatement of the specification's facts.
func XML() []byte { return []byte(xml) }

// XSD returns the built-in tosa.xsd.
func XSD() []byte { return []byte(xsd) }
