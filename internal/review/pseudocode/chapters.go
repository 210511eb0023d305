package pseudocode

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tosagen/tosagen/spec"
)

// The attributes through which chapters include what lies elsewhere.
const (
	generatedFolder  = "{generated}/"
	pseudocodeFolder = "{pseudocode}/"
)

// Chapters is the specification's AsciiDoc. It includes the pseudocode, and defines some of its names.
type Chapters struct {
	Names    []string // of the files that were read
	sections []*section
	listings []*File // the code in the chapters themselves, which is read only for its definitions
}

// section runs from one heading to the next.
type section struct {
	prose    []string // its lines, without listings
	includes []include
}

type include struct {
	pos       spec.Pos
	target    string // as written: {pseudocode}/operators/ADD.tosac
	firstLine int    // the 10 of "lines=10..-1", or 0
	isMissing bool   // true for a file among the chapters that does not exist
}

// LoadChapters reads the .adoc files of a folder and all that they include, or else those in its chapters/. It returns
// nil if none of them includes pseudocode or a generated file.
func LoadChapters(folder fs.FS, name string) (*Chapters, error) {
	for _, pattern := range []string{"*.adoc", "chapters/*.adoc"} {
		r := &chapterReader{reader: reader{folder: folder, name: name}, seen: map[string]bool{}}
		files, err := fs.Glob(folder, pattern)
		for i := 0; err == nil && i < len(files); i++ {
			err = r.chapter(files[i])
		}
		if err != nil {
			return nil, err
		}
		isOfTheSpecification := func(s *section) bool { return s.has(generatedFolder) || s.has(pseudocodeFolder) }
		if slices.ContainsFunc(r.sections, isOfTheSpecification) {
			return &r.Chapters, nil
		}
	}
	return nil, nil
}

// FileOf returns an operator's code, or nil. That is the file with the operator's name, or else the one that its
// section includes, as an adaptive pool's section includes the plain pool's. The chapters may be nil.
func (c *Code) FileOf(operator string, chapters *Chapters) *File {
	paths := []string{operatorPath(operator)}
	if chapters != nil {
		paths = append(paths, chapters.includedWith(operator)...)
	}
	for _, file := range paths {
		if i := slices.IndexFunc(c.Files, func(f *File) bool { return f.Path == file && f.Operator() != "" }); i >= 0 {
			return c.Files[i]
		}
	}
	return nil
}

// includedWith returns the files of pseudocode in the section that includes an operator's table.
func (c *Chapters) includedWith(operator string) []string {
	var files []string
	table := generatedFolder + operatorsFolder + "/" + operator + ".adoc"
	for _, s := range c.sections {
		if !s.has(table) {
			continue
		}
		for _, i := range s.includes {
			if file, isCode := strings.CutPrefix(i.target, pseudocodeFolder); isCode {
				files = append(files, file)
			}
		}
	}
	return files
}

// has reports whether the section includes a file whose name starts so.
func (s *section) has(prefix string) bool {
	return slices.ContainsFunc(s.includes, func(i include) bool { return strings.HasPrefix(i.target, prefix) })
}

type chapterReader struct {
	reader
	Chapters
	seen map[string]bool
}

var (
	includeLine = regexp.MustCompile(`^include::([^\[]+)\[(?:.*\blines="?(\d+)\.\.(?:-1)?"?[,\]])?`)
	headingLine = regexp.MustCompile(`^=+ `)
)

func (r *chapterReader) chapter(file string) error {
	if r.seen[file] || strings.HasPrefix(path.Base(file), ".") {
		return nil
	}
	r.seen[file] = true
	r.Names = append(r.Names, r.nameOf(file))
	text, err := r.read(file)
	if err != nil {
		return err
	}
	current := r.startSection()
	var listing []string // not nil inside one
	inComment := false
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimRight(line, " \t")
		switch {
		case listing == nil && isFence(line, "/"):
			inComment = !inComment
		case inComment:
		case strings.HasPrefix(line, "include::"):
			if err := r.include(current, file, line, i+1); err != nil {
				return err
			}
		case isFence(line, "-") && listing == nil:
			listing = []string{}
		case isFence(line, "-"):
			r.listings = append(r.listings, r.parse(file, strings.Join(listing, "\n")))
			listing = nil
		case listing != nil:
			listing = append(listing, line)
		default:
			if headingLine.MatchString(line) {
				current = r.startSection()
			}
			current.prose = append(current.prose, line)
		}
	}
	return nil
}

func isFence(line, mark string) bool {
	const shortest = 4
	return len(line) >= shortest && strings.Trim(line, mark) == ""
}

func (r *chapterReader) startSection() *section {
	r.sections = append(r.sections, &section{})
	return r.sections[len(r.sections)-1]
}

// include notes a directive, and reads its file if that is another chapter.
func (r *chapterReader) include(in *section, file, line string, number int) error {
	match := includeLine.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	included := include{pos: spec.Pos{File: r.nameOf(file), Line: number, Column: 1}, target: match[1]}
	included.firstLine, _ = strconv.Atoi(match[2])
	target := path.Join(path.Dir(file), included.target)
	isLocal := fs.ValidPath(target) && !path.IsAbs(included.target) && !strings.ContainsAny(target, "{:")
	if isLocal {
		info, err := fs.Stat(r.folder, target)
		included.isMissing = err != nil || !info.Mode().IsRegular()
	}
	in.includes = append(in.includes, included)
	if isLocal && !included.isMissing && path.Ext(target) == ".adoc" {
		return r.chapter(target)
	}
	return nil
}

// mentions are the words that prose sets apart as code.
type mentions struct {
	functions set // followed by "(" or "<"
	values    set // in backticks or capitals, or with a "_"
}

func (m mentions) add(s *section) {
	for _, line := range s.prose {
		for at := 0; at < len(line); at++ {
			length := wordLength(line[at:])
			if length == 0 {
				continue
			}
			word, rest := line[at:at+length], line[at+length:]
			isQuoted := at > 0 && line[at-1] == '`'
			if strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "<") {
				m.functions[word] = true
			}
			isInCapitals := length > 1 && word == strings.ToUpper(word)
			if isQuoted || isInCapitals || strings.Contains(word, "_") {
				m.values[word] = true
			}
			at += length
		}
	}
}
