//go:build mlir

package mlirproof

import (
	"slices"
	"strings"
)

// disagreement is a kind of case in which MLIR 22 and the XML differ, with the fact that decides it.
type disagreement struct {
	fact   string
	covers func(result) bool
}

var disagreements = []disagreement{
	{
		"a tensor may have up to 2^(MAX_LOG2_SIZE+1) - 1 bytes; MLIR stops at half of that",
		func(r result) bool {
			return r.onlyTheirs("tensor size (in bytes)") && r.target.Level == "8K" &&
				slices.ContainsFunc(r.args, func(v value) bool { return v.bytes() >= 1<<31 }) &&
				!slices.ContainsFunc(r.args, func(v value) bool { return v.bytes() >= 1<<32 })
		},
	},
	{
		"level none has max_rank 32; MLIR skips every level check at that level",
		func(r result) bool {
			return r.target.Level == "none" && r.onlyOurs("rank", "level") &&
				slices.ContainsFunc(r.ours, func(v violation) bool { return strings.Contains(v.Message, "rank 33") })
		},
	},
	{
		"the shapes of the inputs and the output share the name N; MLIR's verifiers for these operators do not compare it",
		func(r result) bool {
			unchecked := []string{"AVG_POOL2D", "MAX_POOL2D", "CONV2D", "CONV3D", "DEPTHWISE_CONV2D", "TRANSPOSE_CONV2D", "MATMUL", "RESIZE"}
			return slices.Contains(unchecked, r.op.Name) && r.onlyOurs("shape") &&
				!slices.ContainsFunc(r.ours, func(v violation) bool { return !strings.HasPrefix(v.Message, "N = ") })
		},
	},
	{
		"the input and the output both have the shape named shape; MLIR's verifiers for these operators do not compare them",
		func(r result) bool {
			return slices.Contains([]string{"IDENTITY", "RESCALE", "REVERSE"}, r.op.Name) && r.onlyOurs("shape") &&
				len(r.ours) == 1 && strings.Contains(r.ours[0].Message, "must have that of input")
		},
	},
	{
		"PAD's padding has two values for each dimension, and no limit of its own; MLIR bounds their number by MAX_RANK",
		func(r result) bool { return r.op.Name == "PAD" && r.onlyTheirs("'!tosa.shape<12>' exceeds MAX_RANK") },
	},
	{
		"an extension lists the profiles that it works with; MLIR takes it beside any",
		func(r result) bool { return len(r.target.Profiles) > 0 && r.onlyOurs("target") },
	},
}

// onlyOurs reports whether MLIR accepts what we reject, and by no other rules than these.
func (r result) onlyOurs(rules ...string) bool {
	return r.theirs == "" && !slices.ContainsFunc(r.ours, func(v violation) bool { return !slices.Contains(rules, v.Rule) })
}

// onlyTheirs reports whether we accept what MLIR rejects with these words.
func (r result) onlyTheirs(words string) bool {
	return len(r.ours) == 0 && strings.Contains(r.theirs, words)
}

// bytes returns the size of a tensor, or of a list's largest.
func (v value) bytes() int64 {
	var size int64
	if v.Form == "tensor" {
		size = int64(v.Type.Bits()+7) / 8
		for _, n := range v.Numbers {
			size *= n
		}
	}
	for _, member := range v.Members {
		size = max(size, member.bytes())
	}
	return size
}
