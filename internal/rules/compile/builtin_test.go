package compile_test

import (
	"testing"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// BuiltinConditions reads rules late, and would pass over a fault in them.
func TestTheBuiltinConditionsHaveNoFault(t *testing.T) {
	if _, err := compile.ParseConditions(spec.Source{Name: "conditions.yaml", Data: tosagen.Conditions()}); err != nil {
		t.Error(err)
	}
}
