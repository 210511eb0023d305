// Command tosagen generates documents, tables and code from the TOSA specification.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/tosagen/tosagen/internal/cli"
)

func main() {
	delayFirstCollection()
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}

// delayFirstCollection lets the heap reach 24 MB, which a run on a real specification never does. A larger run goes
// back to the usual pace after that first collection.
func delayFirstCollection() {
	usual := debug.SetGCPercent(600)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
