package check

import (
	"runtime"
	"slices"
	"sync"
)

// InParts calls work for parts of a list that cover it once: a long list's at the same time, on every processor.
func InParts[T any](list []T, work func(part []T)) {
	const fewest = 64
	var group sync.WaitGroup
	for part := range slices.Chunk(list, max(len(list)/runtime.GOMAXPROCS(0)+1, fewest)) {
		group.Go(func() { work(part) })
	}
	group.Wait()
}
