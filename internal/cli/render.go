package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func newRenderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render --template PATH",
		Short: "Render a template of your own, or a folder of them",
		Long: `Render a Go text/template on the resolved model. A folder of templates needs a manifest.yaml.

With --region NAME, only the lines between "tosagen:begin NAME" and "tosagen:end NAME" in the
output file are replaced.`,
		Example: `  tosagen render --template casts.py.tmpl --target TOSA-1.0+INT -o casts.py
  tosagen render --template enum.tmpl --region operators -o ops.h
  tosagen render --template kernels --set package=kernels -o generated`,
	}
	j := newJob(cmd)
	j.addRuleFlags(cmd)
	var values, data, names []string
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if j.Template == "" {
			return errors.New("--template is missing; give a file or a folder")
		}
		if j.Values, err = parseValues(values); err != nil {
			return err
		}
		if j.Data, err = parseData(data); err != nil {
			return err
		}
		j.Names, err = parseNames(names)
		return err
	}
	flags := cmd.Flags()
	flags.StringVar(&j.Template, "template", "", "the `path` of a template, or of a folder with a manifest.yaml")
	flags.StringVarP(&j.Path, "output", "o", "", "the `path` of the file, or for a folder of templates the folder, to write (default standard output)")
	flags.StringVar(&j.Region, "region", "", "replace only the marked region of this `name` in the output file")
	flags.StringArrayVar(&values, "set", nil, "a `key=value` that templates see as .Values.key")
	flags.StringArrayVar(&data, "data", nil, "a YAML or JSON file, `NAME=FILE`, that templates see as .Data.NAME")
	flags.StringArrayVar(&names, "names", nil, "an entry, `map.from=to`, of the name map that templates see as .Names.map")
	return cmd
}

func parseValues(flags []string) (map[string]string, error) {
	values := map[string]string{}
	for _, flag := range flags {
		key, value, ok := strings.Cut(flag, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("--set %s is not key=value", flag)
		}
		values[key] = value
	}
	return values, nil
}

func parseData(flags []string) (map[string]string, error) {
	paths := map[string]string{}
	for _, flag := range flags {
		name, path, _ := strings.Cut(flag, "=")
		if name == "" || path == "" {
			return nil, fmt.Errorf("--data %s is not NAME=FILE", flag)
		}
		if earlier, ok := paths[name]; ok {
			return nil, fmt.Errorf("--data gives the name %s to both %s and %s", name, earlier, path)
		}
		paths[name] = path
	}
	return paths, nil
}

func parseNames(flags []string) (map[string]map[string]string, error) {
	names := map[string]map[string]string{}
	for _, flag := range flags {
		key, to, hasValue := strings.Cut(flag, "=")
		name, from, hasMap := strings.Cut(key, ".")
		if !hasValue || !hasMap {
			return nil, fmt.Errorf("--names %s is not map.from=to, as cpp.fp16_t=half is", flag)
		}
		if names[name] == nil {
			names[name] = map[string]string{}
		}
		names[name][from] = to
	}
	return names, nil
}
