package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// runInstallation follows a way to add tosagen to a module, with $TOSAGEN_URL a repository on this disk.
func runInstallation(t *testing.T, script string) {
	testenv.Slow(t) // it compiles tosagen anew
	t.Setenv("TOSAGEN_URL", publishLocally(t))
	dir := filepath.Join(t.TempDir(), "backend")
	testenv.WriteFile(t, filepath.Join(dir, "go.mod"), "module example.com/backend\n\ngo 1.26.0\n")
	// "go tool" would take no -trimpath, and so compile everything anew for each folder.
	const tool = "github.com/tosagen/tosagen/cmd/tosagen"
	run := "go run " + tool
	if strings.Contains(script, "GOPRIVATE") {
		t.Setenv("GOMODCACHE", t.TempDir()) // the module is fetched, and must not stay in the user's cache
		run = "GOPRIVATE=github.com/tosagen/tosagen go install " + tool + `@latest; "$GOBIN/tosagen" version; ` + run
	}
	out, code := shell(t, dir, "set -e\n"+script+"\necho tools: $(go list tool)\n"+run+" explain ADD")
	if code != 0 || !strings.Contains(out, "tools: "+tool) || !strings.Contains(out, "\nyes") {
		t.Errorf("exit %d\n%s", code, out)
	}
}

// compileGo vets a block of Go in a module that has tosagen as a tool, and runs its go:generate lines.
func compileGo(t *testing.T, text string) {
	dir := exampleModule(t)
	testenv.WriteFile(t, filepath.Join(dir, "shown", "shown.go"), wholeGoFile(t, text))
	if strings.Contains(text, "//go:generate") {
		testenv.Run(t, dir, "go", "generate", "./shown")
		if entries, _ := os.ReadDir(filepath.Join(dir, "shown")); len(entries) < 2 {
			t.Error("go generate wrote nothing")
		}
	}
	testenv.Run(t, dir, "go", "vet", "./shown/...")
}

// shownPackages are those that a block may use with no import.
var shownPackages = []string{
	"errors", "fmt", "log", "os", "slices", "strings",
	"github.com/tosagen/tosagen/gen", "github.com/tosagen/tosagen/spec", "github.com/tosagen/tosagen/out/tosa",
}

// wholeGoFile takes a file, declarations, or the statements of a function that returns an error.
func wholeGoFile(t *testing.T, text string) string {
	t.Helper()
	parse := func(source string) (*ast.File, error) {
		return parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	}
	if _, err := parse(text); err == nil {
		return text
	}
	const clause = "package shown\n\n"
	file, err := parse(clause + text)
	if err != nil {
		const start = "func _() error {\n"
		if file, err = parse(clause + start + text + "\n}"); err != nil {
			t.Fatal(err)
		}
		text = start + text + "\n" + useVariables(file.Decls[0].(*ast.FuncDecl).Body) + "return nil\n}"
	}
	return clause + missingImports(file) + text
}

// useVariables returns a use of each variable, since a block may declare one only to show a result.
func useVariables(body *ast.BlockStmt) string {
	var uses strings.Builder
	for _, statement := range body.List {
		if assignment, ok := statement.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
			for _, variable := range assignment.Lhs {
				if name := variable.(*ast.Ident).Name; name != "_" {
					fmt.Fprintf(&uses, "_ = %s\n", name)
				}
			}
		}
	}
	return uses.String()
}

func missingImports(file *ast.File) string {
	if len(file.Imports) > 0 {
		return ""
	}
	qualifiers := map[string]bool{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			qualifiers[fmt.Sprint(selector.X)] = true
		}
	}
	var imports strings.Builder
	for _, pkg := range shownPackages {
		if qualifiers[path.Base(pkg)] {
			fmt.Fprintf(&imports, "import %q\n", pkg)
		}
	}
	return imports.String()
}

func TestEachFormOfGoBlockCompiles(t *testing.T) {
	compileGo(t,
		"target, err := tosa.ParseTarget(\"TOSA-1.0+INT\")\nif err != nil {\n\treturn err\n}\nops := target.Ops()")
	compileGo(t, "func show(s *spec.Spec) { fmt.Println(s.Release()) }")
}
