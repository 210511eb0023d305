package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tosagen/tosagen/internal/phrase"
)

// markup is how a language for documents spells the few things that a report needs.
type markup struct {
	title, heading string    // what starts their lines
	bullets        [3]string // by depth
	text, code     func(string) string
}

var (
	markdown = markup{"## ", "### ", [3]string{"- ", "  - ", "    - "}, phrase.MarkdownText, phrase.MarkdownCode}
	asciiDoc = markup{"== ", "=== ", [3]string{"* ", "** ", "*** "}, asciiDocText, asciiDocCode}
)

// plainWords is text in which AsciiDoc finds nothing to act on. "_" and "-" within a word start nothing.
var plainWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\(?[\pL\pN]+([_.=-][\pL\pN]+)*\)?[,.:;]?( |$))*$`)
})

// signs are the plain words that AsciiDoc replaces.
var signs = regexp.MustCompile(`\((C|R|TM)\)`)

func asciiDocText(text string) string {
	text = phrase.OneLine(text)
	if plainWords().MatchString(text) && !signs.MatchString(text) {
		return text
	}
	if strings.HasSuffix(text, `\`) {
		text += " "
	}
	return "pass:c[" + passEscaper.Replace(text) + "]"
}

// passEscaper also parts "::" and ";;" from the space with which they would end a list's term, even within a pass.
var passEscaper = strings.NewReplacer("]", `\]`, ":: ", "::]pass:c[ ", ";; ", ";;]pass:c[ ")

func asciiDocCode(text string) string { return "``" + asciiDocText(text) + "``" }

func (r *Report) writeDocument(out *strings.Builder, m markup, listAll bool) {
	var sections []section
	notes := r.Notes
	if listAll || r.IsDrift {
		sections = r.sections(listAll)
	} else {
		sections = r.releaseNotes()
		if r.totals().TuplesGained > 0 {
			notes = append(slices.Clone(notes),
				"the extension that a type needs, as bf16 may need EXT-BF16, is not repeated beside it")
		}
	}
	var body strings.Builder
	for _, section := range sections {
		if section.entries != nil {
			fmt.Fprintf(&body, "\n%s%s\n\n", m.heading, m.text(section.title))
		}
		for _, e := range section.entries {
			m.writeEntry(&body, e)
		}
	}
	fmt.Fprintf(out, "%s%s\n\n%s\n", m.title, m.text(r.heading()), strings.Join(r.summary(), " "))
	for _, note := range slices.Concat(notes, legend(body.String())) {
		fmt.Fprintf(out, "\nNote: %s.\n", m.text(note))
	}
	out.WriteString(body.String())
}

// legend explains the notation that a text uses, as release notes are read far from the manual.
func legend(text string) []string {
	var terms []string
	for _, term := range []struct{ sign, meaning string }{
		{"all=", "all stands for every argument whose type varies"},
		{"DEDUCE-EXT", "DEDUCE-EXT stands for the extensions that the types themselves need"},
		{"elem(", "elem(x) is fp32 if x is block-scaled, and else the type of x"},
	} {
		if strings.Contains(text, term.sign) {
			terms = append(terms, term.meaning)
		}
	}
	if terms == nil {
		return nil
	}
	return []string{strings.Join(terms, "; ")}
}

// writeEntry puts a lone detail on the entry's line, and a lone line on its label's.
func (m markup) writeEntry(out *strings.Builder, e entry) {
	subjects := make([]string, len(e.subjects))
	for i, subject := range e.subjects {
		subjects[i] = "**" + m.text(subject) + "**"
	}
	head := joinGiven(": ", strings.Join(subjects, ", "), m.text(e.message))
	isEmpty := func(d detail) bool { return d.label == "" && d.lines == nil }
	details := slices.DeleteFunc(slices.Clone(e.details), isEmpty)
	if len(details) == 1 {
		m.writeDetail(out, 0, joinGiven(", ", head, m.text(details[0].label)), details[0].lines)
		return
	}
	fmt.Fprintf(out, "%s%s\n", m.bullets[0], head)
	for _, d := range details {
		m.writeDetail(out, 1, m.text(d.label), d.lines)
	}
}

func (m markup) writeDetail(out *strings.Builder, depth int, head string, lines []string) {
	if head != "" {
		if len(lines) == 1 {
			head, lines = head+": "+m.code(lines[0]), nil
		}
		fmt.Fprintf(out, "%s%s\n", m.bullets[depth], head)
		depth++
	}
	for _, line := range lines {
		fmt.Fprintf(out, "%s%s\n", m.bullets[depth], m.code(line))
	}
}

// joinGiven joins the parts that are not empty.
func joinGiven(separator string, parts ...string) string {
	return strings.Join(without(parts, []string{""}), separator)
}
