.PHONY: out build test test-libxml2 test-mlir

# Refresh the committed output of the built-in specification.
out:
	go run ./cmd/tosagen compliance --lang go -o out/tosa/tosa.go

build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/tosagen

# Needs only Go. A test that needs the corpus or another program skips, and says why.
test:
	go test ./...

# Needs libxml2's headers and a C compiler.
test-libxml2:
	go test -tags libxml2 ./internal/xsd ./spec

# Needs MLIR 22: mlir-22-tools, libmlir-22-dev and llvm-22-dev on Debian.
test-mlir:
	go test -tags mlir -v -count=1 ./internal/mlirproof
