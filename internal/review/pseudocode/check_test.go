package pseudocode_test

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/review/pseudocode"
	"github.com/tosagen/tosagen/spec"
)

// The files of testdata/book, which is clean and has one use of each notation.
const (
	blur     = "pseudocode/operators/BLUR2D.tosac"
	flip     = "pseudocode/operators/FLIP.tosac"
	cells    = "pseudocode/library/cells.tosac"
	bell     = "pseudocode/operators/tables/BELL.tosac"
	chapter  = "chapters/operators.adoc"
	smallXML = "small.xml"
)

func problems(t testing.TB, s *spec.Spec, book fs.FS) []pseudocode.Problem {
	t.Helper()
	sub, err := fs.Sub(book, "pseudocode")
	if err != nil {
		t.Fatal(err)
	}
	code, err := pseudocode.Load(sub, "pseudocode")
	if err != nil {
		t.Fatal(err)
	}
	chapters, err := pseudocode.LoadChapters(book, ".")
	if err != nil {
		t.Fatal(err)
	}
	return code.Problems(s, chapters)
}

func describe(found []pseudocode.Problem) string {
	var lines []string
	for _, p := range found {
		file := p.Pos.File[strings.LastIndex(p.Pos.File, "/")+1:]
		lines = append(lines, fmt.Sprintf("%s:%d:%d %s", file, p.Pos.Line, p.Pos.Column, p.Message))
	}
	return strings.Join(lines, "\n")
}

func TestEachSlipGivesItsFindings(t *testing.T) {
	book := testenv.ReadTree(t, "testdata/book")
	for _, slip := range []struct{ file, old, new, want string }{
		{blur, "", "", ""},
		{blur, "step_x < 1);", "step_x < 1)", `BLUR2D.tosac:3:35 ";" is missing`},
		{blur, "i8_t>()", "i8_t)", `BLUR2D.tosac:4:47 unexpected ")"`},
		{blur, "x + i < W)", "x + i < W))", `BLUR2D.tosac:10:28 unexpected ")"`},
		{blur, "else if (", "else if.(", `BLUR2D.tosac:12:18 unexpected "."`},
		{blur, "y < H,", "y < H;", `BLUR2D.tosac:7:32 expected "," in place of ";"`},
		{blur, "MIRROR &&", "MIRROR and", `BLUR2D.tosac:5:25 write "&&" for "and"`},
		{blur, "total = 0", "total = (out_t)0", `BLUR2D.tosac:8:19 write static_cast<out_t>(…) for C's cast`},
		{blur, "total = 0", "total =\u00a00", `BLUR2D.tosac:8:18 unexpected "\u00a0"`},
		{blur, "i < W) {", "i < W)", `BLUR2D.tosac:10:9 "{" is missing after this`},
		{blur, "        }\n    }", "    }", `BLUR2D.tosac:12:16 the block after this has no "}"`},
		{blur, "total);\n}", "total);\n}\n}", `BLUR2D.tosac:20:1 this "}" closes nothing`},
		{blur, "? total + 1\n                :", ": total + 1\n                ?",
			`BLUR2D.tosac:14:17 expected ";", at ":"`},
		{blur, "bell(i)", "max(bell(k) for all k)", `BLUR2D.tosac:11:76 "for all" is prose; write a loop`},
		{flip, "depth_so_far++;", "Turn the tensor round.\nMind the first axis",
			`FLIP.tosac:1:1 this reads as prose; make it a comment, with "//"`},
		{flip, "in);\n}", "in);\n} /* done", `FLIP.tosac:8:3 this comment has no "*/"`},
		{cells, "    return cells[at[0]];\n}", "    return cells[at[0]];",
			`cells.tosac:18:1 the block after this has no "}"`},
		{cells, "shape_t at) {", "shape_t at)", `cells.tosac:18:1 "{" is missing after this`},
		{cells, "in_t tensor);", "in_t tensor and so on);", `cells.tosac:14:26 expected ")", at "and"`},

		{blur, "step_y * H", "stop_y * H", `BLUR2D.tosac:6:9 "stop_y" is not defined; did you mean "step_y"?`},
		{blur, "REPEAT", "REPEATS", `BLUR2D.tosac:12:28 "REPEATS" is not defined; did you mean "REPEAT"?`},
		{blur, "MAX_KERNEL", "MAX_KERNAL", `BLUR2D.tosac:6:23 "MAX_KERNAL" is not defined; did you mean "MAX_KERNEL"?`},
		{blur, "out_t total", "in_out_t total", `BLUR2D.tosac:8:5 "in_out_t" is not defined; did you mean "in_zp_t"?`},
		{blur, "out_t total", "bool total", `BLUR2D.tosac:8:5 "bool" is not defined; did you mean "bool_t"?`},
		{blur, "int32_t i =", "i =", `BLUR2D.tosac:9:10 "i" is not defined`},
		{blur, "x], total", "i], total", `BLUR2D.tosac:18:32 "i" is not defined`},
		{blur, "REQUIRE", "REQURE", `BLUR2D.tosac:6:1 "REQURE" is no function; did you mean "REQUIRE"?`},
		{blur, "y * H", "y * SLACK", `BLUR2D.tosac:6:18 "SLACK" is not defined`},
		{flip, "(input, index)", "(input, rank)", `FLIP.tosac:6:39 "rank" is not defined; did you mean "MAX_RANK"?`},
		{flip, "(input, index)", "(input, bell(0))", `FLIP.tosac:6:39 "bell" is no function`},
		{flip, "for_every_other", "for_every_othre",
			`FLIP.tosac:2:1 "for_every_othre" is no function; did you mean "for_every_other"?`},
		{bell, "&bell_sample", "&bell_simple",
			`BELL.tosac:6:26 "bell_simple" is no function; did you mean "bell_sample"?`},

		{flip, "mirrored, in)", "in)", `FLIP.tosac:7:5 poke takes 3 arguments, but gets 2`},
		{flip, "(input, index)", "(input)", `FLIP.tosac:6:17 peek takes 2 arguments or 2 to 3 arguments, but gets 1`},
		{bell, "&bell_curve, ", "", `BELL.tosac:6:1 fill_curve takes 2 arguments, but gets 1`},
		{blur, "<in_t, i8_t>", "<in_t>", `BLUR2D.tosac:4:11 is_same takes 2 types in angle brackets, but gets 1`},
		{blur, "i8_t>()", "i8_t>", `BLUR2D.tosac:4:11 is_same<in_t, i8_t> is a function, but no "()" calls it`},
		{blur, "total + 1", "static_cast<out_t>total",
			`BLUR2D.tosac:14:19 static_cast is a function, but no "<…>(…)" calls it`},
		{cells, "rank(at) > 0", "rank(at > 0)",
			`cells.tosac:19:18 rank gets a comparison for tensor, which is no bool_t; is a ")" out of place?`},
		{blur, "i8_t", "int8_t", `BLUR2D.tosac:4:25 in_t is never int8_t, which is in no row; did you mean "i8_t"?`},

		{blur, " && input_zp != 0", "", `small.xml:44:11 the pseudocode never uses input_zp`},
		{smallXML, `name="edge"`, `name="edges"`, `BLUR2D.tosac:5:10 "edge" is not defined; did you mean "edges"?
small.xml:54:11 the pseudocode never uses edges`},
		{smallXML, "step_x]", "step_w]", `BLUR2D.tosac:3:24 "step_x" is not defined; did you mean "step_w"?`},
		{smallXML, "<name>FLIP", "<name>FLOP", `FLIP.tosac:1:1 the XML has no operator FLIP; did you mean "FLOP"?
small.xml:81:7 the pseudocode has no operators/FLOP.tosac
operators.adoc:20:1 the chapter includes {generated}/operators/FLIP.adoc, ` +
			`which is the table of no operator; did you mean "FLOP"?
small.xml:81:7 no chapter includes its table, {generated}/operators/FLOP.adoc`},

		{chapter, "include::{generated}/operators/FLIP.adoc[]", "",
			`operators.adoc:23:1 no chapter includes its table, {generated}/operators/FLIP.adoc`},
		{chapter, "include::{pseudocode}/operators/FLIP.tosac[]", "", `FLIP.tosac:1:1 no chapter includes this file`},
		{chapter, "lines=3", "lines=4",
			"operators.adoc:11:1 the chapter includes " +
				`{pseudocode}/operators/BLUR2D.tosac from line 4, but its code starts on line 3`},
		{chapter, "== Operators", "include::{pseudocode}/library/cell.tosac[]",
			"operators.adoc:1:1 the chapter includes " +
				`{pseudocode}/library/cell.tosac, which does not exist; did you mean "library/cells.tosac"?`},
		{chapter, "== Operators", "include::{generated}/level.adoc[]",
			`operators.adoc:1:1 the chapter includes {generated}/level.adoc, which is not generated`},
		{chapter, "== Operators", "include::preface.adoc[]",
			`operators.adoc:1:1 the chapter includes preface.adoc, which does not exist`},
		{chapter, "== Operators", "include::../book.adoc[]\ninclude::{elsewhere}/a.adoc[]\n// include::b.adoc[]", ""},
	} {
		files, s := maps.Clone(book), testspec.Small(t)
		switch {
		case slip.file == smallXML:
			s = testspec.Small(t, slip.old, slip.new)
		case !strings.Contains(files[slip.file], slip.old):
			t.Fatalf("%s has no %q", slip.file, slip.old)
		default:
			files[slip.file] = strings.Replace(files[slip.file], slip.old, slip.new, 1)
		}
		if got := describe(problems(t, s, folder(files))); got != slip.want {
			t.Errorf("%q for %q gives\n%s\nwant\n%s", slip.new, slip.old, got, slip.want)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	book := testenv.ReadTree(t, "testdata/book")
	book[blur] = strings.Replace(book[blur], "REPEAT", "AGAIN", 1)
	want := describe(problems(t, testspec.Small(t), folder(book)))
	for name, text := range book {
		book[name] = "\ufeff" + strings.ReplaceAll(text, "\n", " \r\n")
	}
	book["pseudocode/operators/._FLIP.tosac"] = "\x00\x05"
	if diff := cmp.Diff(want, describe(problems(t, testspec.Small(t), folder(book)))); diff != "" || want == "" {
		t.Errorf("(-plain +saved):\n%s", diff)
	}
}

var bracketOrSeparator = regexp.MustCompile(`//.*|[(){}\[\];]`)

// dropEachMark drops one mark at a time from a file that ends in an undefined name. It returns how many it tried,
// and describes those that gave no finding, gave several, or hid that name.
func dropEachMark(t *testing.T, s *spec.Spec, book map[string]string, file string) (tried int, failures []string) {
	t.Helper()
	const planted = "\nvoid planted() {\n    REQUIRE(unheard_of);\n}\n"
	files := maps.Clone(book)
	files[file] += planted
	before := len(problems(t, s, folder(files)))
	for _, at := range bracketOrSeparator.FindAllStringIndex(book[file], -1) {
		if at[1]-at[0] > 1 {
			continue
		}
		tried++
		files[file] = book[file][:at[0]] + " " + book[file][at[1]:] + planted
		found := problems(t, s, folder(files))
		if len(found) != before+1 || !strings.Contains(describe(found), "unheard_of") {
			line := strings.Count(book[file][:at[0]], "\n") + 1
			slip := fmt.Sprintf("without %q on line %d of %s", book[file][at[0]], line, file)
			failures = append(failures, slip+":\n"+describe(found))
		}
	}
	return tried, failures
}

func TestADroppedMarkGivesOneFindingAndHidesNone(t *testing.T) {
	book := testenv.ReadTree(t, "testdata/book")
	for _, file := range []string{blur, flip, bell, cells} {
		tried, failures := dropEachMark(t, testspec.Small(t), book, file)
		if tried == 0 || failures != nil {
			t.Errorf("of %d:\n%s", tried, strings.Join(failures, "\n"))
		}
	}
}
