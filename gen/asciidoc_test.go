package gen_test

import (
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/gen/internal/text"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

func fragments(t *testing.T, s *spec.Spec, meta bool) map[string]string {
	t.Helper()
	output, err := gen.AsciiDoc(s, gen.AsciiDocOptions{ComplianceMeta: meta})
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range output.Files {
		files[file.Path] = string(file.Data)
	}
	return files
}

// deliberate matches the lines in which our fragments and upstream's are meant to differ.
var deliberate = regexp.MustCompile(`^$|^//|^Named type sets|^A row that names type sets|<<Extension Data Type Mapping>>|\|None\|None$`)

func significantLines(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), deliberate.MatchString)
}

func TestFragmentsMatchUpstreams(t *testing.T) {
	testenv.EachRevision(t, testenv.Versioned, func(t *testing.T, revision string) {
		ours, theirs := fragments(t, load(t, revision), true), testenv.ReadTree(t, testenv.Corpus(t, revision, "adoc"))
		if diff := cmp.Diff(slices.Sorted(maps.Keys(theirs)), slices.Sorted(maps.Keys(ours))); diff != "" {
			t.Fatalf("%s: %s", revision, diff)
		}
		if ours["compliance.meta"] != theirs["compliance.meta"] {
			t.Errorf("%s: compliance.meta differs", revision)
		}
		for name, text := range ours {
			if got, want := significantLines(text), significantLines(theirs[name]); !slices.Equal(got, want) {
				t.Errorf("%s, %s: %s", revision, name, cmp.Diff(want, got))
			}
			if strings.HasSuffix(name, ".adoc") && !strings.HasPrefix(text, "// "+gen.Marker+"\n") {
				t.Errorf("%s, %s has no header", revision, name)
			}
		}
	})
}

// facts returns a page's rows and checks, without what its layout has changed since: the order, the headings,
// "T<…>" around a type, and the spelling of a choice of profiles.
func facts(s *spec.Spec, page string) []string {
	var profiles []string
	for _, profile := range s.Profiles {
		profiles = append(profiles, profile.Name)
	}
	respell := strings.NewReplacer("T<", "", ">", "", "<", "", "|Any|", "|"+strings.Join(profiles, ", ")+"|", " or ", ", ", "|None", "|")
	var lines []string
	for line := range strings.Lines(page) {
		isFact := strings.HasPrefix(line, "|") || strings.HasPrefix(line, "LEVEL_CHECK")
		if line = strings.TrimSpace(line); isFact && line != "|===" && !strings.Contains(line, "|Mode") {
			cells := strings.Split(respell.Replace(line), "|")
			if len(cells) > 1 {
				cells[1] = strings.Join(slices.Sorted(strings.FieldsSeq(strings.NewReplacer(",", "", " and ", " + ").Replace(cells[1]))), " ")
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestOldRevisionsKeepTheFactsOfTheirDay(t *testing.T) {
	testenv.EachRevision(t, []string{"v0.90.0", "0.100-132acad"}, func(t *testing.T, revision string) {
		s := load(t, revision)
		ours, theirs := fragments(t, s, false), testenv.ReadTree(t, testenv.Corpus(t, revision, "adoc-of-its-day"))
		for _, op := range s.Operators {
			name := "operators/" + op.Name + ".adoc"
			if diff := cmp.Diff(facts(s, theirs[name]), facts(s, ours[name])); diff != "" {
				t.Errorf("%s, %s: %s", revision, name, diff)
			}
		}
	})
}

func TestCasesThatTheCorpusDoesNotShow(t *testing.T) {
	files := fragments(t, small(t, `extension="EXT-INT16"`, `extension="EXT-INT16" or_extension="EXT-BF16"`,
		`<enum name="edge_mode_t"`, `<enum extension="EXT-DYNAMIC" name="edge_mode_t"`, ` max_log2_size="31"`, ""), false)
	wantText(t, files["enums.adoc"], "|MIRROR|2|Reflect|EXT-INT16 or EXT-BF16\n", "needs the EXT-DYNAMIC extension")
	wantText(t, files["profile_ops.adoc"], "|edge_mode_t|REPEAT|New Enum\n", "|edge_mode_t|MIRROR|New Value\n")
	wantText(t, files["levels.adoc"], "|MAX_LOG2_SIZE|63|\n")
}

// asciidoctor renders one document that includes every fragment. Any warning fails the test.
func asciidoctor(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	book := "= Book\n\n== Extension Data Type Mapping\n"
	for i, name := range slices.Sorted(maps.Keys(files)) {
		testenv.WriteFile(t, filepath.Join(dir, name), files[name])
		book += fmt.Sprintf("\n== Part %d\n\ninclude::%s[]\n", i, name)
	}
	cmd := exec.Command(testenv.Program(t, "asciidoctor"), "--failure-level=INFO", "-v", "-s", "-o", "-",
		testenv.WriteFile(t, filepath.Join(dir, "book.txt"), book))
	var warnings strings.Builder
	cmd.Stderr = &warnings
	page, err := cmd.Output()
	if err != nil || warnings.Len() > 0 {
		t.Fatalf("%v: %s", err, &warnings)
	}
	return string(page)
}

func TestAsciidoctorRendersWithNoWarning(t *testing.T) {
	for _, revision := range []string{"builtin", "v0.80.0", "0.100-132acad", "v1.0.2", "1.1-2961168"} {
		t.Run(revision, func(t *testing.T) {
			t.Parallel()
			wantText(t, asciidoctor(t, fragments(t, load(t, revision), false)), "LEVEL_CHECK(dilation_y * KH &lt;= MAX_KERNEL);")
		})
	}
}

func TestDescriptionsStayText(t *testing.T) {
	tags, space := regexp.MustCompile(`<[^>]*>`), regexp.MustCompile(`\s+`)
	for _, words := range []string{
		"a | b", "|===", "x\n|===\ny", "include::x[]", "x\ninclude::x[]\ny", "+++<b>+++", "pass:[<b>]", "x\nifdef::y[]\nz",
		"{lt}b{gt}", "{set:a:b}", `a \| b`, `ends in \`, "ends in a", "ends in 2+", "x\n\n----\n\ny", "// no comment", "= no title",
		":name: value", "term:: text", "x\n// y\nz", "++++", "$$<b>$$", "x\nendif::[]", ",===", "!===", `\{lt}`,
		"f((x+1)*(y+2))", "1<<n, then a>>b", "C++ and C++",
	} {
		t.Run(words, func(t *testing.T) {
			t.Parallel()
			text := html.EscapeString(words)
			edits := []string{">The images<", ">" + text + "<", ">Video<", ">" + text + "<", ">Unbounded<", ">" + text + "<"}
			for _, old := range []string{"Quantized networks", "Wider activations", "Ways to extend an image", "Reflect", "truth"} {
				edits = append(edits, `"`+old+`"`, `"`+text+`"`)
			}
			page := asciidoctor(t, fragments(t, small(t, edits...), false))
			shown := 0
			for _, block := range regexp.MustCompile(`(?s)<(?:td|th)\b.*?</(?:td|th)>|<div class="paragraph">.*?</div>`).FindAllString(page, -1) {
				block = html.UnescapeString(tags.ReplaceAllString(block, ""))
				if strings.TrimSpace(space.ReplaceAllString(block, " ")) == space.ReplaceAllString(words, " ") {
					shown++
				}
			}
			// The mode stands in three tables, and a profile's and an extension's description in two places each.
			if shown != 12 || strings.Contains(page, "<b>") {
				t.Errorf("%q stands as text %d times, not 12", words, shown)
			}
		})
	}
}

// formula returns a random expression, with or without spaces around each operator.
func formula(random *rand.Rand, depth int) string {
	pick := func(words string) string { return strings.Fields(words)[random.IntN(len(strings.Fields(words)))] }
	if depth == 0 {
		return pick("x 2 C R in_t a__b n[i] C++ ~m")
	}
	space := strings.Repeat(" ", random.IntN(2))
	left := formula(random, random.IntN(depth))
	inner := left + space + pick("+ - * / ** ^ << >> <= >= & ,") + space + formula(random, depth-1)
	return fmt.Sprintf(pick("%s %s (%s) f(%s) [%s]"), inner)
}

func TestFormulasLoseNoCharacter(t *testing.T) {
	formulas := []string{"[*,*,C]", "channels (C)", "x<-1", "[-1,+1] and 3+ more", "[[N,C]]", "(a)*(b)*(c)"}
	for random := rand.New(rand.NewPCG(1, 2)); len(formulas) < 2000; {
		formulas = append(formulas, formula(random, 1+random.IntN(4)))
	}
	table := "[cols=1]\n|===\n"
	for _, words := range formulas {
		table += "|" + text.AsciiDocCell(words) + "\n"
	}
	page := asciidoctor(t, map[string]string{"table.adoc": table + "|===\n"})
	cells := regexp.MustCompile(`<p class="tableblock">(.*)</p>`).FindAllStringSubmatch(page, -1)
	if len(cells) != len(formulas) {
		t.Fatalf("got %d cells for %d formulas", len(cells), len(formulas))
	}
	for i, cell := range cells {
		if got := html.UnescapeString(cell[1]); got != formulas[i] {
			t.Errorf("%s is shown as %s", formulas[i], got)
		}
	}
}

func TestInlineMarkupIsKept(t *testing.T) {
	page := asciidoctor(t, fragments(t, small(t, "The images", "One +\n`two` *three*, **four** _five_ 2^31^-2^6^ x~i~ "+
		"`+seven+` (&lt;&lt;Extension Data Type Mapping>>)"), false))
	wantText(t, page, "One<br>\n<code>two</code> <strong>three</strong>, <strong>four</strong> <em>five</em>",
		"2<sup>31</sup>-2<sup>6</sup> x<sub>i</sub>", "<code>seven</code>", `">Extension Data Type Mapping</a>)</p>`)
}

func TestFragmentsSayWhoHasAnArgument(t *testing.T) {
	s := small(t, "border</description>", `border</description><op_profile name="EXT-DYNAMIC" and_name="PRO-FP"/>`)
	files := fragments(t, s, false)
	wantText(t, files["operators/BLUR2D.adoc"], "|edge|-||*Requires EXT-DYNAMIC and PRO-FP.* What lies past the border")
	wantText(t, files["profile_ops.adoc"], "|BLUR2D|all||Add argument edge. If PRO-FP is also supported")
}
