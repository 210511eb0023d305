package pseudocode

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxFaults     = 50  // in one file; what has more is no pseudocode
	maxRepairs    = 200 // in one folder
	longestRepair = 300 // tokens of a clause
	repairReach   = 40  // how many tokens from a failure its cause may lie
)

// clauses reads all of a file. A clause that fails is read again with one mark added, dropped or changed, so that its
// names are still checked. If no such repair works, it is skipped.
func (f *File) clauses(tokens []token, repairsLeft *int) []*Statement {
	var clauses []*Statement
	for len(tokens) > 1 {
		p := &parser{file: f.Name, tokens: tokens}
		if len(f.Faults) >= maxFaults {
			message := fmt.Sprintf("the file has reached the limit of %d syntax errors; the rest is not read",
				maxFaults)
			f.Faults = append(f.Faults, Fault{Pos: p.pos(&tokens[0]), Message: message})
			return append(clauses, p.unread(len(tokens)-1))
		}
		s := p.clause()
		faults := p.slips
		if p.failure != "" {
			s, faults = p.recover(repairsLeft)
			if len(clauses) > 0 && !tokens[0].startsLine && tokens[0].kind == markToken {
				clauses[len(clauses)-1].Guessed = true // it has ended too soon, for want of a "("
			}
		}
		continuesProse := len(clauses) > 0 && s.isProse() && clauses[len(clauses)-1].isProse()
		for _, fault := range faults[:min(len(faults), maxFaults)] {
			fault.Statement = s.label()
			if !continuesProse {
				f.Faults = append(f.Faults, fault)
			}
		}
		clauses = append(clauses, s)
		tokens = tokens[len(s.tokens):]
	}
	return clauses
}

// edit inserts a mark before a token, drops the token, or does both.
type edit struct {
	at     int
	drop   int // 0 or 1
	insert string
}

// recover tries repairs as long as any are left.
func (p *parser) recover(repairsLeft *int) (*Statement, []Fault) {
	end, found := p.endOfFailed(), &p.tokens[p.failedAt]
	skipped := p.unread(end)
	if strings.HasPrefix(found.text, "/*") {
		return p.unread(p.failedAt + 1), []Fault{{Pos: p.pos(found), Message: `this comment has no "*/"`}}
	}
	*repairsLeft--
	isShort := max(end, p.failedAt) <= longestRepair
	if *repairsLeft >= 0 && isShort && p.failure != tooDeep {
		s, faults := p.bestRepair(end)
		if s != nil && (len(faults) == 1 || !skipped.isProse()) {
			return s, faults
		}
	}
	if skipped.isProse() {
		return skipped, []Fault{{Pos: skipped.Pos, Message: `this reads as prose; make it a comment, with "//"`}}
	}
	return skipped, []Fault{{Pos: p.pos(found), Message: p.failure + ", at " + found.quoted()}}
}

// bestRepair returns the first repair that leaves no other fault, or else the first that works, or nil.
func (p *parser) bestRepair(end int) (best *Statement, faults []Fault) {
	for _, e := range p.edits(end) {
		switch s, slips := p.repair(e, end); {
		case s != nil && slips == nil:
			return s, []Fault{p.describe(e)}
		case s != nil && best == nil:
			best, faults = s, slices.Concat(slips, []Fault{p.describe(e)})
		}
	}
	return best, faults
}

// edits returns the likeliest repairs first: a mark too few or too many before a wrong one, and near before far.
func (p *parser) edits(end int) []edit {
	var places []int
	for at := p.failedAt; at >= max(0, p.failedAt-repairReach); at-- {
		places = append(places, at)
	}
	for at := p.failedAt + 1; at < min(end, p.failedAt+repairReach); at++ {
		places = append(places, at) // "f<a, b" fails at its comma, since without a ">" it is a comparison
	}
	var usual, rare, replacements []edit
	for _, at := range places {
		t := p.tokens[at]
		mayGo := t.kind == markToken && t.text != "{" && t.text != "}"
		if t.text == ";" && p.tokens[at+1].startsLine && at+1 >= end {
			mayGo = false
		}
		if mayGo && at == p.failedAt {
			usual = append(usual, edit{at, 1, ""})
		}
		for _, mark := range []string{",", ")", "]", ";", ":", "(", "[", "?"} {
			usual = append(usual, edit{at, 0, mark})
			if mayGo {
				replacements = append(replacements, edit{at, 1, mark})
			}
		}
		if mayGo && at != p.failedAt {
			rare = append(rare, edit{at, 1, ""})
		}
		// These fit almost anywhere, as comparisons or as lists.
		rare = append(rare, edit{at, 0, "}"}, edit{at, 0, "{"}, edit{at, 0, ">"}, edit{at, 0, "<"})
	}
	return slices.Concat(usual, rare, replacements)
}

// repair returns the clause that an edit gives, or nil if the edit does not get past the failure.
func (p *parser) repair(e edit, end int) (*Statement, []Fault) {
	const lookahead = 24
	window := p.tokens[:min(max(end, p.failedAt)+lookahead, len(p.tokens)-1)]
	var inserted []token
	if e.insert != "" {
		mark := p.tokens[e.at]
		mark.kind, mark.text, mark.startsLine, mark.glued = markToken, e.insert, false, false
		inserted = []token{mark}
	}
	edited := slices.Concat(window[:e.at], inserted, window[e.at+e.drop:], p.tokens[len(p.tokens)-1:])
	again := &parser{file: p.file, tokens: edited}
	s := again.clause()
	length := again.at - len(inserted) + e.drop
	takesInEdit := again.at >= e.at+len(inserted)
	reachesFailure := length >= max(p.failedAt, 1)
	if again.failure != "" || !takesInEdit || !reachesFailure || length > len(window) {
		return nil, nil
	}
	slips := again.slips
	// What goes on from the clause must read too: the body of an if on the same line, say.
	for again.at < end+len(inserted)-e.drop && (!again.peek(0).startsLine || again.peek(0).kind == markToken) {
		again.clause()
	}
	if again.failure != "" || len(again.slips) > len(slips) {
		return nil, nil
	}
	s.tokens, s.Guessed = p.tokens[:length], true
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
	if t.kind == endToken {
		return "the end of the file"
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
			openLists--
			if openLists < 0 {
				return end
			}
		}
	}
}

func (p *parser) unread(length int) *Statement {
	return &Statement{Kind: UnreadStatement, Pos: p.pos(&p.tokens[0]), tokens: p.tokens[:length]}
}

// label returns a [Fault]'s Statement. Baselines store it, so its form never changes.
func (s *Statement) label() string {
	const longest = 100
	return fmt.Sprintf("%.*s", longest, spell(s.tokens[:min(len(s.tokens), longest)]))
}

// isProse reports whether a skipped clause has no ";", and its first line starts with words and has three in a row.
func (s *Statement) isProse() bool {
	if s.Kind != UnreadStatement || s.tokens[len(s.tokens)-1].text == ";" {
		return false
	}
	inARow := 0
	for i, t := range s.tokens {
		switch {
		case t.kind == markToken && i < 2, t.startsLine && i > 0:
			return false
		case t.kind == markToken:
			inARow = 0
		case inARow == 2:
			return true
		default:
			inARow++
		}
	}
	return false
}
