package engine

import (
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/tosagen/tosagen/gen/internal/text"
)

var sprigFunctions = []string{"join", "upper", "lower", "replace", "trimPrefix", "trimSuffix", "repeat", "indent", "nindent", "until", "add", "sub", "list", "dict", "default", "ternary"}

var functions = sync.OnceValue(func() template.FuncMap {
	all := sprig.TxtFuncMap()
	allowed := template.FuncMap{"pascal": text.Pascal, "camel": text.Camel, "snake": text.Snake, "comment": text.Comment}
	for _, name := range sprigFunctions {
		allowed[name] = all[name]
	}
	return allowed
})
