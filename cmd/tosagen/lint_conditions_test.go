package main

import (
	"path/filepath"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

func TestLintComparesConditionsWithPseudocode(t *testing.T) {
	e := editor{t, copyDir(t, testenv.Root(t, "internal", "review", "compare", "testdata"))}
	e.write("tosa.xml", testenv.Small(t))
	const blur = "pseudocode/operators/BLUR2D.tosac"
	const lint = "tosagen lint --pseudocode pseudocode --ignore pseudocode-name"
	const compare = lint + " --conditions conditions.yaml"
	e.run(0, compare+" -v", "ran 9 ERROR_IFs on ", "9 agree")
	e.run(2, "tosagen lint --conditions builtin", "--conditions needs --pseudocode")
	e.run(2, lint+" --conditions nowhere.yaml", "nowhere.yaml")
	e.run(2, compare+" --write-baseline conditions.yaml", "input")

	e.edit(blur, "step_x < 1", "step_x < 2")
	e.run(0, lint)
	e.run(1, compare, blur+":1:1: error: BLUR2D: only the pseudocode refuses input=", "[condition-differs]")
	e.run(0, compare+" --ignore condition-differs:blur2d")
	e.run(0, compare+" --write-baseline baseline.json && "+compare+" --baseline baseline.json")

	// Only the key in the section "lint" asks for the comparison.
	config := filepath.Join("tools", "tosagen.yaml")
	e.write(config, "format: 1\nxml: ../tosa.xml\nconditions: ../conditions.yaml")
	e.run(0, lint+" --config tools/tosagen.yaml")
	e.write(config, "format: 1\nxml: ../tosa.xml\nlint: {conditions: ../conditions.yaml}")
	e.run(1, lint+" --config tools/tosagen.yaml", "[condition-differs]")

	e.edit("conditions.yaml", "implied:", "departures: [{statement: 12, note: x}]\nimplied:")
	e.run(1, compare, "statement needs the eight digits")

	e.edit(blur, "int32_t margin", "ERROR_IF(is_byte<in_t>()); while (true) {} int32_t margin")
	e.run(1, lint, "[pseudocode-endless]")
	e.edit(blur, "while (true) {}", "")
	e.run(1, lint, "refuses every operation of 1 tuple", "[refused-tuple]")
}
