package tosafile

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// An fbs is a schema's declarations: the members of each enum, union and table, as they are written.
type fbs map[string][]string

func readSchema(t *testing.T, path string) fbs {
	t.Helper()
	text := regexp.MustCompile(`//.*|\([^)]*\)`).ReplaceAllString(testenv.ReadFile(t, path), "")
	declarations := fbs{}
	declaration := regexp.MustCompile(`(?:enum|union|table) (\w+)[^{]*\{([^}]*)\}`)
	for _, match := range declaration.FindAllStringSubmatch(text, -1) {
		members := strings.Join(strings.Fields(match[2]), "")
		declarations[match[1]] = strings.FieldsFunc(members, func(r rune) bool { return r == ',' || r == ';' })
	}
	return declarations
}

// slots returns the name and the type in each slot of a table. A union takes two.
func (f fbs) slots(table string) (names, types []string) {
	for _, member := range f[table] {
		name, declared, _ := strings.Cut(member, ":")
		if declared == "Attribute" {
			names, types = append(names, name+"_type"), append(types, declared)
		}
		names, types = append(names, name), append(types, declared)
	}
	return names, types
}

func eachSchema(t *testing.T, test func(t *testing.T, path string)) {
	for _, name := range []string{"tosa_1.0.fbs", "tosa_1.1.fbs"} {
		t.Run(name, func(t *testing.T) { test(t, testenv.Models(t, "schema", name)) })
	}
}

var enumsByName = map[string]*enum{
	"DType": dataTypes, "ResizeMode": resizeModes, "NanPropagationMode": nanModes, "RoundingMode": roundingModes,
	"BlockSize": blockSizes, "Op": operators,
}

func TestEnumsHaveTheSchemasNumbers(t *testing.T) {
	eachSchema(t, func(t *testing.T, path string) {
		schema := readSchema(t, path)
		if len(schema["Op"]) < 76 {
			t.Fatalf("the schema has only the operators %v", schema["Op"])
		}
		for enumName, ours := range enumsByName {
			number := -1
			for _, member := range schema[enumName] {
				name, given, isGiven := strings.Cut(member, "=")
				if number++; isGiven {
					number, _ = strconv.Atoi(given)
				}
				if slices.Index(ours.names, name) != number {
					t.Errorf("%s %s has the number %d", enumName, name, number)
				}
			}
		}
		for _, name := range dataTypes.names[1:] {
			if encodingOf(name).bits == 0 {
				t.Errorf("%s has no encoding", name)
			}
		}
	})
}

func TestFieldsHaveTheSchemasSlots(t *testing.T) {
	tables := map[string]struct {
		keys   []string
		fields []field
	}{
		"TosaGraph":       {graphKeys, []field{graphVersion, graphRegions, graphSoftwareVersion}},
		"Version":         {nil, []field{versionMajor, versionMinor, versionPatch, versionDraft}},
		"SoftwareVersion": {nil, []field{softwareVariant}},
		"TosaRegion":      {nil, []field{regionName, regionBlocks}},
		"OpLocation":      {nil, []field{locationText}},
		"TosaShape":       {shapeKeys, []field{shapeName, shapeRank, shapeData}},
		"TosaBasicBlock": {blockKeys, []field{
			blockName, blockOperators, blockTensors, blockInputs, blockOutputs, blockShapes,
		}},
		"TosaOperator": {operatorKeys, []field{
			operatorOp, operatorAttributeType, operatorAttribute, operatorInputs, operatorOutputs, operatorLocation,
		}},
		"TosaTensor": {tensorKeys, []field{
			tensorName, tensorShape, tensorType, tensorVariable, tensorUnranked, tensorVariableName, tensorScaleType,
			tensorBlockShape, tensorValues.data, tensorValues.offset, tensorValues.size, tensorScales.data,
			tensorScales.offset, tensorScales.size,
		}},
	}
	eachSchema(t, func(t *testing.T, path string) {
		schema := readSchema(t, path)
		for _, table := range slices.Sorted(maps.Keys(tables)) {
			ours := tables[table]
			names, _ := schema.slots(table)
			if ours.keys != nil && !slices.Equal(ours.keys[:len(names)], names) {
				t.Errorf("%s has the keys %v", table, names)
			}
			if ours.keys != nil {
				names = ours.keys // which go on past the end of an older schema
			}
			for _, f := range ours.fields {
				if len(names) > 0 && slices.Index(names, f.name) != f.slot {
					t.Errorf("%s has no %s in slot %d", table, f.name, f.slot)
				}
			}
		}
	})
}

func TestAttributeTablesAreTheSchemas(t *testing.T) {
	forms := map[string][]form{
		"int32": {asInt32}, "bool": {asBool}, "[int32]": {asInt32s}, "DType": {asDataType},
		"string": {asString, asGraphName}, "[ubyte]": {asBytes, asElement},
	}
	eachSchema(t, func(t *testing.T, path string) {
		schema := readSchema(t, path)
		for i, table := range schema["Attribute"] {
			if attributeTableNumber(table) != int64(i+1) {
				t.Fatalf("%s has the number %d", table, i+1)
			}
			ours := attributeFields[operators.names[i+1]]
			names, types := schema.slots(table)
			// These schemas are older than CAST's one attribute.
			if len(ours) != len(names) && table != "CastAttribute" {
				t.Fatalf("%s has the fields %v", table, names)
			}
			for slot, name := range names {
				member := ours[slot]
				isItsEnum := member.form == asEnum && member.enum == enumsByName[types[slot]]
				if member.name != name || !isItsEnum && !slices.Contains(forms[types[slot]], member.form) {
					t.Errorf("%s has %s: %s in slot %d", table, name, types[slot], slot)
				}
			}
		}
	})
}
