// Command dist builds the release archives and their checksums into dist/. It is written in Go so that it needs
// neither tar nor zip. Run it from the root of the repository, with platforms such as linux/amd64 to build only those.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	dir := flag.String("o", "dist", "the folder to write into")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(*dir, platforms); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range platforms {
		name, archive, err := build(platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums.Bytes(), 0o666)
}

func build(platform string) (name string, archive []byte, err error) {
	staging, err := os.MkdirTemp("", "tosagen")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	system, architecture, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", staging, "./cmd/tosagen")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture)
	cmd.Stderr = os.Stderr
	if err := errors.Join(cmd.Run(), os.CopyFS(filepath.Join(staging, "docs"), os.DirFS("docs"))); err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	var out bytes.Buffer
	err = pack(&out, staging)
	return "tosagen-" + system + "-" + architecture + extension, out.Bytes(), err
}

func packTar(out io.Writer, dir string) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), compressed.Close())
}

func packZip(out io.Writer, dir string) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close())
}
