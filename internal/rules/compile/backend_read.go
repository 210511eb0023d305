package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/internal/rules/check"
	"github.com/tosagen/tosagen/internal/tuples/offers"
	"github.com/tosagen/tosagen/spec"
)

const (
	backendFormat   = 1
	maxRestrictions = 500
)

// ParseBackend reads a backend file, and checks it against a revision. A file that it extends is read from the disk.
// The error is of type spec.Diagnostics and holds every fault, unless such a file cannot be read.
func ParseBackend(s *spec.Spec, source spec.Source) (*Backend, error) {
	// The built-in conditions correct some ranks.
	return parseBackend(New(s, Options{Conditions: BuiltinConditions()}), source, nil)
}

// parseBackend also gets the files that extend this one.
func parseBackend(p *rules.Program, source spec.Source, extending []string) (*Backend, error) {
	r := &backendReader{
		Backend:   &Backend{Backend: &rules.Backend{Pos: spec.Pos{File: source.Name, Line: 1, Column: 1}}},
		program:   p,
		lowerings: map[string]*lowering{},
		chain:     append(slices.Clone(extending), source.Name),
	}
	err := yamlfile.ReadWith(source, backendFormat, r.read)
	if err = cmp.Or(r.unreadable, err); err != nil {
		return nil, err
	}
	return r.Backend, nil
}

func (r *backendReader) tightenedLevel() *spec.Level {
	if r.Target == nil {
		return &spec.Level{Maxima: r.Maxima}
	}
	level := &spec.Level{Name: r.Target.Level}
	for _, name := range r.maximumNames() {
		value, isOwn := r.Maximum(name)
		if !isOwn {
			value = check.For(r.program, r.Target).Maximum(name)
		}
		if value != rules.Unknown {
			level.Maxima = append(level.Maxima, spec.Maximum{Name: name, Value: value})
		}
	}
	return level
}

// backendReader goes on after a fault, to report the others. Target stays nil if the file's is invalid.
type backendReader struct {
	*Backend
	program   *rules.Program
	lowerings map[string]*lowering
	steps     int // of binding, in all rules so far

	chain      []string // the files that extend this one, and last this one
	base       *Backend // the device that this one extends, or nil
	unreadable error    // why that could not be read
}

func (r *backendReader) read(file yamlfile.Node) yamlfile.Fields {
	readAlready := func(yamlfile.Node) {}
	fields := yamlfile.Fields{
		"name":    func(n yamlfile.Node) { r.Name = readWords(n) },
		"extends": func(n yamlfile.Node) { n.Text() },
		"target":  func(n yamlfile.Node) { n.Text() },
		"maxima":  readAlready,
		"remove":  readAlready,
		"rules":   r.readRules,
	}
	file.Require("name")
	// The maxima depend on the target, and the rules on both, wherever they stand.
	switch extends, remove := file.Get("extends"), file.Get("remove"); {
	case extends.IsMissing() && !remove.IsMissing():
		remove.Errorf(`"remove" takes rules from the file that this one extends, but there is no "extends"`)
	case extends.IsMissing():
		file.Require("target")
	case !r.readBase(extends):
		fields["rules"] = readAlready
		return fields
	}
	if target := file.Get("target"); !target.IsMissing() {
		r.readTarget(target)
	}
	for _, entry := range file.Get("maxima").Entries() {
		r.readMaximum(entry)
	}
	if r.base != nil {
		r.inheritMaxima()
	}
	r.Level = r.tightenedLevel()
	if r.base != nil {
		r.inheritRules(file)
	}
	return fields
}

// readWords returns a text that is fit for one line of any output.
func readWords(n yamlfile.Node) string {
	text := oneLine(n.Text())
	if strings.ContainsFunc(text, unicode.IsControl) {
		n.Errorf("%s holds a control character; in double quotes, write \\\\ for a backslash", n.Key)
	}
	if text == "" && n.IsText() {
		n.Errorf("%s is empty", n.Key)
	}
	return text
}

func readBackendMessage(n yamlfile.Node) []piece {
	pieces, err := parseMessage(readWords(n))
	if err != nil {
		n.Errorf("%s: %v", n.Key, err)
	}
	return pieces
}

func (r *backendReader) readTarget(n yamlfile.Node) {
	var err error
	if r.Target, err = r.program.Spec.ParseTarget(n.Text()); err != nil {
		n.Errorf("%v", err)
		return
	}
	for _, warning := range offers.TargetWarnings(r.program.Spec, r.Target) {
		r.Warnings.Addf(n.Pos, "%s", warning)
	}
}

func (r *backendReader) readMaximum(n yamlfile.Node) {
	name, names := strings.ToUpper(n.Key), r.maximumNames()
	if !slices.Contains(names, name) {
		n.Errorf("%q is no maximum%s", n.Key, phrase.HintOrList(name, names))
		return
	}
	text := n.Text()
	if !n.IsText() {
		return
	}
	value, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, 64)
	if err != nil || value < 0 {
		n.Errorf("%s needs a whole number that is not negative, not %q", name, text)
		return
	}
	if name == "MAX_LOG2_SIZE" && value == 0 {
		n.Errorf("%s is 0, which leaves no byte for any tensor; for 2^n - 1 bytes, give n", name)
		return
	}
	if _, isRepeated := r.Maximum(name); isRepeated {
		n.Errorf("%s is given twice", name)
	}
	r.Maxima = append(r.Maxima, spec.Maximum{Name: name, Value: value})
	if r.Target == nil {
		return
	}
	if most := check.For(r.program, r.Target).Maximum(name); most != rules.Unknown && value > most {
		n.Errorf("%s is %d, but a backend only narrows, and level %s allows %d; give at most that",
			name, value, r.Target.Level, most)
	}
}

func (r *backendReader) maximumNames() []string {
	var names []string
	for _, level := range r.program.Spec.Levels {
		for _, maximum := range level.Maxima {
			if !slices.Contains(names, maximum.Name) {
				names = append(names, maximum.Name)
			}
		}
	}
	return names
}

func (r *backendReader) readRules(list yamlfile.Node) {
	items := list.Items()
	if count := len(r.restrictions) + len(items); count > maxRestrictions {
		list.Errorf("there are %d rules, and the limit is %d", count, maxRestrictions)
		return
	}
	for _, item := range items {
		rule, isWhole := r.readRule(item)
		hasItsName := func(other *restriction) bool { return other.Name == rule.Name }
		if rule.Name != "" && slices.ContainsFunc(r.restrictions, hasItsName) {
			item.Errorf("an earlier rule has the name %q too", rule.Name)
		}
		r.check(rule, isWhole, item)
		r.addRule(rule)
	}
}

// addRule takes a rule that has been bound to its operators.
func (r *backendReader) addRule(rule *restriction) {
	r.restrictions = append(r.restrictions, rule)
	r.Restrictions = append(r.Restrictions, rule.Restriction)
	rule.Number, rule.Text = len(r.restrictions), rule.text()
	rule.IsOfTypes = rule.guard == nil && rule.require == nil && !rule.coversAnyType
}

// readRule leaves out what it cannot read, and reports whether the rule is whole.
func (r *backendReader) readRule(n yamlfile.Node) (rule *restriction, isWhole bool) {
	faultsBefore := n.Faults()
	rule = &restriction{Restriction: &rules.Restriction{Pos: n.Pos}, places: map[string]spec.Pos{}}
	for _, entry := range n.Entries() {
		rule.places[entry.Key] = entry.Pos
	}
	var named, grouped, excepted []string
	n.Require("reason")
	n.Fields(yamlfile.Fields{
		"operators":   func(n yamlfile.Node) { named = r.readOperators(n) },
		"groups":      func(n yamlfile.Node) { grouped = r.readGroups(n) },
		"except":      func(n yamlfile.Node) { excepted = r.readExceptions(n) },
		"let":         func(n yamlfile.Node) { rule.definitions = readDefinitions(n) },
		"for":         readLoops(&rule.loops),
		"if":          readExpression(&rule.guard),
		"require":     readExpression(&rule.require),
		"types":       func(n yamlfile.Node) { rule.types = r.readTypes(n) },
		"unsupported": yamlfile.Bool(&rule.unsupported),
		"name":        func(n yamlfile.Node) { rule.Name = readWords(n) },
		"message":     func(n yamlfile.Node) { rule.message = readBackendMessage(n) },
		"reason":      func(n yamlfile.Node) { rule.Reason = readWords(n) },
	})
	for _, op := range r.program.Spec.Operators {
		isChosen := slices.Contains(named, op.Name) || slices.Contains(grouped, op.Name)
		if isChosen && !slices.Contains(excepted, op.Name) {
			rule.chosen = append(rule.chosen, op.Name)
		}
	}
	if n.Faults() == faultsBefore {
		rule.checkParts(n)
	}
	return rule, n.Faults() == faultsBefore
}

func (rule *restriction) checkParts(n yamlfile.Node) {
	switch hasDemand := rule.require != nil || rule.types != nil; {
	case rule.unsupported && hasDemand:
		n.Errorf(`the rule has "unsupported", which leaves nothing for "types" or "require" to allow; ` +
			`to refuse only some operations, give "if"`)
	case !rule.unsupported && !hasDemand:
		n.Errorf(`the rule restricts nothing; give "unsupported: true", "types" or "require"`)
	}
	if n.Get("operators").IsMissing() && n.Get("groups").IsMissing() {
		n.Errorf(`the rule names no operator; give "operators" or "groups", or "operators: all" for every one`)
	}
}

func (r *backendReader) readOperators(list yamlfile.Node) []string {
	var chosen []string
	for _, word := range list.Words() {
		chosen = append(chosen, r.readOperator(word)...)
	}
	return chosen
}

// readExceptions takes groups too. In capitals VARIABLE is the operator, and else the group.
func (r *backendReader) readExceptions(list yamlfile.Node) []string {
	var chosen []string
	for _, word := range list.Words() {
		group := r.group(word.Text)
		if group != nil && r.program.Spec.Operator(word.Text) == nil {
			chosen = append(chosen, operatorNames(group.Operators)...)
		} else {
			chosen = append(chosen, r.readOperator(word)...)
		}
	}
	return chosen
}

func (r *backendReader) readOperator(word yamlfile.Word) []string {
	all := operatorNames(r.program.Spec.Operators)
	name := strings.TrimPrefix(strings.ToUpper(strings.ReplaceAll(word.Text, "-", "_")), "TOSA.")
	switch {
	case slices.Contains(all, name):
		return []string{name}
	case name == "ALL":
		return all
	case r.group(word.Text) != nil:
		word.Errorf(`%q is no operator, but a group; name it under "groups"`, word.Text)
	default:
		word.Errorf("%q is no operator%s", word.Text, phrase.Hint(name, append(all, "all")))
	}
	return nil
}

func operatorNames(operators []*spec.Operator) []string {
	names := make([]string, len(operators))
	for i, op := range operators {
		names[i] = op.Name
	}
	return names
}

func (r *backendReader) group(name string) *spec.Group {
	for _, group := range r.program.Spec.Groups {
		if rules.BareName(group.Name) == rules.BareName(name) {
			return group
		}
	}
	return nil
}

func (r *backendReader) readGroups(list yamlfile.Node) []string {
	var names, chosen []string
	for _, group := range r.program.Spec.Groups {
		names = append(names, group.Name)
	}
	for _, word := range list.Words() {
		group := r.group(word.Text)
		if group == nil {
			word.Errorf("%q is no group%s", word.Text, phrase.HintOrList(word.Text, names))
			continue
		}
		chosen = append(chosen, operatorNames(group.Operators)...)
	}
	return chosen
}

func (r *backendReader) readTypes(n yamlfile.Node) []*typeChoice {
	var choices []*typeChoice
	all := r.program.Types[1:]
	for _, entry := range n.Entries() {
		choice := &typeChoice{subject: entry.Key, pos: entry.Pos}
		words := entry.Words()
		if _, isType := rules.FindType(all, entry.Key); isType && len(words) == 0 {
			entry.Errorf("%s stands where an argument should; put several types in brackets, as in [i8, i16]",
				entry.Key)
			continue
		}
		if len(words) == 0 {
			entry.Errorf(`%s lists no type; for an operator that takes none, give "unsupported: true"`, entry.Key)
		}
		for _, word := range words {
			t, ok := rules.FindType(all, word.Text)
			if !ok {
				word.Errorf("%q is no type%s", word.Text, typeHint(word.Text, all))
				continue
			}
			choice.types = append(choice.types, t)
			choice.places = append(choice.places, word.Pos)
		}
		choices = append(choices, choice)
	}
	return choices
}

func typeHint(typed string, types []spec.Type) string {
	signless, isUnsigned := strings.CutPrefix(strings.ToLower(typed), "u")
	if t, ok := rules.FindType(types, signless); ok && isUnsigned {
		return fmt.Sprintf("; TOSA's integers have no sign, so did you mean %q?", t.Short())
	}
	return phrase.HintOrList(strings.TrimSuffix(typed, "_t"), shortNames(types))
}

func shortNames(types []spec.Type) []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Short()
	}
	return names
}
