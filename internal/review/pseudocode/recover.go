package pseudocode

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
)

const (
	maxFaults     = 50  // in one file; what has more is no pseudocode
	longestRepair = 300 // tokens of a clause
	repairReach   = 40  // how many tokens before a failure its cause may lie
)

// clauses reads all of a file. A clause that fails is read again with one mark added, dropped or changed, so that its
// names are still checked. If no such repair works, it is skipped.
func (f *File) clauses(tokens []token) []*statement {
	var clauses []*statement
	for len(tokens) > 1 {
		p := &parser{file: f.Name, tokens: tokens}
		if len(f.Faults) >= maxFaults {
			message := fmt.Sprintf("the file has reached the limit of %d syntax errors; the rest is not read", maxFaults)
			f.Faults = append(f.Faults, Fault{Pos: p.pos(&tokens[0]), Message: message})
			return append(clauses, p.unread(len(tokens)-1))
		}
		s, faults := p.clause(), p.slips
		if p.failure != "" {
			s, faults = p.recover()
		}
		continuesProse := len(clauses) > 0 && s.isProse() && clauses[len(clauses)-1].isProse()
		for _, fault := range slices.Compact(faults) {
			if fault.Statement = spell(s.tokens); !continuesProse {
				f.Faults = append(f.Faults, fault)
			}
		}
		clauses, tokens = append(clauses, s), tokens[len(s.tokens):]
	}
	return clauses
}

// edit inserts a mark before a token, drops the token, or does both.
type edit struct {
	at     int
	drop   int // 0 or 1
	insert string
}

func (p *parser) recover() (*statement, []Fault) {
	end := p.endOfFailed()
	skipped := p.unread(end)
	if skipped.isProse() {
		return skipped, []Fault{{Pos: skipped.pos, Message: `this reads as prose; make it a comment, with "//"`}}
	}
	if end <= longestRepair && p.failure != tooDeep {
		for e := range p.edits() {
			if s, slips := p.repair(e, end); s != nil {
				return s, append(slips, p.describe(e))
			}
		}
	}
	found := &p.tokens[p.failedAt]
	return skipped, []Fault{{Pos: p.pos(found), Message: p.failure + ", at " + found.quoted()}}
}

// edits yields the likeliest repairs first: those that are nearest to the failure.
func (p *parser) edits() iter.Seq[edit] {
	marks := []string{")", "]", ">", ",", ";", ":", "(", "[", "<", "?"}
	return func(yield func(edit) bool) {
		for at := p.failedAt; at >= max(0, p.failedAt-repairReach); at-- {
			var edits []edit
			for _, mark := range marks {
				edits = append(edits, edit{at, 0, mark})
			}
			if t := p.tokens[at]; t.kind == markToken && t.text != "{" && t.text != "}" {
				edits = append(edits, edit{at, 1, ""})
				for _, mark := range marks {
					edits = append(edits, edit{at, 1, mark})
				}
			}
			for _, e := range edits {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// repair returns the clause that an edit gives, or nil if the edit does not get past the failure.
func (p *parser) repair(e edit, end int) (*statement, []Fault) {
	const lookahead = 3
	window := p.tokens[:min(max(end, p.failedAt)+lookahead, len(p.tokens)-1)]
	var inserted []token
	if e.insert != "" {
		place := p.tokens[e.at]
		inserted = []token{{kind: markToken, text: e.insert, line: place.line, column: place.column, indent: place.indent}}
	}
	edited := slices.Concat(window[:e.at], inserted, window[e.at+e.drop:], p.tokens[len(p.tokens)-1:])
	again := &parser{file: p.file, tokens: edited}
	s := again.clause()
	length := again.at - len(inserted) + e.drop
	if again.failure != "" || again.at < e.at+len(inserted) || length < max(p.failedAt, 1) || length > len(window) {
		return nil, nil
	}
	slips := again.slips
	// What shares the clause's last line must read too: the body of an if, say.
	for again.at < end+len(inserted)-e.drop && !again.peek(0).startsLine {
		again.clause()
	}
	if again.failure != "" || len(again.slips) > len(slips) {
		return nil, nil
	}
	s.tokens, s.guessed = p.tokens[:length], true
	return s, slips
}

func (p *parser) describe(e edit) Fault {
	t := &p.tokens[e.at]
	switch {
	case e.insert == "":
		return Fault{Pos: p.pos(t), Message: "unexpected " + t.quoted()}
	case e.drop > 0:
		return Fault{Pos: p.pos(t), Message: fmt.Sprintf("expected %q in place of %s", e.insert, t.quoted())}
	case t.startsLine && e.at > 0:
		return Fault{Pos: p.after(&p.tokens[e.at-1]), Message: fmt.Sprintf("%q is missing", e.insert)}
	}
	return Fault{Pos: p.pos(t), Message: fmt.Sprintf("%q is missing before %s", e.insert, t.quoted())}
}

func (t *token) quoted() string {
	const longest = 40
	switch {
	case t.kind == endToken:
		return "the end of the file"
	case len(t.text) > 1 && t.text[:2] == "/*":
		return `a "/*" that nothing closes`
	}
	return strconv.Quote(t.text[:min(len(t.text), longest)])
}

// endOfFailed guesses from the layout where a clause ends: with a line that ends in ";", before the braces of a block,
// or before a line that is indented no further than its first.
func (p *parser) endOfFailed() int {
	openLists := 0
	for end := 1; ; end++ {
		t := p.tokens[end]
		outdents := t.startsLine && t.indent <= p.tokens[0].indent && t.text != ")"
		followsEnd := t.startsLine && p.tokens[end-1].text == ";" && t.text != ":"
		switch {
		case t.kind == endToken, outdents, followsEnd:
			return end
		case t.text == "{" && (p.tokens[end+1].startsLine || p.tokens[end-1].text == ")"):
			return end
		case t.text == "{":
			openLists++
		case t.text == "}":
			if openLists--; openLists < 0 {
				return end
			}
		}
	}
}

func (p *parser) unread(length int) *statement {
	return &statement{kind: unreadStatement, pos: p.pos(&p.tokens[0]), tokens: p.tokens[:length]}
}

// isProse reports whether a skipped clause has words in a row near its start, and no ";" at its end.
func (s *statement) isProse() bool {
	const wordsInARow = 3
	if s.kind != unreadStatement || len(s.tokens) < wordsInARow || s.tokens[len(s.tokens)-1].text == ";" {
		return false
	}
	return !slices.ContainsFunc(s.tokens[:wordsInARow], func(t token) bool { return t.kind == markToken })
}
