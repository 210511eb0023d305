package mlirtext

// A slab hands out parts of large allocations, since a model has many small things that all live equally long.
type slab[T any] struct {
	free []T
	size int // of the last allocation; they grow, so that small models stay cheap
}

// take returns n zero values, with no room to append.
func (s *slab[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.free) {
		s.size = min(max(2*s.size, 16), 1024)
		s.free = make([]T, max(n, s.size))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

func (s *slab[T]) clone(items []T) []T {
	part := s.take(len(items))
	copy(part, items)
	return part
}
