package compile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/input/textfile"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/spec"
)

// maxExtends is the most files in a chain of "extends".
const maxExtends = 16

// basePath returns the file that another extends. A relative name starts from that one's folder.
func basePath(file, written string) string {
	if written = filepath.FromSlash(strings.ReplaceAll(written, `\`, "/")); filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(filepath.Dir(file), written)
}

// BackendFiles returns a backend file and those that it extends, as far as they can be read.
func BackendFiles(path string) []string {
	var files []string
	for path != "" && len(files) < maxExtends {
		files = append(files, path)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			break // a pipe cannot be read twice
		}
		data, _ := textfile.Read(path)
		source := spec.Source{Name: path, Data: data}
		path = ""
		_ = yamlfile.ReadWith(source, backendFormat, func(root yamlfile.Node) yamlfile.Fields {
			if extends := root.Get("extends"); extends.IsText() {
				path = basePath(source.Name, extends.Text())
			}
			return yamlfile.Fields{}
		})
	}
	return files
}

// readBase reads the file that this one extends. It reports false, after a fault, if there is nothing to build on.
func (r *backendReader) readBase(n yamlfile.Node) bool {
	written := n.Text()
	if !n.IsText() {
		return false
	}
	path := basePath(r.Pos.File, written)
	if i := slices.IndexFunc(r.chain, func(file string) bool { return textfile.Same(file, path) }); i >= 0 {
		n.Errorf("the files extend each other in a cycle: %s", strings.Join(append(r.chain[i:], path), ", "))
		return false
	}
	if len(r.chain) >= maxExtends {
		n.Errorf("the files that extend each other pass the limit of %d", maxExtends)
		return false
	}
	data, err := textfile.Read(path)
	if err != nil {
		r.unreadable = fmt.Errorf("%s: extends: %w", n.Pos, err)
		return false
	}
	r.base, err = parseBackend(r.program, spec.Source{Name: path, Data: data}, r.chain)
	if faults, ok := errors.AsType[spec.Diagnostics](err); ok {
		for _, fault := range faults {
			n.ErrorfAt(fault.Pos, "%s", fault.Message)
		}
	} else if _, ok := errors.AsType[*fs.PathError](err); ok {
		r.unreadable = err
	}
	if err == nil {
		r.Target, r.Warnings = r.base.Target, slices.Clone(r.base.Warnings)
	}
	return err == nil
}

// inheritMaxima takes those that the file does not give itself, unless its level is lower still.
func (r *backendReader) inheritMaxima() {
	own := r.Maxima
	r.Maxima = nil
	for _, inherited := range r.base.Maxima {
		isReplaced := slices.ContainsFunc(own, func(m spec.Maximum) bool { return m.Name == inherited.Name })
		most := rules.Unknown
		if r.Target != nil {
			most = check.For(r.program, r.Target).Maximum(inherited.Name)
		}
		if !isReplaced && (most == rules.Unknown || inherited.Value <= most) {
			r.Maxima = append(r.Maxima, inherited)
		}
	}
	r.Maxima = append(r.Maxima, own...)
}

// inheritRules takes the rules of the base, but for those that the file removes or replaces by name.
func (r *backendReader) inheritRules(file yamlfile.Node) {
	var names, dropped []string
	for _, rule := range r.base.restrictions {
		if rule.Name != "" {
			names = append(names, rule.Name)
		}
	}
	for _, item := range file.Get("remove").Items() {
		if name := item.Text(); item.IsText() && !slices.Contains(names, name) {
			item.Errorf("%s has no rule with the name %q%s", r.base.Pos.File, name, phrase.Hint(name, names))
		}
		dropped = append(dropped, item.Text())
	}
	for _, item := range file.Get("rules").Items() {
		if name := item.Get("name"); name.IsText() {
			dropped = append(dropped, name.Text())
		}
	}
	for _, inherited := range r.base.restrictions {
		if inherited.Name == "" || !slices.Contains(dropped, inherited.Name) {
			rule := inherited.copyForAnotherTarget()
			// The rule had an effect on the base, and need have none here.
			r.bindToOperators(rule, file)
			r.addRule(rule)
		}
	}
}

// copyForAnotherTarget returns a rule that is again for all the operators that its file chose.
func (r *restriction) copyForAnotherTarget() *restriction {
	rule, public := *r, *r.Restriction
	rule.Restriction, rule.operators, rule.coversAnyType = &public, r.chosen, false
	return &rule
}

// withTarget returns the device as it would be with another target. Its rules have not been tried on that one.
func (b *Backend) withTarget(target *spec.Target) *Backend {
	public := *b.Backend
	public.Target, public.Restrictions = target, nil
	changed := &Backend{Backend: &public}
	for _, original := range b.restrictions {
		rule := original.copyForAnotherTarget()
		changed.restrictions = append(changed.restrictions, rule)
		public.Restrictions = append(public.Restrictions, rule.Restriction)
	}
	return changed
}
