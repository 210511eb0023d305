package testenv

import (
	"os"
	"testing"
)

// Checkout returns the clone of Arm's specification that TOSAGEN_CHECKOUT names. CI has none, so this only skips.
func Checkout(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("TOSAGEN_CHECKOUT")
	if dir == "" {
		t.Skip("needs a clone of the specification; set TOSAGEN_CHECKOUT")
	}
	return dir
}
