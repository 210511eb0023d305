package pseudocode_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestRoutinesGiveChecksWithoutLayout(t *testing.T) {
	code, err := pseudocode.Load(folder(map[string]string{
		"operators/FLIP.tosac": `ERROR_IF( n>>1<2 /* half */ &&
    !is_same<in_t,i8_t>() ); // why
for_each(0 <= i < n) {
    if (wide) REQUIRE(halve(i) > 0); else { ERROR_IF(i is not even); }
}`,
		"library/halve.tosac": `int32_t halve<in_t>(in_t n) {
    if (n == 0) { return 0; }
    ERROR_IF(n%2 != 0)
    return n / 2;
}`,
	}), "code")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, routine := range code.Routines() {
		for _, check := range routine.Checks {
			line := fmt.Sprintf("%s %s: %s", routine.Name, check.Pos, check.Text)
			for _, guard := range check.Guards {
				line += " | " + guard.Text
			}
			got = append(got, line)
		}
		for _, call := range routine.Calls {
			got = append(got, fmt.Sprintf("%s calls %s under %d", routine.Name, call.Function, len(call.Guards)))
		}
	}
	want := []string{
		"halve code/library/halve.tosac:3:5: ERROR_IF(n % 2 != 0) | unless (n == 0)",
		"FLIP code/operators/FLIP.tosac:1:1: ERROR_IF(n >> 1 < 2 && !is_same<in_t, i8_t>())",
		"FLIP code/operators/FLIP.tosac:4:15: REQUIRE(halve(i) > 0) | for_each(0<=i<n) | if (wide)",
		"FLIP code/operators/FLIP.tosac:4:45: ERROR_IF(i is not even) | for_each(0<=i<n) | unless (wide)",
		"FLIP calls is_same under 0",
		"FLIP calls halve under 2",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
