package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Python returns the path of python3, mypy or ruff: that of the environment $TOSAGEN_PYTHON, or else the system's.
func Python(t testing.TB, program string) string {
	t.Helper()
	if prefix := os.Getenv("TOSAGEN_PYTHON"); prefix != "" {
		program = filepath.Join(prefix, "bin", program)
	}
	return Program(t, program)
}
