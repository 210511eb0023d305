package config

import (
	"fmt"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/suite/index"
)

// testsFields changes the keys that every output has into those of "tests".
func (r reader) testsFields(n yamlfile.Node, o *Output, fields yamlfile.Fields) {
	n.Require("outdir")
	delete(fields, "output")
	delete(fields, "override")
	fields["outdir"] = r.path(&o.Path)
	fields["lang"] = func(n yamlfile.Node) { o.Lang = n.Choice(index.Languages...) }
	fields["mlir"] = func(n yamlfile.Node) { o.MLIR = n.Choice(mlirtext.ReleaseNames()...) }
	fields["operators"] = func(n yamlfile.Node) {
		if words(&o.Operators)(n); o.Operators == nil {
			n.Errorf("operators names none; leave the key out to test all")
		}
	}
}

// CheckTests refuses an option of "tests" that would have no effect. dashes is what stands before an option's name in
// messages.
func (o *Output) CheckTests(dashes string) error {
	if o.MLIR != "" && o.Lang == string(index.TOSA) {
		return fmt.Errorf("%smlir is only for the languages mlir and lit", dashes)
	}
	return nil
}
