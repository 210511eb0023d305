package pseudocode

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

type set map[string]bool

func (s set) add(names ...string) {
	for _, name := range names {
		s[name] = true
	}
}

// What the pseudocode takes from C and C++, or from the graph that is running, without defining it.
var (
	givenValues = strings.Fields(`true false NULL NaN INFINITY infinity IMPLEMENTATION_DEFINED context level
		graph_result void auto int float size_t bool_t shape_t tensor_t T Type tuple`)
	givenFunctions = strings.Fields(`sizeof static_cast reinterpret_cast get abs min max ceil floor trunc sqrt pow nan
		exp exp2 log log2 sin cos tan tanh erf for_each for_each_data_position`)
	numberType = regexp.MustCompile(`^(i|u?int|fp|bf)(4|8|16|32|48|64)_t$`)
)

// arity is how a function may be called.
type arity struct {
	least, most int // arguments; most is -1 if there is no bound
	generics    int
	parameters  []Variable
}

// globals are the names that mean the same in every file.
type globals struct {
	values    set                 // types too
	functions map[string][]arity  // with no overloads, one that is taken on trust
	symbols   set                 // the symbolic types of all operators
	rowTypes  set                 // the values that rows give them
	explained map[string]mentions // by the section that includes a file, by its path
	discussed set                 // by the sections that belong to no operator
}

func newGlobals(s *spec.Spec, code *Code, chapters *Chapters) *globals {
	condition := []arity{{least: 1, most: 1}}
	g := &globals{values: set{}, symbols: set{}, rowTypes: set{}, discussed: set{}, explained: map[string]mentions{}}
	g.functions = map[string][]arity{
		"ERROR_IF": condition, "REQUIRE": condition, "LEVEL_CHECK": condition, "is_same": {{generics: 2}},
	}
	g.addSpec(s)
	for _, f := range code.Files {
		if f.IsLibrary() {
			g.addDefinitions(f.Statements)
		}
	}
	if chapters != nil {
		g.addChapters(chapters)
	}
	g.values.add(givenValues...)
	g.trust(givenFunctions...)
	return g
}

func (g *globals) trust(functions ...string) {
	for _, name := range functions {
		if g.functions[name] == nil {
			g.functions[name] = []arity{}
		}
	}
}

func (g *globals) addSpec(s *spec.Spec) {
	for _, profile := range s.Profiles {
		g.values.add(profile.Name)
	}
	for _, extension := range s.Extensions {
		g.values.add(extension.Name)
	}
	for _, level := range s.Levels {
		for _, maximum := range level.Maxima {
			g.values.add(maximum.Name)
		}
	}
	for _, enum := range s.Enums {
		g.values.add(enum.Name)
		for _, value := range enum.Values {
			g.values.add(value.Name)
		}
	}
	for _, op := range s.Operators {
		g.symbols.add(op.Symbols...)
		for _, arg := range op.Arguments {
			for _, name := range []string{arg.Type, arg.ElementType} {
				if !slices.Contains(op.Symbols, name) {
					g.values.add(name)
				}
			}
		}
		for _, tuple := range op.Tuples() {
			for _, t := range tuple.Types {
				g.rowTypes.add(string(t))
			}
		}
	}
	maps.Copy(g.values, g.rowTypes)
}

// addDefinitions takes the functions, types and variables that stand outside any function.
func (g *globals) addDefinitions(statements []*Statement) {
	for _, s := range statements {
		if name, overloads := s.definedFunction(); name != "" {
			g.functions[name] = append(g.functions[name], overloads...)
		} else if s.Kind == PlainStatement {
			g.values.add(names(s.Variables)...)
		}
	}
	// An argument that is given by name, as tosa_extra_multiplies is, is a setting that any operator may read.
	Walk(statements, func(s *Statement) {
		s.walkExprs(func(e *Expr) {
			if e.Kind == Named {
				g.values.add(e.Text)
			}
		})
	})
}

var anyArity = arity{most: -1}

// definedFunction returns "" if a statement at the top of a library defines no function.
func (s *Statement) definedFunction() (name string, overloads []arity) {
	switch {
	case s.Kind == FunctionStatement && s.Guessed:
		return s.Function.Name, []arity{anyArity}
	case s.Kind == FunctionStatement:
		a := arity{most: len(s.Variables), generics: len(s.Function.Generics), parameters: s.Variables}
		for _, parameter := range s.Variables {
			if !parameter.Optional {
				a.least++
			}
		}
		if a.most > 0 && s.Variables[a.most-1].IsList { // flatten(shape_t shapes[]) takes the members one by one
			a.most = -1
		}
		return s.Function.Name, []arity{a}
	case s.trait() != "":
		return s.trait(), []arity{anyArity}
	case s.Kind == UnreadStatement && !s.isProse():
		opens := func(t token) bool { return t.text == "(" || t.text == "<" }
		if i := slices.IndexFunc(s.tokens, opens); i > 1 {
			return s.tokens[i-1].text, []arity{anyArity}
		}
	}
	return "", nil
}

// trait returns the name in a statement like "get_scale_t<scalar_t>();", which declares a function of types, or "".
func (s *Statement) trait() string {
	if s.Kind != PlainStatement || len(s.Exprs) != 1 {
		return ""
	}
	e := s.Exprs[0]
	if e.Kind == Call && len(e.Operands) == 1 {
		e = e.Operands[0]
	}
	if e.Types == nil {
		return ""
	}
	return e.Text
}

// addChapters takes the definitions in listings, and what the prose mentions: a type anywhere, a function outside the
// operators' sections, and any name in the section that includes the file.
func (g *globals) addChapters(chapters *Chapters) {
	for _, listing := range chapters.listings {
		g.addDefinitions(slices.DeleteFunc(slices.Clone(listing.Statements), func(s *Statement) bool {
			return s.Kind == PlainStatement && len(s.Variables) == 0
		}))
	}
	for _, s := range chapters.sections {
		m := mentions{set{}, set{}}
		m.add(s)
		for _, i := range s.includes {
			g.explained[strings.TrimPrefix(i.target, pseudocodeFolder)] = m
		}
		if s.has(generatedFolder + operatorsFolder) {
			continue
		}
		maps.Copy(g.discussed, m.values)
		for word := range m.values {
			if strings.HasSuffix(word, "_t") && !g.symbols[word] {
				g.values.add(word)
			} else if strings.HasPrefix(word, "for_") {
				g.trust(word)
			}
		}
		g.trust(sortedKeys(m.functions)...)
	}
}

// operatorNames returns what the XML lets an operator's pseudocode use.
func operatorNames(op *spec.Operator) set {
	known := set{}
	known.add(op.Symbols...)
	for _, arg := range op.Arguments {
		known.add(arg.Name)
		known.add(wordsOf(arg.Shape)...)
		for _, list := range bracketedList.FindAllStringSubmatch(arg.Description, -1) {
			known.add(wordsOf(list[1])...)
		}
	}
	return known
}

// DescribedShapes returns the names in each list of an argument's description: N, K and C for "[N,K,C]". A dimension
// that is more than a name is "".
func DescribedShapes(arg *spec.Argument) [][]string {
	var shapes [][]string
	for _, list := range bracketedList.FindAllStringSubmatch(arg.Description, -1) {
		dimensions := strings.Split(list[1], ",")
		for i, dimension := range dimensions {
			dimensions[i] = strings.TrimSpace(dimension)
			if wordLength(dimensions[i]) != len(dimensions[i]) {
				dimensions[i] = ""
			}
		}
		shapes = append(shapes, dimensions)
	}
	return shapes
}

// bracketedList matches the "[N,K,C]" of a description, but not the index in "values[i]".
var bracketedList = regexp.MustCompile(`\B\[([^\]]*)\]`)

// wordsOf returns the names that a shape introduces: shape1, or N, H and W for "[N,H,W/2 + 1]".
func wordsOf(shape string) []string {
	var words []string
	tokens := scan(shape)
	for i, t := range tokens {
		isInCall := i > 1 && tokens[i-1].text == "(" && tokens[i-2].isName()
		if t.isName() && tokens[i+1].text != "(" && !isInCall {
			words = append(words, t.text)
		}
	}
	return words
}
