package gen_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/gen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/browser"
	"github.com/tosagen/tosagen/spec"
)

type point struct{ X, Y float64 }

func centerOf(page *browser.Page, selector string) point {
	return browser.Eval[point](page, fmt.Sprintf(`{
		const box = document.querySelector(%q).getClientRects()[0];
		({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
	}`, selector))
}

// clickWithMouse clicks on whatever the browser draws in the middle of an element.
func clickWithMouse(page *browser.Page, selector string) {
	browser.Eval[bool](page, fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"}), true`, selector))
	at := centerOf(page, selector)
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		page.Do("Input.dispatchMouseEvent",
			browser.Params{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1})
	}
}

func TestADevicesPageInUse(t *testing.T) {
	testenv.Slow(t)
	s := load(t, spec.BuiltinName)
	page := startBrowser(t)
	path := writePage(t, s, gen.HTMLOptions{Options: gen.Options{Backend: exampleBackend(t, s)}})

	for _, text := range []string{"b", "span"} { // the word "unsupported", and the reason
		page.Open(path, "")
		clickWithMouse(page, "[data-op=GATHER] td[colspan] "+text)
		wantShown(t, page, "#answer p", "No. GATHER is unsupported on Example NPU. There is no indexed memory access.")
	}

	page.Open(path, "only=1&q=gather")
	wantText(t, textOf(page, "#empty"), "Example NPU supports nothing that matches")
	clickWithMouse(page, "#dropped")
	wantShown(t, page, "[data-op] a", "GATHER SCATTER")
	page.Open(path, "only=dropped")
	wantShown(t, page, "[data-op] a", "CONV3D REDUCE_ALL REDUCE_ANY GATHER SCATTER")

	page.Open(path, "op=RESIZE")
	wantText(t, textOf(page, "#arguments"), "BILINEAR (unsupported: The scaler only repeats pixels.)")
	page.Open(path, "op=ADD")
	wantText(t, textOf(page, "#arguments"), "rank 0 to MAX_RANK (MAX_RANK = 4)")
	page.Open(path, "op=MAX_POOL2D")
	arguments := textOf(page, "#arguments")
	wantText(t, arguments, "stride_y ≤ 3 on Example NPU", "kernel_y ≤ MAX_KERNEL = 64")
	if strings.Contains(arguments, "8192") {
		t.Errorf("a limit of the level is shown: %s", arguments)
	}
}

func chipsStayPut(t *testing.T, page *browser.Page, path string) {
	const places = `JSON.stringify([...document.querySelectorAll(".chip")].map((chip) => {
		const box = chip.getBoundingClientRect();
		return [box.x, box.y + scrollY, box.width];
	}))`
	for _, width := range []int{1280, 800} {
		page.Resize(width, 760)
		page.Open(path, "target=TOSA-1.0+INT")
		before := browser.Eval[string](page, places)
		for _, value := range []string{"int16", "bf16", "1.1", "8K", "mx_common", "mx_fp8e4m3", "controlflow", "FP"} {
			clickWithMouse(page, fmt.Sprintf(".chip:has([value='%s'])", value))
			if browser.Eval[string](page, places) != before {
				t.Fatalf("at a width of %d, a click on %s moved the chips", width, value)
			}
		}
		wantText(t, textOf(page, "#target"), "TOSA-1.1+INT+int16", "controlflow")
	}
}

func typesAreAnsweredInSight(t *testing.T, page *browser.Page, path string) {
	page.Resize(1280, 500)
	page.Open(path, "target=TOSA-1.0+INT&op=CONV2D")
	browser.Eval[bool](page, `byId("detail").scrollTop = 900, byId("detail-type").focus(), true`)
	page.Press("b")
	wantText(t, textOf(page, "#answer p"), "does not get CONV2D with bf16")
	wantSeen(t, page, "#answer p")
	wantSeen(t, page, "#detail-type")
}

func searchFindsExtensions(t *testing.T, page *browser.Page, path string) {
	for query, want := range map[string]string{
		"doubleround": "RESCALE", "EXT-INEXACTROUND": "RESCALE", "bilinear": "RESIZE", "controlflow": "COND_IF WHILE_LOOP",
	} {
		page.Open(path, "q="+query)
		wantShown(t, page, "[data-op] a", want)
	}
}
