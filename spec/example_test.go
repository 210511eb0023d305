package spec_test

import (
	"fmt"
	"log"

	"github.com/tosagen/tosagen/spec"
)

func Example() {
	s, err := spec.Load(spec.BuiltinName, "")
	if err != nil {
		log.Fatal(err)
	}
	target, err := s.ParseTarget("TOSA-1.0+INT+int16")
	if err != nil {
		log.Fatal(err)
	}
	argmax := s.Operator("ARGMAX")
	fmt.Println(argmax.Slots)
	for _, signature := range argmax.Signatures() {
		if signature.AllowedBy(target) {
			fmt.Println(signature, "from", signature.Offers()[0].Requires)
		}
	}
	// Output:
	// [input output]
	// i8_t, i32_t from PRO-INT
	// i16_t, i32_t from EXT-INT16
}

func ExampleParse() {
	_, err := spec.Parse(spec.Source{Name: "tosa.xml", Data: []byte("<tosa>\n  <version>\n</tosa>")}, spec.Source{})
	fmt.Println(err)
	// Output: tosa.xml:3:1: </tosa> does not close <version> of line 2
}
