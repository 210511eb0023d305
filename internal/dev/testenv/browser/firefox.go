package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// Firefox is a headless Firefox, driven through its Marionette protocol on a port of the loopback interface.
// A failure of any method ends the test.
type Firefox struct {
	t      testing.TB
	conn   net.Conn
	reader *bufio.Reader
}

// With these, Firefox picks a free port, and calls no server of its own accord.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// StartFirefox starts the browser, which ends with the test.
func StartFirefox(t testing.TB) *Firefox {
	t.Helper()
	program, f := testenv.Program(t, "firefox-esr", "firefox"), &Firefox{t: t}
	profile, err := os.MkdirTemp("", "firefox")
	f.check(err)
	testenv.WriteFile(t, filepath.Join(profile, "user.js"), firefoxPreferences)
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	f.check(cmd.Start())
	t.Cleanup(func() {
		// Its helpers end with it, and may still be writing to the profile for a moment.
		_, _, _ = cmd.Process.Kill(), cmd.Wait(), os.RemoveAll(profile)
	})

	f.conn, err = net.Dial("tcp", net.JoinHostPort("127.0.0.1", f.awaitPort(profile)))
	f.check(err)
	t.Cleanup(func() { _ = f.conn.Close() })
	f.reader = bufio.NewReader(f.conn)
	f.receive() // the greeting
	f.call("WebDriver:NewSession", Params{})
	return f
}

func (f *Firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *Firefox) awaitPort(profile string) string {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			return strings.TrimSpace(string(port))
		}
	}
	f.t.Fatal("Firefox did not open its port")
	return ""
}

// receive reads one message, which is its length, a colon and JSON.
func (f *Firefox) receive() []byte {
	f.t.Helper()
	f.check(f.conn.SetReadDeadline(time.Now().Add(2 * time.Minute)))
	var length int
	_, err := fmt.Fscanf(f.reader, "%d:", &length)
	f.check(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.reader, message)
	f.check(err)
	return message
}

// call sends a command and returns the value of its result.
func (f *Firefox) call(command string, params Params) json.RawMessage {
	f.t.Helper()
	const kindCommand, id = 0, 1 // only one command is ever under way
	message, err := json.Marshal([]any{kindCommand, id, command, params})
	f.check(err)
	_, err = fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	f.check(err)
	var fault *struct{ Message string }
	var result struct{ Value json.RawMessage }
	reply := []any{new(int), new(int), &fault, &result} // kind, id, fault, result
	f.check(json.Unmarshal(f.receive(), &reply))
	if fault != nil {
		f.t.Fatalf("%s %v: %s", command, params, fault.Message)
	}
	return result.Value
}

// Open loads a file, at a fragment.
func (f *Firefox) Open(path, fragment string) {
	f.t.Helper()
	f.call("WebDriver:Navigate", Params{"url": (&url.URL{Scheme: "file", Path: path}).String() + "#" + fragment})
}

func (f *Firefox) find(selector string) Params {
	f.t.Helper()
	var reference struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"` // WebDriver's name for it
	}
	found := f.call("WebDriver:FindElement", Params{"using": "css selector", "value": selector})
	f.check(json.Unmarshal(found, &reference))
	return Params{"id": reference.ID}
}

// Click clicks an element with the mouse. It fails if something covers the element.
func (f *Firefox) Click(selector string) {
	f.t.Helper()
	f.call("WebDriver:ElementClick", f.find(selector))
}

// Text returns what can be seen of an element's text.
func (f *Firefox) Text(selector string) string {
	f.t.Helper()
	var text string
	f.check(json.Unmarshal(f.call("WebDriver:GetElementText", f.find(selector)), &text))
	return text
}
