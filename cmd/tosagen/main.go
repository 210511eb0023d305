// Command tosagen generates documents, tables and code from the TOSA specification.
package main

import (
	"os"

	"github.com/tosagen/tosagen/internal/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr)) }
