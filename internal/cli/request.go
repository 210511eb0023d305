package cli

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/cli/config"
	"github.com/tosagen/tosagen/internal/review/query"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

// request is an output, with what it names already read and resolved.
type request struct {
	config.Output
	spec    *spec.Spec     // less the excluded operators
	whole   *spec.Spec     // with them
	options gen.Options    // those that every output takes
	data    map[string]any // what the data files hold
}

// prepare reads and resolves what an output names.
func (b *build) prepare(o config.Output) (request, error) {
	r := request{Output: o, spec: b.spec, whole: b.spec}
	r.options.Warn = func(d spec.Diagnostic) { warn(b.cmd, d) }
	var err error
	if r.options.Overrides, err = readOverrides(o.Overrides); err != nil {
		return r, err
	}
	for _, override := range r.options.Overrides {
		b.inputs.add(override.Name)
	}
	b.inputs.add(templateFiles(o.Template)...)
	if r.options.Conditions, err = readConditions(o.Conditions); err != nil {
		return r, err
	}
	b.inputs.add(r.options.Conditions.Name)
	for _, path := range o.Data {
		b.inputs.add(path)
	}
	if r.data, err = readData(o.Data); err != nil {
		return r, err
	}
	if r.options.Backend, err = b.loadBackend(o.Backend); err != nil {
		return r, err
	}
	if o.Target.Text != "" {
		if r.options.Target, err = b.spec.ParseTarget(o.Target.Text); err != nil {
			return r, o.Target.Fault(err)
		}
		warnOfTarget(b.cmd, b.spec, r.options.Target)
	} else if o.Target.Pos != (spec.Pos{}) {
		r.options.Warn(spec.Diagnostic{Pos: o.Target.Pos, Message: "target is empty, and counts as not given"})
	}
	for _, name := range o.Exclude {
		op, err := query.FindOperator(b.spec, name.Text)
		if err != nil {
			return r, name.Fault(err)
		}
		r.spec = r.spec.Without(op.Name)
	}
	return r, nil
}

// loadBackend reads each file once, so that it warns once. It returns nil for no path.
func (b *build) loadBackend(path string) (*gen.Backend, error) {
	if path == "" || b.backends[path] != nil {
		return b.backends[path], nil
	}
	b.inputs.add(compile.BackendFiles(path)...)
	source, err := readSource(path)
	if err != nil {
		return nil, err
	}
	backend, err := gen.ParseBackend(b.spec, source)
	if err != nil {
		return nil, err
	}
	warn(b.cmd, backend.Warnings()...)
	b.backends[path] = backend
	return backend, nil
}

// templateFiles returns a template, or a folder's templates and manifest. Rendering reports what cannot be read.
func templateFiles(path string) []string {
	if path == "" {
		return nil
	}
	files := []string{path, filepath.Join(path, "manifest.yaml")}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".tmpl" {
			files = append(files, filepath.Join(path, name))
		}
		return err
	})
	return files
}
