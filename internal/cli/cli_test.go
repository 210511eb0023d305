package cli

import (
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/spec"
)

// mutate swaps an attribute's value for another's, or drops or repeats a line.
func mutate(random *rand.Rand, xml string) string {
	if random.IntN(2) == 0 {
		values := regexp.MustCompile(`(\w+)="([^"]*)"`).FindAllStringSubmatchIndex(xml, -1)
		to := values[random.IntN(len(values))]
		alike := slices.DeleteFunc(values, func(v []int) bool { return xml[v[2]:v[3]] != xml[to[2]:to[3]] })
		from := alike[random.IntN(len(alike))]
		return xml[:to[4]] + xml[from[4]:from[5]] + xml[to[5]:]
	}
	lines := strings.SplitAfter(xml, "\n")
	i := random.IntN(len(lines))
	lines[i] = strings.Repeat(lines[i], 2*random.IntN(2))
	return strings.Join(lines, "")
}

// Whatever loads, every command answers with exit 0 or 1, and the file is no change from itself.
func FuzzEveryCommand(f *testing.F) {
	seeds := uint64(15)
	if testenv.RunsSlowTests() {
		seeds = 60
	}
	for seed := range seeds {
		f.Add(seed)
	}
	small := testenv.Small(f)
	f.Fuzz(func(t *testing.T, seed uint64) {
		random, xml := rand.New(rand.NewPCG(seed, 0)), small
		var s *spec.Spec
		for edits := 1 + random.IntN(12); edits > 0; {
			edited := mutate(random, xml)
			if loaded, err := spec.Parse(spec.Source{Data: []byte(edited)}, spec.Source{}); err == nil {
				s, xml, edits = loaded, edited, edits-1
			}
		}
		path, original := testenv.WriteFile(t, filepath.Join(t.TempDir(), "edited.xml"), xml), testenv.Root(t, "testdata", "small.xml")
		commands := [][]string{
			{"adoc", "--profile", "--check"}, {"html"}, {"ops"}, {"lint", "--against", original}, {"compliance", "--lang", "cpp", "--standalone"},
			{"compliance", "--lang", "cpp"}, {"compliance", "--lang", "go"}, {"compliance", "--lang", "json"}, {"compliance", "--lang", "tablegen"},
			{"compliance", "--lang", "python"},
		}
		for _, op := range s.Operators {
			commands = append(commands, []string{"show", op.Name}, []string{"explain", op.Name})
		}
		for i := range commands {
			commands[i] = append(commands[i], "--xml", path)
		}
		for _, args := range append(commands, []string{"diff", original, path}, []string{"diff", path, original, "--list"}) {
			var stderr strings.Builder
			if Run(args, io.Discard, &stderr) == exitTrouble || strings.Contains(stderr.String(), ".tmpl") {
				t.Errorf("%v: %s\n%s", args, &stderr, xml)
			}
		}
		var out strings.Builder
		if Run([]string{"diff", path, path}, &out, &out); !strings.Contains(out.String(), "No changes.") {
			t.Errorf("against itself: %s\n%s", &out, xml)
		}
	})
}

func TestEveryCommandHasAnExampleAndEveryFlagIsInTheManual(t *testing.T) {
	manual := testenv.ReadFile(t, testenv.Root(t, "docs", "commands.md"))
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("the help of %s has no example", cmd.CommandPath())
		}
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			if !regexp.MustCompile(flag[1] + "[` ]").MatchString(manual) {
				t.Errorf("the manual lacks %s of %s", flag[1], cmd.CommandPath())
			}
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(newRoot())
}
