package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/spec"
)

// inputFiles are the files that a command reads. deliver replaces none of them, under whatever name.
type inputFiles []fs.FileInfo

// add passes over a file that is not there, which is in no danger.
func (files *inputFiles) add(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			*files = append(*files, info)
		}
	}
}

// addSpec adds a specification and its schema, as flags name them.
func (files *inputFiles) addSpec(xml, xsd string) {
	if xsd != spec.BuiltinName {
		files.add(xsd)
	}
	switch xml {
	case "", spec.BuiltinName:
	case stdinPath:
		if info, err := os.Stdin.Stat(); err == nil {
			*files = append(*files, info)
		}
	default:
		files.add(xml, schemaBeside(xml))
	}
}

func (files inputFiles) guard(outputs []gen.Output) error {
	for _, output := range outputs {
		for _, file := range output.Files {
			path := filepath.Join(output.Dir, file.Path)
			info, err := os.Stat(path)
			if err != nil || !info.Mode().IsRegular() {
				continue
			}
			if slices.ContainsFunc(files, func(input fs.FileInfo) bool { return os.SameFile(input, info) }) {
				return fmt.Errorf("%s is an input; choose another output", path)
			}
		}
	}
	return nil
}
