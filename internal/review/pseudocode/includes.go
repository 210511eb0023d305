package pseudocode

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/tosagen/tosagen/spec"
	"github.com/tosagen/tosagen/templates"
)

func (k *checker) includes(c *Code, chapters *Chapters) {
	included := map[string]spec.Pos{}
	for _, s := range chapters.sections {
		for _, i := range s.includes {
			included[i.target] = i.pos
			if problem := k.include(i); problem != "" {
				k.report(Problem{BadInclude, i.pos, k.operatorIn(i.target), i.target, problem})
			}
		}
	}
	for _, op := range k.spec.Operators {
		table := generatedFolder + operatorsFolder + "/" + op.Name + ".adoc"
		if _, ok := included[table]; !ok {
			place, ok := included[pseudocodeFolder+operatorPath(op.Name)]
			if !ok {
				place = op.Pos
			}
			k.report(Problem{BadInclude, place, op.Name, table, "no chapter includes its table, " + table})
		}
	}
	for _, f := range c.Files {
		target, isStray := pseudocodeFolder+f.Path, f.Operator() != k.operatorOf(f)
		if _, ok := included[target]; !ok && !isStray {
			k.report(Problem{BadInclude, f.start(), f.Operator(), target, "no chapter includes this file"})
		}
	}
}

// operatorIn returns the operator that a file is named after, or "".
func (k *checker) operatorIn(target string) string {
	if name := strings.TrimSuffix(path.Base(target), path.Ext(target)); k.operators[name] != nil {
		return name
	}
	return ""
}

// include says what is wrong with a directive, or returns "".
func (k *checker) include(i include) string {
	absent := "the chapter includes " + i.target + ", which "
	if file, ok := strings.CutPrefix(i.target, generatedFolder); ok {
		if name, isTable := strings.CutPrefix(file, operatorsFolder+"/"); isTable {
			if operator, _ := strings.CutSuffix(name, ".adoc"); k.operators[operator] == nil || operator == name {
				return absent + "is the table of no operator" + k.operatorHint(operator)
			}
		} else if _, err := fs.Stat(templates.FS, "adoc/"+file+".tmpl"); err != nil {
			return absent + "is not generated"
		}
	}
	if file, ok := strings.CutPrefix(i.target, pseudocodeFolder); ok && path.Ext(file) == extension {
		switch f := k.files[path.Clean(file)]; {
		case f == nil:
			return absent + "does not exist" + k.hint(file, func() []string { return sortedKeys(k.files) })
		case len(f.Statements) > 0 && f.Statements[0].Pos.Line < i.firstLine:
			return fmt.Sprintf("the chapter includes %s from line %d, but its code starts on line %d",
				i.target, i.firstLine, f.Statements[0].Pos.Line)
		}
	}
	if i.isMissing {
		return absent + "does not exist"
	}
	return ""
}
