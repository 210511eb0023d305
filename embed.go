// Package tosagen holds the built-in specification, its schema and its conditions. To read them, see package spec; to
// render them, package gen.
package tosagen

import _ "embed" // for go:embed

var (
	//go:embed tosa.xml
	xml string
	//go:embed tosa.xsd
	xsd string
	//go:embed conditions.yaml
	conditions string
)

// XML returns the built-in tosa.xml, an unofficial restatement of the specification's facts.
func XML() []byte { return []byte(xml) }

// XSD returns the built-in tosa.xsd.
func XSD() []byte { return []byte(xsd) }

// Conditions returns the built-in conditions.yaml: the specification's ERROR_IF conditions, which tosa.xml lacks.
func Conditions() []byte { return []byte(conditions) }
