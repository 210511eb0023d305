package tosafile

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tosagen/tosagen/internal/dev/testenv"
)

// checkBounded wants a read to end, and to allocate only in proportion to the bytes that are really there.
func checkBounded(t *testing.T, size int, read func()) {
	t.Helper()
	if allocated := testenv.Allocated(read); allocated > uint64(8<<20+2000*size) {
		t.Fatalf("%d bytes of input took %d bytes of memory", size, allocated)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(example(f, ".tosa")))
	f.Fuzz(func(t *testing.T, data []byte) { checkBounded(t, len(data), func() { _, _ = readBytes(data) }) })
}

func FuzzReadJSON(f *testing.F) {
	f.Add(example(f, ".json"))
	f.Add(document(`tensors: [{name: "\u00e9", type: 2, shape: [-1], offset: 8, size: 1, variable: true}] // end` +
		"\n"))
	f.Fuzz(func(t *testing.T, text string) { checkBounded(t, len(text), func() { _, _ = readText(text) }) })
}

func TestACutFileIsRefused(t *testing.T) {
	binary, text := []byte(example(t, ".tosa")), strings.TrimSpace(example(t, ".json"))
	const mostPadding = 7 // the format aligns data to eight bytes
	for size := range len(binary) - mostPadding {
		if _, err := readBytes(binary[:size]); err == nil {
			t.Errorf("the first %d of %d bytes are read", size, len(binary))
		}
	}
	for size := range len(text) {
		if _, err := readText(text[:size]); err == nil || size > 0 && !strings.Contains(err.Error(), "cut short") {
			t.Errorf("the first %d bytes of JSON give %v", size, err)
		}
	}
}

func TestDamagedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole, text := []byte(example(t, ".tosa")), []byte(example(t, ".json"))
	for at := 0; at < len(whole); at += 4 {
		for _, number := range []uint32{0, 1 << 24, 1<<31 - 1, 1<<32 - 4, random.Uint32N(uint32(len(whole)))} {
			damaged := slices.Clone(whole)
			binary.LittleEndian.PutUint32(damaged[at:], number)
			checkBounded(t, len(damaged), func() { _, _ = readBytes(damaged) })
		}
	}
	for range 1000 {
		damaged := slices.Clone(text)
		damaged[random.IntN(len(text))] = text[random.IntN(len(text))]
		checkBounded(t, len(damaged), func() { _, _ = readText(string(damaged)) })
	}
}

// words returns a flatbuffer of 32-bit numbers.
func words(numbers ...uint32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return data
}

// sharedTables returns a vector whose offsets all point to what follows it, after skip more bytes.
func sharedTables(count, skip uint32) []byte {
	data := words(count)
	for i := range count {
		data = append(data, words(4*(count-i)+skip)...)
	}
	return data
}

func TestSharedOffsetsCannotUnfoldASmallFile(t *testing.T) {
	const twoFields, oneField = 8 | 12<<16, 6 | 8<<16 // the heads of vtables
	data := slices.Concat(
		words(16, 0x41534f54, twoFields, 4|8<<16, 8, 16, 20), // the graph
		words(oneField, 4, 8, 1),                             // its version
		sharedTables(1000, 8), words(twoFields, 4<<16, 8, 4), // 1,000 times one region
		sharedTables(1000, 8), words(twoFields, 4<<16, 8, 4), // 1,000 times one block
		sharedTables(1000, 8), words(oneField, 4, 8, 1), // 1,000 times one operator
	)
	checkBounded(t, len(data), func() {
		_, err := readBytes(data)
		if err == nil || !strings.Contains(err.Error(), "unfolds to far more than its size") {
			t.Errorf("got %v", err)
		}
	})
}

// A paddedFile is some bytes with endless zeros after them. It counts what is read.
type paddedFile struct {
	start []byte
	read  int
}

func (f *paddedFile) ReadAt(into []byte, at int64) (int, error) {
	clear(into)
	copy(into, f.start[min(at, int64(len(f.start))):])
	f.read += len(into)
	return len(into), nil
}

func TestWeightsAreNotRead(t *testing.T) {
	const weights = 1 << 30
	data := []byte(example(t, ".tosa"))
	binary.LittleEndian.PutUint32(data[bytes.LastIndex(data, words(8, 0, 0)):], weights) // the length of "zeros"
	file := &paddedFile{start: data}
	got := outline(Read(file, int64(len(data))+weights))
	if !strings.Contains(got, "1073741824/8") || file.read > 2*pageSize {
		t.Errorf("read %d bytes, and got\n%s", file.read, got)
	}
}
