//go:build !libxml2

package xsd

var engine = validateInGo
