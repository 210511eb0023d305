package gen_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/browser"
	"github.com/tosagen/tosagen/spec"
)

// wantSeen checks that an element lies on the screen, with nothing in front of it.
func wantSeen(t *testing.T, page *browser.Page, selector string) {
	t.Helper()
	isSeen := browser.Eval[bool](page, fmt.Sprintf(`{
		const e = document.querySelector(%q), box = e.getBoundingClientRect();
		box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth &&
			e.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
	}`, selector))
	if !isSeen {
		t.Errorf("%s cannot be seen", selector)
	}
}

// These share one browser, which is slow to start.
func TestPageInUse(t *testing.T) {
	testenv.Slow(t)
	page, path := startBrowser(t), writePage(t, load(t, "builtin"), gen.HTMLOptions{})
	for name, check := range map[string]func(*testing.T, *browser.Page, string){
		"chips": chipsShowTheWholeChange, "search": searchFindsTypes, "notices": noticesAreSeen,
		"cells":  cellsAreAnswered,
		"layout": nothingIsCutOff, "folding": foldedTuplesAreTheModels, "arguments": argumentsHaveRequirements,
		"conditions": conditionsAreShown, "still chips": chipsStayPut, "with type": typesAreAnsweredInSight,
		"extensions": searchFindsExtensions,
	} {
		t.Run(name, func(t *testing.T) {
			page.In(t).Resize(1280, 760)
			check(t, page, path)
		})
	}
}

func chipsShowTheWholeChange(t *testing.T, page *browser.Page, path string) {
	page.Open(path, "")
	for _, target := range []string{"1.0+INT", "1.0+FP", "1.1+INT", "1.1+FP+mx_common", "1.1+INT+FP+bf16"} {
		// Each is the figure on a chip, and the change on ticking it.
		figures := browser.Eval[map[string][2]int](page, fmt.Sprintf(`{
			const count = () => Number(byId("tuple-count").textContent), figures = {};
			for (const input of document.querySelectorAll("#extensions input")) {
				draw({ ...state, target: parseTarget(%q), q: "add" }, "");
				const [shown, before] = [Number(input.parentElement.querySelector("small").textContent), count()];
				if (!input.checked) input.click();
				figures[input.value] = [shown, count() - before];
			}
			figures;
		}`, target))
		for name, figure := range figures {
			if figure[0] != figure[1] {
				t.Errorf("on %s, %s says %d and adds %d", target, name, figure[0], figure[1])
			}
		}
		if got := figures["bf16"][0]; target == "1.0+INT" && got != 172 {
			t.Errorf("on %s, bf16 says %d", target, got)
		}
	}
	page.Open(path, "target=TOSA-1.1+FP")
	wantText(t, textOf(page, "#gain-rows tr:nth-child(17)"),
		"mx_fp8e4m3", "Nothing by itself: it also needs +mx_common.")
}

func searchFindsTypes(t *testing.T, page *browser.Page, path string) {
	const headings = "#matrix thead th[scope=col]"
	page.Open(path, "target=TOSA-1.0+INT&only=1&q=bf16")
	wantShown(t, page, "[data-op]", "")
	wantText(t, textOf(page, "#empty"), "TOSA-1.0+INT gets nothing that matches")
	page.Open(path, "target=TOSA-1.0+INT+int4&only=1&q=i4")
	wantShown(t, page, "[data-op] a", "CONV2D CONV3D DEPTHWISE_CONV2D TRANSPOSE_CONV2D CONST IDENTITY")
	for query, want := range map[string]string{
		"bf1": "bf16", "f16": "fp16", "int8": "i8",
		"conv2d float": "fp32 bf16 fp16 fp8e4m3 fp8e5m2 fp8ue8m0 fp6e2m3 fp6e3m2 fp4e2m1",
		"fp8":          "fp8e4m3 fp8e5m2 fp8ue8m0 fp8e4m3 fp8e5m2",
		"mx":           "fp8ue8m0 mxint8 fp6e2m3 fp6e3m2 fp4e2m1 fp4e2m1 fp6e2m3 fp6e3m2 fp8e4m3 fp8e5m2 mxint8",
	} {
		page.Open(path, "q="+query)
		wantShown(t, page, headings, "Operator Tuples "+want)
	}
}

func noticesAreSeen(t *testing.T, page *browser.Page, path string) {
	page.Open(path, "target=TOSA-1.0+INT+bf16&op=conv2d")
	wantText(t, textOf(page, "#notice"), "is not valid: bf16 works only with FP")
	wantSeen(t, page, "#notice")
	click(page, "#notice input")
	wantShown(t, page, "#target, #notice", "TOSA-1.0+INT+FP+bf16 ")

	page.Resize(375, 600)
	page.Open(path, "target=TOSA-1.0+INT+FP+bf16")
	click(page, "#extension-panel summary")
	click(page, "[value=FP]")
	wantShown(t, page, "#notice", "Without FP, these were dropped too: bf16.")
	wantSeen(t, page, "#notice")

	steps := browser.Eval[int](page, "history.length")
	click(page, "[value=INT]")
	wantShown(t, page, "#notice", "A target needs at least one profile.")
	// The history has room for 50 entries, so its length alone could hide a step.
	browser.Eval[bool](page, "history.back(), true")
	page.Wait(`byId("target").textContent === "TOSA-1.0+INT+FP+bf16"`)
	if now := browser.Eval[int](page, "history.length"); now != steps {
		t.Errorf("a refused click took the history from %d to %d entries", steps, now)
	}

	page.Open(path, "target=TOSA-1.0+INT+int64")
	wantShown(t, page, "#notice", "int64 is new in version 1.1, so it adds nothing to a 1.0 target.")
}

func cellsAreAnswered(t *testing.T, page *browser.Page, path string) {
	page.Open(path, "target=TOSA-1.0+INT")
	click(page, "[data-op=CONV2D] [data-type=bf16]")
	wantText(t, textOf(page, "#answer"), "No. TOSA-1.0+INT does not get CONV2D with bf16.", "output=bf16 acc_type=fp32")
	wantShown(t, page, "#answer button", "Add FP, bf16")
	wantSeen(t, page, "#answer button")
	click(page, "#answer button")
	wantShown(t, page, "#answer p", "Yes. TOSA-1.0+INT+FP+bf16 gets CONV2D with bf16, in 1 tuple.")

	page.Open(path, "target=TOSA-1.0+INT&op=CONV2D&type=i8&role=output")
	wantShown(t, page, "#answer p", "No. No target gets CONV2D with i8 as an output.")
	page.Open(path, "target=TOSA-1.0+INT&op=GATHER&type=int64")
	wantShown(t, page, "#answer button", "Add int64 and move to 1.1")
	page.Open(path, "target=TOSA-1.0+INT")
	click(page, "[data-op=WHILE_LOOP] td[colspan]")
	wantShown(t, page, "#answer button", "Add controlflow")
}

func nothingIsCutOff(t *testing.T, page *browser.Page, path string) {
	for _, target := range []string{"1.0+INT", "1.1+FP+mx_common"} {
		page.Open(path, "target="+target)
		const clipped = `[...document.querySelectorAll("#matrix td.more")]
			.filter(e => e.scrollWidth > e.clientWidth).map(e => e.title)`
		if cells := browser.Eval[[]string](page, clipped); len(cells) > 0 {
			t.Errorf("%d cells are clipped, such as %s", len(cells), cells[0])
		}
	}
	wantText(t, textOf(page, ".legend"), "v1.1", "& 3 more")
	for _, width := range []int{1280, 375} {
		page.Resize(width, 500)
		page.Open(path, "target=TOSA-1.0+INT&op=CONV2D")
		browser.Eval[bool](page,
			`document.querySelector("#tuples tbody:last-of-type tr:last-child").scrollIntoView({block: "end"}), true`)
		page.Wait(`byId("detail").style.getPropertyValue("--head")`)
		for _, selector := range []string{"#detail-name", "#close", "#tuples tbody:last-of-type th"} {
			wantSeen(t, page, selector)
		}
	}
}

// unfold returns the tuples, column by column, that phrases such as "input=output={i8 i16}" stand for.
func unfold(s *spec.Spec, phrases []string) []map[string]spec.Type {
	tuples := []map[string]spec.Type{{}}
	for _, phrase := range phrases {
		columns := strings.Split(phrase, "=")
		value := columns[len(columns)-1]
		var longer []map[string]spec.Type
		for _, tuple := range tuples {
			for _, t := range typesIn(s, value, tuple) {
				next := maps.Clone(tuple)
				for _, column := range columns[:len(columns)-1] {
					next[column] = t
				}
				longer = append(longer, next)
			}
		}
		tuples = longer
	}
	return tuples
}

func typesIn(s *spec.Spec, value string, earlier map[string]spec.Type) []spec.Type {
	if column, ok := strings.CutPrefix(value, "elem("); ok {
		return []spec.Type{earlier[strings.TrimSuffix(column, ")")].AccessElement()}
	}
	var types []spec.Type
	for word := range strings.FieldsSeq(strings.Trim(value, "{}")) {
		if family, ok := strings.CutSuffix(word, "*"); ok {
			isOther := func(t spec.Type) bool { return !strings.HasPrefix(string(t), family) }
			types = append(types, slices.DeleteFunc(s.Types(), isOther)...)
		} else if word == "–" {
			types = append(types, spec.NoType)
		} else {
			types = append(types, spec.Type(word+"_t"))
		}
	}
	return types
}

func foldedTuplesAreTheModels(t *testing.T, page *browser.Page, path string) {
	s := load(t, "builtin")
	const spelled = "TOSA-1.1+FP+bf16+fp8e4m3+mx_common+mx_int8"
	page.Open(path, "target="+spelled)
	shown := browser.Eval[map[string][]struct {
		Offered bool
		Phrases []string
	}](page, `Object.fromEntries(model.operators.map((op) => {
		drawTuples(op, state, lacksOf(state.target));
		return [op.name, [...document.querySelectorAll("#tuples td")].map((line) => ({
			offered: line.closest("tbody").querySelector(".yes") !== null,
			phrases: [...line.querySelectorAll(".phrase")].map((phrase) => phrase.textContent),
		}))];
	}))`)
	for _, op := range s.Operators {
		var got, want []string
		for _, signature := range op.Signatures() {
			want = append(want, fmt.Sprint(signature.AllowedBy(target(t, s, spelled)), signature.Types))
		}
		for _, line := range shown[op.Name] {
			for _, tuple := range unfold(s, line.Phrases) {
				types := []spec.Type{}
				for _, slot := range op.Slots {
					types = append(types, tuple[slot.Name])
				}
				got = append(got, fmt.Sprint(line.Offered, types))
			}
		}
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s (-model +page):\n%s", op, diff)
		}
	}
	if lines := len(shown["CONV2D"]); lines > 50 {
		t.Errorf("CONV2D takes %d lines", lines)
	}
	wantText(t, fmt.Sprint(shown["TABLE"]), "TABLE_SIZE=256", "TABLE_SIZE=513")
}

func argumentsHaveRequirements(t *testing.T, page *browser.Page, _ string) {
	s := small(t, `<rank min="3" max="3"/>
          </argument>
        </arguments>`, `<rank min="3" max="3"/><op_profile name="EXT-DYNAMIC"/></argument></arguments>`)
	page.Open(writePage(t, s, gen.HTMLOptions{}), "target=TOSA-1.0+INT&op=BLUR2D&type=i32")
	wantShown(t, page, "[data-op=BLUR2D] :is([data-type=i8], [data-type=i32])", "✓ +dynamic")
	wantShown(t, page, ".unavailable :is(th code, .verdict)", "output Not for this target: needs +dynamic")
	click(page, "#answer button")
	wantShown(t, page, "#target, .unavailable", "TOSA-1.0+INT+dynamic")
}

func conditionsAreShown(t *testing.T, page *browser.Page, path string) {
	page.Open(path, "target=TOSA-1.0+INT&op=CAST")
	wantShown(t, page, ".unavailable :is(th code, .verdict)", "input_unsigned Not for this target: needs v1.1")
	page.Open(path, "target=TOSA-1.1+INT&op=CAST")
	wantShown(t, page, ".unavailable", "")
	page.Open(path, "op=CONV2D")
	wantText(t, textOf(page, "#conditions code"), "stride_y >= 1", "span_y = IH - 1 + pad_top",
		"OH = span_y / stride_y + 1")
	if text := textOf(page, "#conditions"); strings.Contains(text, "MATMUL") {
		t.Errorf("CONV2D has a note on another operator: %s", text)
	}
	page.Open(path, "op=ARITHMETIC_RIGHT_SHIFT")
	wantText(t, textOf(page, "#conditions th"), "round (from 1.1)")
	click(page, "[value='1.0']")
	if names := textOf(page, "#conditions th"); strings.Contains(names, "round") {
		t.Errorf("a 1.0 target is shown the conditions %s", names)
	}
}

func TestPageInFirefox(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	firefox := browser.StartFirefox(t)
	firefox.Open(writePage(t, load(t, "builtin"), gen.HTMLOptions{}), "target=TOSA-1.0+INT")
	firefox.Click("label:has([value=int16])")
	wantText(t, firefox.Text("#summary"), "TOSA-1.0+INT+int16", "55 of", "148 of")
	firefox.Click("[data-op=CONV2D] [data-type=bf16]")
	wantText(t, firefox.Text("#detail"), "CONV2D", "gets 2 of 448 tuples", "weight_zp", "output=bf16")
	firefox.Click("#answer button")
	firefox.Click("#close")
	wantText(t, firefox.Text("#target"), "TOSA-1.0+INT+FP+int16+bf16")
}
