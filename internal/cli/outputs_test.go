package cli

import (
	"testing"

	"github.com/tosagen/tosagen/internal/cli/config"
)

func TestEveryLanguageHasARenderer(t *testing.T) {
	for _, lang := range config.Languages {
		if renderers[outputKind{"compliance", lang}].file == nil {
			t.Errorf("renderers lacks %s", lang)
		}
	}
}
