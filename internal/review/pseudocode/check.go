package pseudocode

import (
	"maps"
	"slices"

	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/spec"
)

// ProblemKind sorts problems into the rules of lint.
type ProblemKind int

// The kinds of problem.
const (
	BadSyntax ProblemKind = iota
	UndefinedName
	BadCall
	ImpossibleType
	UnusedArgument
	MissingFile
	StrayFile
	BadInclude

	// Running the code finds these.
	RefusedTuple
	EndlessRun
	ConditionDiffers
)

// Problem is a slip in the pseudocode, or in how the chapters and the XML fit it.
type Problem struct {
	Kind     ProblemKind
	Pos      spec.Pos
	Operator string // empty outside the XML's operators
	Subject  string // tells the problem from others without a line number
	Message  string
}

// checker holds one run of [Code.Problems].
type checker struct {
	spec      *spec.Spec
	files     map[string]*File // by path
	operators map[string]*spec.Operator
	globals   *globals
	used      map[*spec.Operator]set // the names in each operator's code, if it has any
	problems  []Problem
	hints     int // how many have been looked for
}

// Problems checks the code against a specification and, unless they are nil, its chapters.
func (c *Code) Problems(s *spec.Spec, chapters *Chapters) []Problem {
	k := &checker{spec: s, files: map[string]*File{}, operators: map[string]*spec.Operator{}}
	k.used = map[*spec.Operator]set{}
	k.globals = newGlobals(s, c, chapters)
	for _, op := range s.Operators {
		k.operators[op.Name] = op
	}
	for _, f := range c.Files {
		k.files[f.Path] = f
		k.file(f)
	}
	k.unusedArguments()
	for _, op := range s.Operators {
		if file := operatorPath(op.Name); k.files[file] == nil {
			k.report(Problem{MissingFile, op.Pos, op.Name, "", "the pseudocode has no " + file})
		}
	}
	if chapters != nil {
		k.includes(c, chapters)
	}
	return k.problems
}

func operatorPath(name string) string { return operatorsFolder + "/" + name + extension }

func (k *checker) report(p Problem) { k.problems = append(k.problems, p) }

// hint gives up after so many that nobody reads them, since each compares the name with all others.
func (k *checker) hint(name string, candidates func() []string) string {
	const maxHints = 200
	k.hints++
	if k.hints > maxHints {
		return ""
	}
	return phrase.Hint(name, candidates())
}

func (k *checker) operatorHint(name string) string {
	return k.hint(name, func() []string { return sortedKeys(k.operators) })
}

// operatorOf returns the name of the file's operator if the XML has it.
func (k *checker) operatorOf(f *File) string {
	if k.operators[f.Operator()] == nil {
		return ""
	}
	return f.Operator()
}

func (k *checker) file(f *File) {
	for _, fault := range f.Faults {
		k.report(Problem{BadSyntax, fault.Pos, k.operatorOf(f), f.Path + ": " + fault.Statement, fault.Message})
	}
	op := k.operators[f.Operator()]
	if name := f.Operator(); name != "" && op == nil {
		k.report(Problem{StrayFile, f.start(), "", f.Path, "the XML has no operator " + name + k.operatorHint(name)})
		return
	}
	k.resolve(f, op)
}

func (k *checker) unusedArguments() {
	usedAnywhere := set{}
	for _, used := range k.used {
		maps.Copy(usedAnywhere, used)
	}
	for _, op := range k.spec.Operators {
		for _, arg := range op.Arguments {
			// local_bound bears only on precision, which a general chapter defines.
			isForTheProse := arg.Category == spec.Attribute && k.globals.discussed[arg.Name] && !usedAnywhere[arg.Name]
			isUsed := func(name string) bool { return k.used[op][name] }
			if k.used[op] != nil && !isForTheProse && !slices.ContainsFunc(aliases(op, arg), isUsed) {
				k.report(Problem{UnusedArgument, arg.Pos, op.Name, arg.Name, "the pseudocode never uses " + arg.Name})
			}
		}
	}
}

// aliases returns the names through which code can use an argument.
func aliases(op *spec.Operator, arg *spec.Argument) []string {
	names := append(arg.ValueNames(), arg.Name)
	if arg.Enum != nil { // acc_type chooses acc_t
		names = append(names, arg.Symbol())
	}
	givesData := func(a *spec.Argument) bool { return a.Category == spec.Output && a.Kind != spec.KindShape }
	givesShape := func(a *spec.Argument) bool { return a.Category == spec.Output && a.Kind == spec.KindShape }
	if slices.ContainsFunc(op.Arguments, givesShape) && !slices.ContainsFunc(op.Arguments, givesData) {
		names = append(names, arg.ShapeNames()...) // DIM reads only its input's shape
	}
	return names
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
