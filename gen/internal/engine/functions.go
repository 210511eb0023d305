package engine

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/tuples/mlirtable"
	"github.com/tosagen/tosagen/spec"
)

// sprigFunctions are those whose result follows from their arguments alone, and that change none of them.
var sprigFunctions = strings.Fields(`
	upper lower trim trimAll trimPrefix trimSuffix substr trunc contains hasPrefix hasSuffix
	wrap cat splitList toString toStrings sortAlpha plural quote squote
	add add1 sub mul div mod max min int
	list first last rest initial append prepend concat reverse uniq compact
	dict default empty coalesce ternary fail`)

// Templates are untyped, so their functions take any value.
var ownFunctions = template.FuncMap{
	"pascal": func(name any) string { return text.Pascal(fmt.Sprint(name)) },
	"camel":  func(name any) string { return text.Camel(fmt.Sprint(name)) },
	"snake":  func(name any) string { return text.Snake(fmt.Sprint(name)) },

	"comment":       func(words any) string { return text.Comment(fmt.Sprint(words)) },
	"quoteGo":       func(words any) string { return strconv.Quote(fmt.Sprint(words)) },
	"quoteCpp":      func(words any) string { return text.QuoteCPP(fmt.Sprint(words)) },
	"quoteTableGen": func(words any) string { return text.QuoteTableGen(fmt.Sprint(words)) },
	"quoteAdoc":     func(words any) string { return text.AsciiDocCell(fmt.Sprint(words)) },
	"quoteMarkdown": func(words any) string { return phrase.MarkdownText(fmt.Sprint(words)) },
	"toJson":        func(value any) (string, error) { return toJSON(value, "") },
	"toPrettyJson":  func(value any) (string, error) { return toJSON(value, "  ") },

	"repeat":          repeat,
	"replace":         replace,
	"regexReplaceAll": regexReplaceAll,
	"indent":          indent,
	"nindent":         nindent,
	"until":           until,

	"shortName":       spec.ShortName,
	"mlirType":        mlirtable.TypeName,
	"joinRequirement": joinRequirement,
	"narrow":          narrow,
	"operator":        operator,

	"index":   index,
	"keys":    keys,
	"hasKey":  hasKey,
	"get":     get,
	"has":     has,
	"without": without,
}

var functions = sync.OnceValue(func() template.FuncMap {
	all, allowed := sprig.TxtFuncMap(), maps.Clone(ownFunctions)
	for _, name := range sprigFunctions {
		allowed[name] = all[name]
	}
	allowed["join"] = joinWith(all["toStrings"].(func(any) []string))
	// The plain forms of these hide a faulty pattern.
	for _, name := range []string{"Match", "Find"} {
		allowed["regex"+name] = all["mustRegex"+name]
	}
	return allowed
})

// FunctionNames returns every function that templates have beside text/template's own, sorted.
func FunctionNames() []string { return slices.Sorted(maps.Keys(functions())) }

func joinRequirement(and, or string, requirement any) (string, error) {
	r, ok := requirement.(spec.Requirement)
	if alternative, isOne := requirement.(spec.Alternative); isOne {
		r = spec.Requirement{alternative}
	} else if !ok {
		return "", fmt.Errorf("a %T is no requirement", requirement)
	}
	alternatives := make([]string, len(r))
	for i, alternative := range r {
		alternatives[i] = strings.Join(alternative.Names(), and)
	}
	return strings.Join(alternatives, or), nil
}

func narrow(target string, s *spec.Spec) (*spec.Spec, error) {
	t, err := s.ParseTarget(target)
	if err != nil {
		return nil, err
	}
	return s.Narrow(t), nil
}

// operator fails where Spec.Operator would give nil, which a template could pass over in silence.
func operator(name string, s *spec.Spec) (*spec.Operator, error) {
	if op := s.Operator(name); op != nil {
		return op, nil
	}
	var names []string
	for _, op := range s.Operators {
		names = append(names, op.Name)
	}
	return nil, fmt.Errorf("there is no operator %q%s", name, phrase.Hint(name, names))
}
