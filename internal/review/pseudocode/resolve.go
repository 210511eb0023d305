package pseudocode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// resolver finds what each name in one file refers to.
type resolver struct {
	*checker
	file      *File
	op        *spec.Operator     // nil in the library
	fromXML   set                // the operator's names
	used      set                // the names that the file uses without declaring them
	functions map[string][]arity // the file's own
	locals    map[string]int     // how often each is declared in the open scopes
	declared  []string           // in those scopes, the innermost last
	routine   string             // the function that is being read, or else the file's path
	reported  set                // subjects
	guessed   bool               // true within a statement that was repaired
}

func (k *checker) resolve(f *File, op *spec.Operator) {
	r := &resolver{checker: k, file: f, op: op, routine: f.Path, used: set{}, reported: set{}, locals: map[string]int{}}
	r.functions = map[string][]arity{}
	if op != nil {
		r.fromXML = operatorNames(op)
	}
	if !f.IsLibrary() {
		for _, s := range f.Statements {
			if name, overloads := s.definedFunction(); s.Kind == FunctionStatement {
				r.functions[name] = append(r.functions[name], overloads...)
			}
		}
	}
	for _, s := range f.Statements {
		if op != nil || s.trait() == "" {
			r.statement(s)
		}
	}
	// A file of comments alone, as CUSTOM has, leaves all to the implementation.
	if op != nil && len(f.Statements) > 0 {
		k.used[op] = r.used
	}
}

func (r *resolver) declare(name string) {
	r.locals[name]++
	r.declared = append(r.declared, name)
}

// scope returns a function that forgets all that is declared from now on.
func (r *resolver) scope() func() {
	outer := len(r.declared)
	return func() {
		for _, name := range r.declared[outer:] {
			r.locals[name]--
		}
		r.declared = r.declared[:outer]
	}
}

func (r *resolver) block(statements []*Statement) {
	defer r.scope()()
	for _, s := range statements {
		r.statement(s)
	}
}

func (r *resolver) statement(s *Statement) {
	isUnreadHead := s.Kind == UnreadStatement && s.Body != nil
	if s.Kind == LoopStatement || s.Kind == FunctionStatement || isUnreadHead {
		defer r.scope()()
	}
	r.guessed = s.Guessed
	if r.guessed {
		r.repaired(s)
	}
	switch first := s.tokens[0].text; {
	case s.Kind == FunctionStatement:
		defer func(outer string) { r.routine = outer }(r.routine)
		r.routine = s.Function.Name
		r.signature(s)
	case s.Kind == UnreadStatement:
		r.unread(s)
	case s.Kind == LoopStatement && strings.HasPrefix(first, "for_"):
		r.function(&Expr{Text: first, Pos: s.Pos})
	}
	for _, v := range s.Variables {
		r.variable(v)
	}
	r.exprs(s.Exprs)
	r.block(s.Body)
	r.block(s.Otherwise)
}

// signature also declares the symbolic types that a head uses with no angle brackets: "int32_t rank(in_t input)".
func (r *resolver) signature(s *Statement) {
	for _, generic := range s.Function.Generics {
		r.declare(generic.Name)
	}
	declareSymbol := func(e *Expr) {
		if r.globals.symbols[e.Text] {
			r.declare(e.Text)
		}
	}
	s.Function.Result.Walk(declareSymbol)
	for _, parameter := range s.Variables {
		if parameter.Declared != nil {
			parameter.Declared.Walk(declareSymbol)
		}
	}
	r.expr(s.Function.Result)
}

// unread gives a skipped statement the benefit of the doubt, so that its one slip causes no other finding.
func (r *resolver) unread(s *Statement) {
	for i, t := range s.tokens {
		r.used[t.text] = true
		followsType := i > 0 && (s.tokens[i-1].isName() || s.tokens[i-1].text == ">" || s.tokens[i-1].text == "*")
		if s.Body != nil || (followsType && !s.isProse()) {
			r.declare(t.text)
		}
	}
}

// repaired allows for a repair that has given a name another role than the one that was meant.
func (r *resolver) repaired(s *Statement) {
	for i, t := range s.tokens {
		r.used[t.text] = true
		if i > 0 && t.text == "=" {
			r.declare(s.tokens[i-1].text)
		}
	}
}

func (r *resolver) variable(v Variable) {
	if v.Declared != nil {
		r.expr(v.Declared)
	}
	leave := r.scope()
	for _, generic := range v.Generics {
		r.declare(generic.Name)
	}
	r.exprs(v.exprs())
	leave()
	r.declare(v.Name)
}

func (r *resolver) exprs(list []*Expr) {
	for _, e := range list {
		r.expr(e)
	}
}

func (r *resolver) expr(e *Expr) {
	switch {
	case e.Kind == Name:
		r.value(e)
	case e.Callee() != "":
		r.call(e.Operands[0], e.Operands[1:])
	case e.Kind == Prefix && e.Text == "&" && e.Operands[0].Kind == Name:
		r.address(e.Operands[0])
	case e.Text == "<" && r.isOnlyFunction(e.Operands[0]):
		name := e.Operands[0]
		r.reportAt(BadCall, name, name.Text, name.Text+` is a function, but no "<…>(…)" calls it`)
		r.exprs(e.Operands[1:])
	case e.Kind == Each:
		defer r.scope()()
		r.declare(e.Text)
		r.exprs(e.Operands)
	default:
		r.exprs(e.Operands)
	}
}

// isValue reports whether a name is that of a value or a type, and notes its use.
func (r *resolver) isValue(name string) bool {
	if r.locals[name] > 0 {
		return true
	}
	r.used[name] = true
	g := r.globals
	// An operator's section names its arguments too, and would hide that the XML has renamed one.
	isExplained := r.op == nil && g.explained[r.file.Path].values[name] && !g.symbols[name]
	if r.fromXML[name] || g.values[name] || isExplained {
		return true
	}
	return strings.HasPrefix(name, "std::") || numberType.MatchString(name)
}

// overloads returns nil for what is no function.
func (r *resolver) overloads(name string) []arity {
	switch g := r.globals; {
	case r.functions[name] != nil:
		return r.functions[name]
	case g.functions[name] == nil && (g.explained[r.file.Path].functions[name] || strings.HasPrefix(name, "std::")):
		return []arity{}
	default:
		return g.functions[name]
	}
}

func (r *resolver) isOnlyFunction(e *Expr) bool {
	return e.Kind == Name && e.Types == nil && !r.guessed && r.overloads(e.Text) != nil && !r.isValue(e.Text)
}

func (r *resolver) value(e *Expr) {
	switch overloads := r.overloads(e.Text); {
	case r.isValue(e.Text):
	case e.Types != nil && overloads == nil:
		r.undefined(e, "is not defined", r.functionNames)
	case e.Types == nil && (overloads == nil || !r.guessed):
		r.undefined(e, "is not defined", func() []string { return r.valuesLike(e.Text) })
	case len(overloads) > 0 && !r.guessed: // the prose makes "maximum<type>" a value
		r.reportAt(BadCall, e, e.String(), fmt.Sprintf(`%s is a function, but no "()" calls it`, e))
	}
	r.types(e)
}

// address lets "&erf_table" introduce a name, which the function that gets it fills.
func (r *resolver) address(e *Expr) {
	if r.isValue(e.Text) || r.overloads(e.Text) != nil {
		return
	}
	if r.hint(e.Text, func() []string { return sortedKeys(r.functions) }) != "" {
		r.function(e)
	}
	r.declare(e.Text)
}

func (r *resolver) function(e *Expr) []arity {
	overloads := r.overloads(e.Text)
	if overloads == nil && !r.isValue(e.Text) {
		r.undefined(e, "is no function", r.functionNames)
	}
	return overloads
}

// undefined reports a name once in each function or operator.
func (r *resolver) undefined(e *Expr, problem string, candidates func() []string) {
	if key := r.routine + " " + e.Text; !r.reported[key] {
		r.reported[key] = true
		r.reportAt(UndefinedName, e, e.Text, strconv.Quote(e.Text)+" "+problem+r.hint(e.Text, candidates))
	}
}

func (r *resolver) reportAt(kind ProblemKind, e *Expr, subject, message string) {
	if r.op == nil {
		subject = r.routine + ": " + subject
	}
	r.report(Problem{kind, e.Pos, r.file.Operator(), subject, message})
}

// valuesLike returns the values for a value's name, and the types for a type's. It leaves out the global ones if the
// operator or the function has one that is near.
func (r *resolver) valuesLike(name string) []string {
	if r.globals.values[name+"_t"] {
		return []string{name + "_t"}
	}
	isUnlike := func(other string) bool {
		differsWholly := len(name) <= 2 && !strings.EqualFold(name, other)
		return differsWholly || strings.HasSuffix(other, "_t") != strings.HasSuffix(name, "_t")
	}
	own := slices.DeleteFunc(slices.Concat(sortedKeys(r.fromXML), r.declared), isUnlike)
	if phrase.Nearest(name, own) != "" {
		return own
	}
	return slices.DeleteFunc(sortedKeys(r.globals.values), isUnlike)
}

func (r *resolver) functionNames() []string {
	return slices.Concat(sortedKeys(r.functions), sortedKeys(r.globals.functions))
}
