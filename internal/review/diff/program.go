package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/internal/tuples/align"
)

// program is the pseudocode of one side.
type program struct {
	subjects []string              // the operators and functions, in the order of the files
	routines map[string][]*routine // by subject; several for an overloaded function
	newNames map[string]string     // of respelled types
}

type routine struct {
	*pseudocode.Routine
	subject    string
	statements []*statement
}

// statement is an ERROR_IF or a REQUIRE.
type statement struct {
	pseudocode.Check
	kind   statementKind
	quote  string // with the conditions and loops that bear on it
	key    string // the quote in the new side's spelling
	effect effect // on the tuples that both sides have; only found for a statement that changed
}

func functionSubject(name string) string { return "function " + name }

// newProgram gives the operators and types their new names.
func newProgram(code *pseudocode.Code, respellings []align.Respelling) *program {
	p := &program{routines: map[string][]*routine{}, newNames: map[string]string{}}
	for _, r := range respellings {
		if r.Sort == align.Type || r.Sort == align.Operator {
			p.newNames[r.Old] = r.New
		}
	}
	for _, parsed := range code.Routines() {
		r := &routine{Routine: parsed, subject: functionSubject(parsed.Name)}
		if parsed.IsOperator {
			r.subject = p.newName(parsed.Name)
		}
		for _, check := range parsed.Checks {
			r.statements = append(r.statements, p.newStatement(r.subject, check))
		}
		if p.routines[r.subject] == nil {
			p.subjects = append(p.subjects, r.subject)
		}
		p.routines[r.subject] = append(p.routines[r.subject], r)
	}
	return p
}

func (p *program) newName(name string) string { return cmp.Or(p.newNames[name], name) }

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

func (p *program) newStatement(subject string, check pseudocode.Check) *statement {
	check.Guards = bearingGuards(check)
	var quote strings.Builder
	for _, guard := range check.Guards {
		quote.WriteString(guard.Text + " ")
	}
	quote.WriteString(check.Text)
	return &statement{
		Check: check, kind: statementKind{subject, check.Keyword},
		quote: quote.String(), key: word.ReplaceAllStringFunc(quote.String(), p.newName),
	}
}

// bearingGuards leaves out the loops that share no name with what is in them, since they only repeat the check.
func bearingGuards(check pseudocode.Check) []pseudocode.Guard {
	var guards []pseudocode.Guard
	used := word.FindAllString(check.Text, -1)
	for _, guard := range slices.Backward(check.Guards) {
		words := word.FindAllString(guard.Text, -1)
		isLoop := strings.HasPrefix(guard.Text, "for")
		sharesAName := slices.ContainsFunc(words, func(name string) bool { return slices.Contains(used, name) })
		if !isLoop || sharesAName {
			guards = append(guards, guard)
			used = append(used, words...)
		}
	}
	slices.Reverse(guards)
	return guards
}

func (p *program) statementsOf(subject string) []*statement {
	var statements []*statement
	for _, r := range p.routines[subject] {
		statements = append(statements, r.statements...)
	}
	return statements
}
