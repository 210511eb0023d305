package gen

import (
	"cmp"
	"sync"

	"github.com/tosagen/tosagen/gen/internal/adoc"
	"github.com/tosagen/tosagen/gen/internal/engine"
	"github.com/tosagen/tosagen/spec"
)

// AsciiDocOptions are the options of [AsciiDoc].
type AsciiDocOptions struct {
	Options
	// ComplianceMeta adds compliance.meta: MLIR's table, unformatted, as upstream's generator writes it.
	ComplianceMeta bool
}

// AsciiDoc renders the fragments that the specification's chapters include. Set the result's Dir, and give it to
// [Write] or [Check].
func AsciiDoc(s *spec.Spec, options AsciiDocOptions) (Output, error) {
	s, err := options.narrowTypes(s)
	if err != nil {
		return Output{}, err
	}
	set, err := options.parse("adoc")
	if err != nil {
		return Output{}, err
	}
	// The three parts take about the same time.
	var parts [3]adocPart
	var running sync.WaitGroup
	running.Go(func() {
		declarations := adoc.NewDeclarations(s)
		for _, name := range []string{"version.adoc", "profiles.adoc", "profile_extensions.adoc", "levels.adoc", "enums.adoc"} {
			parts[0].add(name)(engine.Execute(set, name+".tmpl", declarations))
		}
		for _, op := range s.Operators {
			parts[0].add("operators/" + op.Name + ".adoc")(engine.Execute(set, "operator.adoc.tmpl", adoc.NewOperator(s, op)))
		}
	})
	if options.ComplianceMeta {
		running.Go(func() { parts[2].add("compliance.meta")(complianceMeta(s, set)) })
	}
	parts[1].add("profile_ops.adoc")(engine.Execute(set, "profile_ops.adoc.tmpl", adoc.NewAppendix(s)))
	running.Wait()

	output := Output{Owns: []string{"*.adoc", "operators/*.adoc"}}
	for _, part := range parts {
		if part.err != nil {
			return Output{}, part.err
		}
		output.Files = append(output.Files, part.files...)
	}
	return output, nil
}

type adocPart struct {
	files []File
	err   error // the first
}

func (p *adocPart) add(path string) func([]byte, error) {
	return func(data []byte, err error) {
		p.files = append(p.files, File{path, data})
		p.err = cmp.Or(p.err, err)
	}
}
