// Package browser drives a headless Chromium or Firefox for tests. It speaks their own protocols, which keeps a browser
// library out of go.mod. Chromium's goes over a pipe, and opens no port.
package browser

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// Params are the parameters of a command.
type Params map[string]any

// Page is one tab. A failure of any method ends the test.
type Page struct {
	// Problems holds the uncaught exceptions and the logged errors, which include refused requests.
	Problems []string

	t        testing.TB
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	lastID   int
}

// Start starts the browser, which ends with the test.
func Start(t testing.TB) *Page {
	t.Helper()
	program := testenv.Program(t, "chromium", "chromium-browser", "google-chrome")
	profile, err := os.MkdirTemp("", "chromium")
	p := &Page{t: t}
	p.check(err)
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars", "--remote-debugging-pipe", "--user-data-dir=" + profile}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	commandsIn, commands, err := os.Pipe()
	p.check(err)
	replies, repliesOut, err := os.Pipe()
	p.check(err)
	cmd := exec.Command(program, args...)
	cmd.ExtraFiles = []*os.File{commandsIn, repliesOut}
	p.check(cmd.Start())
	p.check(commandsIn.Close())
	p.check(repliesOut.Close())
	t.Cleanup(func() {
		// The browser ends when its pipe does. Its helpers may still be writing to the profile for a moment.
		_, _ = commands.Close(), replies.Close()
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_, _ = cmd.Wait(), os.RemoveAll(profile)
	})
	p.commands, p.replies, p.reader = commands, replies, bufio.NewReader(replies)
	tab := Call[struct{ TargetID string }](p, "Target.createTarget", Params{"url": "about:blank"})
	p.session = Call[struct{ SessionID string }](p, "Target.attachToTarget", Params{"targetId": tab.TargetID, "flatten": true}).SessionID
	p.Do("Runtime.enable", nil)
	p.Do("Log.enable", nil)
	p.Do("Emulation.setFocusEmulationEnabled", Params{"enabled": true})
	return p
}

// In makes a failure end a subtest, for as long as that runs.
func (p *Page) In(t testing.TB) *Page {
	outer := p.t
	t.Cleanup(func() { p.t = outer })
	p.t = t
	return p
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Call sends a command and returns its result.
func Call[Result any](p *Page, method string, params Params) Result {
	p.t.Helper()
	p.lastID++
	command, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{p.lastID, method, params, p.session})
	p.check(err)
	_, err = p.commands.Write(append(command, 0))
	p.check(err)
	p.check(p.replies.SetReadDeadline(time.Now().Add(2 * time.Minute)))
	for {
		text, err := p.reader.ReadString(0)
		p.check(err)
		var reply struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
		}
		p.check(json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &reply))
		switch {
		case reply.Method == "Runtime.exceptionThrown", reply.Method == "Log.entryAdded" && strings.Contains(text, `"level":"error"`):
			p.Problems = append(p.Problems, text)
		case reply.ID != p.lastID:
		case reply.Error != nil:
			p.t.Fatalf("%s: %s", method, reply.Error)
		default:
			var result Result
			p.check(json.Unmarshal(reply.Result, &result))
			return result
		}
	}
}

// Do sends a command whose result does not matter.
func (p *Page) Do(method string, params Params) {
	p.t.Helper()
	Call[struct{}](p, method, params)
}

// Eval returns the value of a script's expression, or of the promise that it gives.
func Eval[Value any](p *Page, expression string) Value {
	p.t.Helper()
	reply := Call[struct {
		Result           struct{ Value Value }
		ExceptionDetails json.RawMessage
	}](p, "Runtime.evaluate", Params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if reply.ExceptionDetails != nil {
		p.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// Wait returns once an expression is true.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !Eval[bool](p, "Boolean("+expression+")"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("never true: %s\n%s", expression, p.Problems)
		}
	}
}

// Open loads a file afresh, at a fragment.
func (p *Page) Open(path, fragment string) {
	p.t.Helper()
	p.Do("Page.navigate", Params{"url": "about:blank"})
	p.Wait(`location.href === "about:blank"`)
	p.Do("Page.navigate", Params{"url": (&url.URL{Scheme: "file", Path: path}).String() + "#" + fragment})
	p.Wait(`location.protocol === "file:" && document.readyState === "complete"`)
}

// Resize sets the size of the viewport.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.Do("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// Press presses keys in turn: Tab, Enter, Escape, or a character.
func (p *Page) Press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		text := map[string]string{"Enter": "\r"}[key]
		if len(key) == 1 {
			text = key
		}
		code := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, " ": 32}[key]
		p.Do("Input.dispatchKeyEvent", Params{"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": code})
		p.Do("Input.dispatchKeyEvent", Params{"type": "keyUp", "key": key, "windowsVirtualKeyCode": code})
	}
}
