package gen_test

import (
	"fmt"
	"log"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/spec"
)

func ExampleTemplate() {
	s, err := spec.Load(spec.BuiltinName, "")
	if err != nil {
		log.Fatal(err)
	}
	target, err := s.ParseTarget("TOSA-1.0+INT")
	if err != nil {
		log.Fatal(err)
	}
	template := spec.Source{Name: "argmax.tmpl", Data: []byte(`{{range (operator "ARGMAX" .Spec).Signatures}}{{.}}{{end}}`)}
	text, err := gen.Template(s, template, gen.TemplateOptions{Options: gen.Options{Target: target}})
	fmt.Println(string(text), err)
	// Output: i8_t, i32_t <nil>
}

func ExampleCheck() {
	s, err := spec.Load(spec.BuiltinName, "")
	if err != nil {
		log.Fatal(err)
	}
	table, err := gen.MLIR(s, gen.MLIROptions{Release: "22", SkipUnknown: true})
	if err != nil {
		log.Fatal(err)
	}
	// gen.Write takes the same outputs, and mends what Check reports.
	differences, err := gen.Check(gen.Output{Dir: "include", Files: []gen.File{{Path: "TosaComplianceData.h.inc", Data: table}}})
	fmt.Println(len(differences), differences[0].State, err)
	// Output: 1 missing <nil>
}
