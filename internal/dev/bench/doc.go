// Package bench holds the benchmarks of whole processes that "make bench" runs.
package bench
