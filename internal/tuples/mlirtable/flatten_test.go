package mlirtable_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
)

func TestARepeatedTupleStandsOnceInALargeGroup(t *testing.T) {
	const row = `<typesupport mode="all" version_added="1.0"><op_profile name="PRO-INT"/>
		<type_set name="S" values="bool_t i8_t i16_t i32_t"/>
		<type_bind type="in_t" set="S"/><type_bind type="out_t" set="S"/><type_bind type="in_zp_t" set="S"/></typesupport>`
	table, err := mlirtable.New(testspec.Small(t, "</types>", "</types>"+strings.Repeat(row, 2)), mlirtable.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := len(table.Profiles[0].Groups[0].Entries); got != 4*4*4 {
		t.Errorf("the group has %d entries, want 64", got)
	}
}
