//go:build mlir

package mlirproof

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// unknown is the generated package's Unknown.
const unknown = -1 << 63

var mlirTypes = map[spec.Type]string{
	"bool_t": "i1", "fp16_t": "f16", "fp32_t": "f32", "fp8e4m3_t": "f8E4M3FN", "fp8e5m2_t": "f8E5M2",
}

var enumKeywords = map[string]string{"nan_propagation_mode_t": "nan_mode", "resize_mode_t": "resize_mode", "rounding_mode_t": "rounding_mode"}

func elementType(t spec.Type) string { return cmp.Or(mlirTypes[t], t.Short()) }

func literal(t spec.Type, n int) string {
	if strings.Contains(string(t), "f") {
		return fmt.Sprintf("%d.0", n)
	}
	return strconv.Itoa(n)
}

func commas(numbers []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

func (v value) mlirType() string {
	if v.Form == "ints" {
		return fmt.Sprintf("!tosa.shape<%d>", len(v.Numbers))
	}
	text := "tensor<"
	for _, n := range v.Numbers {
		text += strings.Replace(strconv.FormatInt(n, 10), strconv.FormatInt(unknown, 10), "?", 1) + "x"
	}
	return text + elementType(v.Type) + ">"
}

func (v value) dense() string {
	if v.Form == "ints" {
		return fmt.Sprintf("dense<[%s]> : tensor<%dxindex>", commas(v.Numbers), len(v.Numbers))
	}
	return fmt.Sprintf("dense<%s> : %s", literal(v.Type, 0), v.mlirType())
}

func attribute(arg *spec.Argument, v value) string {
	switch {
	case arg.Name == "acc_type":
		return elementType(v.Type)
	case v.Form == "scalar":
		return literal(v.Type, strings.Count(arg.Name, "max")) + " : " + elementType(v.Type)
	case arg.Kind == spec.KindEnum:
		i := slices.IndexFunc(arg.Enum.Values, func(e *spec.EnumValue) bool { return e.Value == v.Numbers[0] })
		return fmt.Sprintf("#tosa.%s<%s>", enumKeywords[arg.Enum.Name], arg.Enum.Values[i])
	case arg.Type == "bool_t":
		return strconv.FormatBool(v.Numbers[0] == 1)
	case arg.Kind == spec.KindScalar:
		return commas(v.Numbers) + " : i32"
	case arg.Kind == spec.KindString:
		return `"x"`
	case arg.Name == "values":
		return v.dense()
	case arg.Name == "perms":
		return strings.Replace("array<i32: "+commas(v.Numbers)+">", ": >", ">", 1)
	}
	return "array<i64: " + commas(v.Numbers) + ">"
}

// program is an operation as MLIR's text, and the constants that feed it.
type program struct {
	parameters, body, operands, operandTypes, results, attributes []string
	constants                                                     []value
}

func (p *program) addInput(v value) {
	name := fmt.Sprintf("%%v%d", len(p.operands))
	p.operands, p.operandTypes = append(p.operands, name), append(p.operandTypes, v.mlirType())
	if v.Form == "tensor" && !v.Constant {
		p.parameters = append(p.parameters, name+": "+v.mlirType())
		return
	}
	op := "tosa.const"
	if v.Form == "ints" {
		op = "tosa.const_shape"
	}
	p.constants = append(p.constants, v)
	p.body = append(p.body, fmt.Sprintf(`%s = %q() <{values = %s}> : () -> %s`, name, op, v.dense(), v.mlirType()))
}

func newProgram(o operation) *program {
	p := &program{}
	for i, arg := range o.op.Arguments {
		values := []value{o.args[i]}
		if o.args[i].Form == "list" {
			values = o.args[i].Members
		}
		for _, v := range values {
			switch {
			case arg.Category == spec.Input:
				p.addInput(v)
			case arg.Category == spec.Output:
				p.results = append(p.results, v.mlirType())
			case v.Form != "" && arg.Kind != spec.KindGraph && o.op.Group != "variable":
				p.attributes = append(p.attributes, arg.Name+" = "+attribute(arg, v))
			}
		}
	}
	return p
}

func join(parts []string) string { return strings.Join(parts, ", ") }

// region returns a block that takes some types, and yields its first argument for each of the results.
func region(types []string, body string, results []string) string {
	var arguments []string
	for i, t := range types {
		arguments = append(arguments, fmt.Sprintf("%%a%d: %s", i, t))
	}
	if body == "" {
		body = fmt.Sprintf(`"tosa.yield"(%s) : (%s) -> ()`, join(slices.Repeat([]string{"%a0"}, len(results))), join(results))
	}
	return fmt.Sprintf("{ ^bb0(%s): %s }", join(arguments), body)
}

func (o operation) text(function string) string {
	p, global, regions := newProgram(o), "", ""
	switch o.op.Name {
	case "COND_IF":
		branch := region(p.operandTypes[1:], "", p.results)
		regions = "(" + branch + ", " + branch + ")"
	case "WHILE_LOOP":
		stop := `%c = "tosa.const"() <{values = dense<0> : tensor<i1>}> : () -> tensor<i1> "tosa.yield"(%c) : (tensor<i1>) -> ()`
		regions = "(" + region(p.operandTypes, stop, nil) + ", " + region(p.operandTypes, "", p.results) + ")"
	}
	operation := fmt.Sprintf(`%q(%s) %s {%s} : (%s) -> (%s)`,
		mlirtable.OperatorName(o.op.Name), join(p.operands), regions, join(p.attributes), join(p.operandTypes), join(p.results))
	if o.op.Group == "variable" {
		content := o.args[slices.IndexFunc(o.op.Arguments, func(a *spec.Argument) bool { return a.Shape == "shape" })].mlirType()
		global = "tosa.variable @state : " + content
		operation = map[string]string{
			"VARIABLE_WRITE": "tosa.variable_write @state, %v0 : " + content, "VARIABLE_READ": "tosa.variable_read @state : " + content,
		}[o.op.Name]
	}
	return fmt.Sprintf("%s\nfunc.func @%s(%s) {\n%s\n%s\nreturn\n}\n", global, function, join(p.parameters), strings.Join(p.body, "\n"), operation)
}

// verdicts runs a validator on the operations, and returns its first error for each, or "" if it accepts that one.
// The target need not be valid.
func verdicts(t *testing.T, opt string, target *spec.Target, operations []operation) []string {
	t.Helper()
	var input bytes.Buffer
	owners := []int{0} // by line
	for i, o := range operations {
		text := o.text(fmt.Sprintf("case%d_", i))
		if i > 0 {
			text = "// -----\n" + text
		}
		input.WriteString(text)
		owners = append(owners, slices.Repeat([]int{i}, strings.Count(text, "\n"))...)
	}
	names := func(list []string, spell func(string) string) string {
		spelled := make([]string, len(list))
		for i, name := range list {
			spelled[i] = spell(name)
		}
		return strings.Join(spelled, ",")
	}
	cmd := exec.CommandContext(t.Context(), opt, "--split-input-file", "--mlir-disable-threading", "--mlir-print-op-on-diagnostic=false",
		fmt.Sprintf("--tosa-attach-target=specification_version=1.0 level=%s profiles={%s} extensions={%s}", strings.ToLower(target.Level),
			names(target.Profiles, mlirtable.ProfileName), names(target.Extensions, mlirtable.ExtensionName)),
		"--tosa-validate=strict-op-spec-alignment")
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = &input, &stderr
	accepted, err := cmd.Output()
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != 0 && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%s: %v\n%s", opt, err, stderr.Bytes()[max(0, stderr.Len()-3000):])
	}
	errs := make([]string, len(operations))
	for _, match := range regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error: (.*)`).FindAllStringSubmatch(stderr.String(), -1) {
		line, _ := strconv.Atoi(match[1])
		i := owners[line]
		errs[i] = cmp.Or(errs[i], match[2])
	}
	printed := map[string]bool{}
	for _, name := range regexp.MustCompile(`case\d+_`).FindAllString(string(accepted), -1) {
		printed[name] = true
	}
	for i, message := range errs {
		if printed[fmt.Sprintf("case%d_", i)] != (message == "") {
			t.Fatalf("the output and the errors of %s disagree on\n%s%s\n%.500s", opt, operations[i].text("f"), message, &stderr)
		}
	}
	return errs
}
