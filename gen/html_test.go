package gen_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/browser"
	"github.com/tosagen/tosagen/spec"
)

func writePage(t testing.TB, s *spec.Spec, options gen.HTMLOptions) string {
	t.Helper()
	return testenv.WriteFile(t, filepath.Join(t.TempDir(), "page.html"), must(t)(gen.HTML(s, options)))
}

func startBrowser(t testing.TB) *browser.Page {
	t.Helper()
	page := browser.Start(t)
	page.Resize(1440, 900)
	t.Cleanup(func() {
		if page.Problems != nil {
			t.Errorf("the page had problems:\n%s", strings.Join(page.Problems, "\n"))
		}
	})
	return page
}

func textOf(page *browser.Page, selector string) string {
	return browser.Eval[string](page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join(" ")`, selector))
}

func wantShown(t *testing.T, page *browser.Page, selector, want string) {
	t.Helper()
	if got := textOf(page, selector); got != want {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func click(page *browser.Page, selector string) {
	browser.Eval[bool](page, fmt.Sprintf(`(document.querySelector(%q).click(), true)`, selector))
}

func TestPageSize(t *testing.T) {
	if size := len(testenv.ReadFile(t, writePage(t, load(t, "builtin"), gen.HTMLOptions{}))); size >= 500_000 {
		t.Errorf("the page has %d bytes", size)
	}
}

// wantModel compares the counts and every cell that the page shows with the model.
func wantModel(t *testing.T, page *browser.Page, s *spec.Spec, spelled string) {
	t.Helper()
	target := target(t, s, spelled)
	want, operators, tuples := map[string]string{}, 0, 0
	for _, op := range s.Operators {
		allowed := 0
		for _, signature := range op.Signatures() {
			isAllowed := signature.AllowedBy(target)
			if isAllowed {
				allowed++
			}
			for _, typ := range signature.Types {
				if cell := op.Name + " " + typ.Short(); isAllowed && typ.IsData() {
					want[cell] = "yes"
				} else if want[cell] == "" && typ.IsData() && len(signature.Offers()) > 0 {
					want[cell] = "more"
				}
			}
		}
		want[op.Name], operators, tuples = fmt.Sprintf("%d of %d", allowed, len(op.Signatures())), operators+min(allowed, 1), tuples+allowed
	}
	wantShown(t, page, "#target, #operator-count, #tuple-count", fmt.Sprint(target, " ", operators, " ", tuples))
	got := browser.Eval[map[string]string](page, `Object.fromEntries([...document.querySelectorAll("[data-op]")].flatMap(row => [
		[row.dataset.op, row.querySelector(".count").textContent],
		...[...row.querySelectorAll("[data-type]")].map(cell => [row.dataset.op + " " + cell.dataset.type, cell.className])]))`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-model +page):\n%s", target, diff)
	}
}

func TestPageAgreesWithModel(t *testing.T) {
	page, s := startBrowser(t), load(t, "builtin")
	page.Open(writePage(t, s, gen.HTMLOptions{}), "")
	wantModel(t, page, s, "TOSA-1.1+INT+FP")
	for _, step := range [][2]string{
		{"FP", "TOSA-1.1+INT"}, {"1.0", "TOSA-1.0+INT"}, {"INT", "TOSA-1.0+INT"}, {"int16", "TOSA-1.0+INT+int16"},
		{"bf16", "TOSA-1.0+INT+FP+int16+bf16"}, {"INT", "TOSA-1.0+FP+bf16"}, {"8K", "TOSA-1.0+FP+bf16+8k"}, {"1.1", "TOSA-1.1+FP+bf16+8k"},
		{"mx_common", "TOSA-1.1+FP+bf16+mx_common+8k"}, {"mx_int8", "TOSA-1.1+FP+bf16+mx_common+mx_int8+8k"},
	} {
		click(page, fmt.Sprintf("#controls [value='%s']", step[0]))
		wantModel(t, page, s, step[1])
		if hash := browser.Eval[string](page, "location.hash"); hash != "#target="+step[1] {
			t.Errorf("the fragment is %s, want the target %s", hash, step[1])
		}
	}
	for _, revision := range [][2]string{{"v0.80.0", "TOSA-0.80+BI"}, {"0.100-132acad", "TOSA-0.100+MI"}, {"v1.0.2", "tosa-1.00+pro_fp+cf"}, {"1.1-2961168", "TOSA-1.1+FP+fp8e4m3"}} {
		t.Run(revision[0], func(t *testing.T) {
			s, page := load(t, revision[0]), page.In(t)
			page.Open(writePage(t, s, gen.HTMLOptions{}), "target="+revision[1])
			wantModel(t, page, s, revision[1])
		})
	}
}

func TestPageByKeyboard(t *testing.T) {
	testenv.Slow(t)
	page, s := startBrowser(t), load(t, "builtin")
	path := writePage(t, s, gen.HTMLOptions{Options: gen.Options{Target: target(t, s, "TOSA-1.0+INT")}})
	page.Open(path, "")
	wantShown(t, page, "#operator-count, #tuple-count", "55 130")
	wantShown(t, page, "label:has([value=int16]) small", "+18")
	wantShown(t, page, "[data-op=CONV2D] [data-type=i16], [data-op=CONV2D] [data-type=bf16]", "+int16 +bf16\n+FP")
	if gains := textOf(page, "#gain-rows"); !strings.Contains(gains, "Attribute values: DOUBLE_ROUND.") {
		t.Errorf("the gains lack an enum value:\n%s", gains)
	}

	page.Press("Tab", "Tab", "Tab", " ")
	wantShown(t, page, "#target", "TOSA-1.0+INT+FP")
	page.Press(strings.Split("/transpose", "")...)
	wantShown(t, page, "[data-op] a", "TRANSPOSE_CONV2D TRANSPOSE")
	page.Press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter")
	page.Wait(`document.querySelector("dialog").open`)
	wantShown(t, page, "#detail-name, #arguments th code", "TRANSPOSE input1 perms output")
	wantShown(t, page, "#tuples tbody:has(.yes) b", "bool {i8 i16 i32} {fp32 fp16}")
	link := browser.Eval[string](page, "location.hash.slice(1)")
	page.Press("Escape")
	page.Wait(`!location.hash.includes("op=") && document.activeElement.textContent === "TRANSPOSE"`)

	page.Open(path, link)
	wantShown(t, page, "dialog[open] #detail-summary", "data-layout · TOSA-1.0+INT+FP gets 6 of 16 tuples")
	page.Open(path, "target=TOSA-1.0+FP+int4")
	wantShown(t, page, "#notice", "The link's target “TOSA-1.0+FP+int4” is not valid: int4 works only with INT. This is TOSA-1.0+INT instead.")
}

func TestPageKeepsTextAsText(t *testing.T) {
	const hostile = `</script><!--<script><img src=x onerror="document.title='run'">&amp;`
	page := startBrowser(t)
	s := small(t, "The images", "<![CDATA["+hostile+"]]>", `"data-layout"`, `"&lt;b>group"`, "Brain floats", "&lt;i>&quot;")
	page.Open(writePage(t, s, gen.HTMLOptions{Title: hostile}), "op=blur2d&q=")
	wantShown(t, page, "title, h1", hostile+" "+hostile)
	wantShown(t, page, ".group, #gain-rows tr:nth-child(2) td:nth-child(2)", `<i>" tensor <b>group`)
	if got := textOf(page, "#arguments tr:first-child td:last-child"); !strings.HasPrefix(got, hostile) || browser.Eval[int](page, "document.images.length") > 0 {
		t.Errorf("the description became %q", got)
	}
}

// With TOSAGEN_SCREENSHOTS set to a folder, this also saves what it sees.
func TestPageLayouts(t *testing.T) {
	testenv.Slow(t)
	page, path := startBrowser(t), writePage(t, load(t, "builtin"), gen.HTMLOptions{})
	backgrounds := map[string]string{}
	for _, view := range []struct {
		name, scheme, fragment string
		width, height          int
	}{
		{"wide", "light", "", 1280, 760}, {"wide-operator", "dark", "&op=MATMUL", 1280, 760},
		{"narrow", "dark", "", 375, 760}, {"narrow-operator", "light", "&op=TRANSPOSE_CONV2D", 375, 760},
		{"wide-cell", "light", "&op=CONV2D&type=bf16", 1280, 760},
		{"narrow-cell", "dark", "+int64&op=CONV2D&type=fp8e4m3", 375, 760},
	} {
		page.Resize(view.width, view.height)
		page.Do("Emulation.setEmulatedMedia", browser.Params{"features": []browser.Params{{"name": "prefers-color-scheme", "value": view.scheme}}})
		page.Open(path, "target=TOSA-1.0+INT+FP+int16+8k"+view.fragment)
		if browser.Eval[bool](page, `[document.documentElement, document.querySelector("dialog")].some(e => e.scrollWidth > e.clientWidth)`) {
			t.Errorf("%s: the page scrolls sideways", view.name)
		}
		backgrounds[view.scheme] = browser.Eval[string](page, "getComputedStyle(document.body).backgroundColor")
		if dir := os.Getenv("TOSAGEN_SCREENSHOTS"); dir != "" {
			image := browser.Call[struct{ Data []byte }](page, "Page.captureScreenshot", nil)
			testenv.WriteFile(t, filepath.Join(dir, view.name+".png"), string(image.Data))
		}
	}
	if backgrounds["light"] == backgrounds["dark"] {
		t.Errorf("light and dark have the backgrounds %v", backgrounds)
	}
}

// BenchmarkPageRedraw reports the time, inside the browser, from a click to the finished layout.
func BenchmarkPageRedraw(b *testing.B) {
	page := startBrowser(b)
	page.Open(writePage(b, load(b, "builtin"), gen.HTMLOptions{}), "")
	var times []float64
	for b.Loop() {
		times = append(times, browser.Eval[float64](page, `new Promise(done => requestAnimationFrame(() => setTimeout(() => {
			const start = performance.now();
			document.querySelector("[value=FP]").click();
			document.body.getBoundingClientRect();
			done(performance.now() - start);
		})))`))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "median-ms/redraw")
	b.ReportMetric(times[len(times)-1], "worst-ms/redraw")
}
