package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// The test binary stands in for tosagen on the PATH of every test here.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tosagen": main}) }

// TestScripts runs testdata/*.txtar, each in a folder outside the checkout that starts with small.xml.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", testenv.Root(t))
			return os.WriteFile(filepath.Join(env.WorkDir, "small.xml"), []byte(testenv.Small(t)), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit(t), "sametree": sameTree(t)},
	})
}

// exits CODE PROGRAM ARG... runs a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCode(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit %d, want %s", got, args[0])
	}
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// edit FILE OLD NEW... replaces the first occurrence of each old text.
func edit(t *testing.T) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(testenv.Edit(t, ts.ReadFile(args[0]), args[1:]...)), 0o666))
	}
}

// sametree DIR DIR wants two folders to hold the same files. A minimal system has no diff program.
func sameTree(t *testing.T) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		if diff := cmp.Diff(testenv.ReadTree(t, ts.MkAbs(args[0])), testenv.ReadTree(t, ts.MkAbs(args[1]))); diff != "" {
			ts.Fatalf("the folders differ:\n%.2000s", diff)
		}
	}
}
