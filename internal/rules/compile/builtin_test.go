package compile

import (
	"reflect"
	"testing"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/spec"
)

func TestTheBuiltinConditionsAreTheSameWhenParsedGroupByGroup(t *testing.T) {
	whole, err := parseConditions(spec.Source{Name: builtinConditionsName, Data: tosagen.Conditions()})
	if err != nil {
		t.Fatal(err)
	}
	deferred := BuiltinConditions()
	if len(deferred.groups) != len(whole.groups) || !reflect.DeepEqual(deferred.facts, whole.facts) {
		t.Fatal(`put "arguments" before "conditions", and start each group with a line "  - operators:"`)
	}
	for i, g := range deferred.groups {
		g.parse()
		parsed := *g
		parsed.parse = nil
		if !reflect.DeepEqual(&parsed, whole.groups[i]) {
			t.Errorf("%s: the group differs; list its operators in capitals and brackets",
				whole.groups[i].operators.pos)
		}
	}
}
