// Package textfile reads the files that users give us, within one size limit.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest input, in bytes.
const MaxSize = 32 << 20

// ErrTooLarge reports input past MaxSize.
var ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", MaxSize>>20)

// Read returns a file's bytes. It stops one byte past MaxSize, which Decode then refuses.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadFile(file)
}

// ReadFile is [Read] for a file that is open.
func ReadFile(file *os.File) ([]byte, error) {
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxSize)) + 2*bytes.MinRead)
	}
	_, err := data.ReadFrom(io.LimitReader(file, MaxSize+1))
	return data.Bytes(), err
}

// Decode follows and drops a byte order mark, and ends every line with "\n".
func Decode(data []byte) ([]byte, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, err
}

// Same reports whether two paths name one file, which must exist.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
