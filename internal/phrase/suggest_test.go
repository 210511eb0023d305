package phrase

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"CONV2D", "CONV3D", "EXT-BF16", "fp16_t", "fp32_t", "TRANSPOSE_CONV2D", "21"}
	for name, want := range map[string]string{
		"conv2d": "CONV2D", "CONV2": "CONV2D", "EXT-FB16": "EXT-BF16", "fp61_t": "fp16_t",
		"transpose": "TRANSPOSE_CONV2D", "gather": "", "23": "", "": "",
	} {
		if got := Nearest(name, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
