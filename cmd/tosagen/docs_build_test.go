package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

const backendSource = `#include <cstdio>
#include "ops.h"
#include "tosa.h"
int main() { std::printf("%d %d", int(tosa::opCount), int(Op::kCount)); }
`

// runCMake wants one build to be enough after a change to a whole file, and after one to a region.
func runCMake(t *testing.T, readers, text string) {
	testenv.Slow(t)
	cmake := testenv.Program(t, "cmake")
	testenv.Program(t, "g++")
	for generator, program := range map[string]string{"Ninja": "ninja", "Unix Makefiles": "make"} {
		t.Run(program, func(t *testing.T) {
			testenv.Program(t, program)
			dir := copyDir(t, readers)
			const head = "cmake_minimum_required(VERSION 3.18)\nproject(example CXX)\nset(CMAKE_CXX_STANDARD 17)\n"
			testenv.WriteFile(t, filepath.Join(dir, "CMakeLists.txt"), head+text)
			testenv.WriteFile(t, filepath.Join(dir, "backend.cpp"), backendSource)
			testenv.Run(t, dir, cmake, "-B", "build", "-G", generator)
			config := filepath.Join(dir, "tosagen.yaml")
			for _, step := range []struct{ old, new, want string }{
				{"", "", "100 55"},
				{"[CUSTOM]", "[CUSTOM, SIN]", "99 55"},
				{"TOSA-1.0+INT", "TOSA-1.0+FP", "99 59"},
			} {
				testenv.WriteFile(t, config, testenv.Edit(t, testenv.ReadFile(t, config), step.old, step.new))
				testenv.Run(t, dir, cmake, "--build", "build")
				wantOutput(t, testenv.Run(t, dir, filepath.Join(dir, "build", "backend")), step.want)
			}
			if out := testenv.Run(t, dir, cmake, "--build", "build"); strings.Contains(out, "Building CXX") {
				t.Errorf("a build with no change compiles:\n%s", out)
			}
			testenv.Run(t, dir, cmake, "--build", "build", "--target", "clean")
			if _, err := os.Stat(filepath.Join(dir, "ops.h")); err != nil {
				t.Errorf("cleaning removes the hand-written file: %v", err)
			}
		})
	}
}

// runPreCommit wants the hook to stop a commit that only deletes an output.
func runPreCommit(t *testing.T, readers, text string) {
	preCommit, git := testenv.Program(t, "pre-commit"), testenv.Program(t, "git")
	dir := copyDir(t, readers)
	t.Setenv("PRE_COMMIT_HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	testenv.WriteFile(t, filepath.Join(dir, ".pre-commit-config.yaml"), text)
	testenv.Run(t, dir, "tosagen", "generate")
	testenv.Run(t, dir, git, "init", "-q")
	testenv.Run(t, dir, preCommit, "install")
	testenv.Run(t, dir, git, "add", ".")
	testenv.Run(t, dir, git, commitArgs...)
	testenv.Run(t, dir, git, "rm", "-q", "tosa.h")
	commit := exec.CommandContext(t.Context(), git, commitArgs...)
	commit.Dir = dir
	if out, err := commit.CombinedOutput(); err == nil || !strings.Contains(string(out), "tosa.h: missing") {
		t.Errorf("got %v:\n%s", err, out)
	}
}
