package suite

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/suite/index"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// inert keeps a message, which users write, from giving an order to lit or to mlir-opt when it stands in a comment.
var inert = strings.NewReplacer(
	"RUN:", "RUN :", "XFAIL:", "XFAIL :", "REQUIRES:", "REQUIRES :", "UNSUPPORTED:", "UNSUPPORTED :",
	"ALLOW_RETRIES:", "ALLOW_RETRIES :", "DEFINE:", "DEFINE :", "END.", "END .",
	"expected-", "expected ", "-----", "- - -",
)

// anyError expects an error on the next line, in whatever words.
const anyError = "// expected-error@+1 {{}}\n"

// litFile returns the tests of one operator as one file, in which each is a part of its own.
func litFile(tests []written, options Options) File {
	var text bytes.Buffer
	fmt.Fprintf(&text, "// %s\n// RUN: mlir-opt %%s --split-input-file --verify-diagnostics "+
		"--tosa-attach-target=\"%s\" --tosa-validate=strict-op-spec-alignment\n",
		options.Marker, attachedTarget(options))
	for i, test := range tests {
		if i > 0 {
			text.WriteString("\n// -----\n")
		}
		fmt.Fprintf(&text, "\n// %s\n%s", test.summary(), test.withExpectation())
	}
	return File{strings.ToLower(tests[0].Operator) + "." + string(index.MLIR), text.Bytes()}
}

// withExpectation puts the expectation above the operation that breaks a rule. If several do, a compiler may blame
// any of them, so the whole test becomes one line.
func (t written) withExpectation() string {
	if t.Verdict == index.Legal {
		return string(t.data)
	}
	line := t.violations[0].Place.Line
	isElsewhere := func(v judge.Violation) bool { return v.Place.Line != line || v.Rule == judge.RuleGraph }
	if slices.ContainsFunc(t.violations, isElsewhere) {
		return anyError + strings.Join(strings.Fields(string(t.data)), " ") + "\n"
	}
	lines := strings.SplitAfter(string(t.data), "\n")
	indent := strings.TrimSuffix(lines[line-1], strings.TrimLeft(lines[line-1], " "))
	return strings.Join(slices.Insert(lines, line-1, indent+anyError), "")
}

// attachedTarget spells the target as the options of --tosa-attach-target.
func attachedTarget(options Options) string {
	target := options.Target
	version := target.Version.String()
	if target.Version != (spec.Version{Major: 1}) {
		version += ".draft" // as every MLIR so far calls 1.1
	}
	text := "specification_version=" + version + " level=" + strings.ToLower(target.Level)
	var profiles, extensions []string
	for _, name := range target.Profiles {
		profiles = append(profiles, mlirtable.ProfileName(name))
	}
	for _, name := range target.Extensions {
		if spelled := options.MLIR.Extension(mlirtable.ExtensionName(name)); !slices.Contains(extensions, spelled) {
			extensions = append(extensions, spelled)
		}
	}
	text += " profiles=" + strings.Join(profiles, ",")
	if extensions != nil {
		text += " extensions=" + strings.Join(extensions, ",")
	}
	return text
}
