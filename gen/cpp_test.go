package gen_test

import (
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

func TestANamespaceThatWouldNotCompileIsRefused(t *testing.T) {
	for _, namespace := range []string{
		"class", "acme::new", "co_await::x", "acme::std", "NULL", "a::", "a:b", "3d", "size_t", "int64_t::x",
	} {
		_, err := gen.CPP(small(t), gen.CPPOptions{Namespace: namespace})
		wantError(t, err, "is no name for a C++ namespace")
	}
	wantText(t, must(t)(gen.CPP(small(t), gen.CPPOptions{Namespace: "Class::classy"})), "namespace Class::classy {")
}

func TestANameThatWouldNotCompileIsRefused(t *testing.T) {
	anySchema := spec.Source{Name: "any.xsd", Data: []byte(
		`<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="tosa"/></xs:schema>`)}
	for _, c := range []struct{ old, new, want string }{
		{"PRO-FP", "do", `small.xml:7:5: do would be called "do"`},
		{"PRO-FP", "PRO-or", `small.xml:7:5: PRO-or would be called "or"`},
		{"PRO-FP", "PRO-", `small.xml:7:5: PRO- would be called ""`},
		{"EXT-DYNAMIC", "EXT-", `small.xml:16:5: EXT- would be called ""`},
		{"max_kernel", "max_", `small.xml:31:5: MAX_ would be called ""`},
		{"edge_mode_t", "value_t", `small.xml:107:3: value_t would be called Value`},
		{"FLIP", "E_O_F", `small.xml:81:7: E_O_F would be called "EOF"`},
		{"edge_mode_t", "e_o_f_t", `small.xml:107:3: e_o_f_t would be called "EOF"`},
	} {
		xml := strings.ReplaceAll(testenv.Small(t, " bs32_fp8ue8m0_set_t", ""), c.old, c.new)
		s, err := spec.Parse(spec.Source{Name: "small.xml", Data: []byte(xml)}, anySchema)
		if err == nil {
			_, err = gen.CPP(s, gen.CPPOptions{})
		}
		wantError(t, err, c.want)
	}
}
