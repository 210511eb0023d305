// Package templates holds tosagen's built-in templates, with one folder for each output.
package templates

import "embed"

// FS holds the templates, as "adoc/operator.adoc.tmpl", and the data that stands beside them.
//
//go:embed */*
var FS embed.FS
