// Package interpret runs the specification's pseudocode for one operation whose types, shapes, attributes and small
// constants are known, and whose tensors' data is not. It tells whether the ERROR_IFs and REQUIREs refuse the
// operation. It is no reference model: it computes no tensors.
//
// The code is compiled once into Go functions, in which each name is a slot of a frame. What the data decides is a
// value of its own, unknown. Both sides of a branch on such a value are run as uncertain code: what it assigns becomes
// unknown, and an ERROR_IF in it can leave the operation undecided, but cannot refuse it.
package interpret

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

// Program is a folder of pseudocode, compiled for one revision. It is safe for concurrent use.
type Program struct {
	Rules  *rules.Program
	Checks []*Check // all that are written. Operators that share a file each have their own

	options     Options
	operators   map[string]*Operator
	library     functions
	functions   []*function                     // the library's and the operators' own
	globals     map[string]*pseudocode.Variable // the library's variables that have a first value
	constants   map[string]value                // the values of enums
	types       typeTable
	targetNames []string // the profiles, extensions and maxima
	doubts      []Doubt  // a doubtful value holds a place in this list
	loops       []*loop
	terms       int // how many have been compiled
}

// Options say how to read the pseudocode.
type Options struct {
	Chapters *pseudocode.Chapters // tell where an operator with no file of its own has its code; may be nil
	// Signless takes int8_t for i8_t, and so on, as old revisions mean it.
	Signless bool
	// Correct returns the condition that is meant in place of a check's own, or nil. It may be nil.
	Correct func(*Check) *pseudocode.Expr
}

// Check is an ERROR_IF or a REQUIRE.
type Check struct {
	Pos       spec.Pos
	Text      string // the statement, in one layout
	IsRequire bool   // false for an ERROR_IF
	IsResult  bool   // true for the REQUIRE that nobody writes: that an output's numbers are those assigned to it
	Operator  string // in whose code it stands; empty in the library

	condition *condition
	guards    []*condition // of the ifs around it, within its function
	owner     *function
	// The doubts that its text can cause lie between these places in Program.doubts.
	firstDoubt, endOfDoubts int64
}

// Digest names the check by its text, so that another file can refer to exactly this version of it.
func (c *Check) Digest() string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(c.Text))) }

// Operator is the compiled code of one operator.
type Operator struct {
	Rules *rules.Operator
	Start spec.Pos // of its first statement

	program  *Program
	main     *function
	bindings []binding
	results  []shapeResult
}

// Compile never fails. What it cannot make sense of leaves undecided the operations that reach it.
func Compile(code *pseudocode.Code, revision *rules.Program, options Options) *Program {
	p := &Program{
		Rules: revision, options: options, operators: map[string]*Operator{}, library: functions{},
		globals: map[string]*pseudocode.Variable{}, constants: map[string]value{}, types: newTypeTable(revision),
	}
	p.declareSpec(revision.Spec)
	for _, f := range code.Files {
		if f.IsLibrary() {
			p.declareLibrary(f)
		}
	}
	for _, f := range p.functions {
		p.compileFunction(f, nil, "")
	}
	for _, op := range revision.Spec.Operators {
		// A file of comments alone, as CUSTOM has, leaves all to the implementation. It accepts every operation.
		if f := code.FileOf(op.Name, options.Chapters); f != nil {
			p.operators[op.Name] = p.compileOperator(revision.Operator(op.Name), f)
		}
	}
	p.link()
	return p
}

// Operator returns the code of the operator with this name, or nil if there is none.
func (p *Program) Operator(name string) *Operator { return p.operators[name] }

// Operators returns those that have code, in the order of the XML.
func (p *Program) Operators() []*Operator {
	var all []*Operator
	for _, op := range p.Rules.Spec.Operators {
		if code := p.operators[op.Name]; code != nil {
			all = append(all, code)
		}
	}
	return all
}

func (p *Program) declareSpec(s *spec.Spec) {
	for _, enum := range s.Enums {
		for _, v := range enum.Values {
			p.constants[v.Name] = integer(v.Value)
		}
	}
	for _, profile := range s.Profiles {
		p.targetNames = append(p.targetNames, profile.Name)
	}
	for _, extension := range s.Extensions {
		p.targetNames = append(p.targetNames, extension.Name)
	}
	for _, level := range s.Levels {
		for _, maximum := range level.Maxima {
			if !slices.Contains(p.targetNames, maximum.Name) {
				p.targetNames = append(p.targetNames, maximum.Name)
			}
		}
	}
}

func (p *Program) declareLibrary(f *pseudocode.File) {
	p.declareFunctions(f, p.library)
	for _, s := range f.Statements {
		if s.Kind != pseudocode.PlainStatement || s.Guessed {
			continue
		}
		isCounting, next := s.Keyword() == "enum", int64(0)
		for i, v := range s.Variables {
			switch {
			case v.Value != nil:
				p.globals[v.Name], isCounting = &s.Variables[i], false
			case isCounting && !strings.HasSuffix(v.Name, "_t"): // the enum's own name is no value
				p.constants[v.Name] = integer(next)
				next++
			}
		}
	}
}

// link notes what follows from the calls between functions.
func (p *Program) link() {
	var checking, addressing []*function
	for _, f := range p.functions {
		for _, callee := range f.body.calls {
			callee.callers = append(callee.callers, f)
		}
		if slices.ContainsFunc(f.body.checks, func(c *Check) bool { return !c.IsRequire }) {
			checking = append(checking, f)
		}
		if f.takesAddress {
			addressing = append(addressing, f)
		}
	}
	for f := range withCallers(checking...) {
		f.leadsToErrorIf = true
	}
	touching := withCallers(addressing...)
	touchesData := func(f *function) bool { return touching[f] }
	for _, l := range p.loops {
		l.isOverData = l.isOverData || slices.ContainsFunc(l.body.calls, touchesData)
	}
}

// withCallers returns some functions, and those that call one of them, however indirectly.
func withCallers(start ...*function) map[*function]bool {
	found := map[*function]bool{}
	for pending := slices.Clone(start); len(pending) > 0; pending = pending[1:] {
		if f := pending[0]; !found[f] {
			found[f] = true
			pending = append(pending, f.callers...)
		}
	}
	return found
}

// routines returns the operator's own code, and then every function that it may call.
func (op *Operator) routines() []*function {
	all, seen := []*function{op.main}, map[*function]bool{}
	for i := 0; i < len(all); i++ {
		for _, callee := range all[i].body.calls {
			if !seen[callee] {
				seen[callee] = true
				all = append(all, callee)
			}
		}
	}
	return all
}

// Checks returns the operator's own checks, and then those of the functions that it may call.
func (op *Operator) Checks() []*Check {
	var checks []*Check
	for _, f := range op.routines() {
		checks = append(checks, f.body.checks...)
	}
	return checks
}

// TargetNames returns the profiles, extensions and maxima that the operator's code may read.
func (op *Operator) TargetNames() []string {
	var names []string
	for _, f := range op.routines() {
		names = append(names, f.targetNames...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Fingerprint is the same for two operators only if all the code that they may run is, layout and comments apart.
func (op *Operator) Fingerprint() [sha256.Size]byte {
	var text []byte
	for _, f := range op.routines() {
		pseudocode.Walk(f.source, func(s *pseudocode.Statement) {
			text = fmt.Appendln(text, s, len(s.Body), len(s.Otherwise))
		})
		text = fmt.Appendln(text, f.globalValues)
	}
	return sha256.Sum256(text)
}

// doubt returns the value of an expression that cannot be computed. The reason continues a sentence that starts with
// the expression.
func (p *Program) doubt(e *pseudocode.Expr, reason string) value {
	return p.addDoubt(Doubt{Pos: e.Pos, subject: e, reason: reason})
}

func (p *Program) addDoubt(d Doubt) value {
	p.doubts = append(p.doubts, d)
	return value{doubtKind, int64(len(p.doubts) - 1)}
}
