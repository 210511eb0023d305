.PHONY: out bounds build test test-libxml2 test-cpp test-mlir bench bench-generated fuzz dist

# Refresh the committed output of the built-in specification.
out:
	go run ./cmd/tosagen generate
	go run ./cmd/tosagen generate --config examples/templates/tosagen.yaml
	go run ./cmd/tosagen generate --config examples/backend/tosagen.yaml

# Refresh the digest of the tests at every bound, after a change to conditions.yaml, the example device or the search.
bounds:
	go test ./internal/suite/search -run Digest -update

build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/tosagen

# Needs only Go. A test that needs the corpus or another program skips, and so does a slow one unless TOSAGEN_SLOW is
# set. The run ends with a count for each cause. CI runs go vet by itself.
test:
	CGO_ENABLED=0 go run ./internal/dev/runtests -vet=off -timeout 30m ./...

# Needs libxml2's headers and a C compiler.
test-libxml2:
	go test -tags libxml2 ./internal/input/xsd ./spec

# The C++ validator once more: optimised, with Clang, with sanitizers, and with the headers of X11, Windows and MLIR.
# Needs clang-22, libclang-rt-22-dev, libx11-dev, libmlir-22-dev and g++-mingw-w64-x86-64-win32 on Debian.
test-cpp:
	go test -tags cpp -timeout 20m -run '^TestCPP' ./gen

# Needs MLIR 22: mlir-22-tools, libmlir-22-dev, llvm-22-dev, clang-22, clang-format-22 and cmake on Debian.
test-mlir:
	go test -tags mlir -timeout 20m -v -count=1 ./internal/dev/mlirproof

# Whole processes. Needs Linux, the corpus, xmllint, mlir-opt-22, flatc and 2 GB of disk.
bench:
	go test -v -run '^$$' -bench Xmllint -benchtime 200x ./internal/dev/bench
	go test -v -run '^$$' -bench 'Times|Tuples|Refusal' -benchtime 9x ./internal/dev/bench
	go test -v -run '^$$' -bench ValidateMobileNet -benchtime 100x ./internal/dev/bench
	go test -v -run '^$$' -bench 'Validate(20000|AndSplit|Tenfold|Gigabyte)' -benchtime 9x ./internal/dev/bench
	go test -v -run '^$$' -bench AgainstBaseline -benchtime 41x ./internal/dev/bench
	go test -v -run '^$$' -bench TestSuite -benchtime 3x ./internal/dev/bench
	go test -run '^$$' -bench ReleaseNotes -benchtime 20x ./internal/review/diff
	go test -run '^$$' -bench . -benchtime 10x ./internal/model/mlirtext

# The generated Go package, C++ header, MLIR pass, Python module and web page. Needs g++, clang-22, MLIR 22, Python and
# Chromium.
bench-generated:
	go test -run '^$$' -bench . -benchmem ./out/tosa
	go test -v -run '^$$' -bench . -benchtime 20x ./gen
	go test -tags mlir -run '^$$' -bench Plugin -benchtime 9x ./internal/dev/mlirproof

FUZZTIME = 2m
fuzz:
	set -e; for package in $$(go list ./...); do \
		for name in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s $$package; \
		done; \
	done

# Static binaries in dist/, with checksums.
dist:
	go run ./internal/dev/dist
