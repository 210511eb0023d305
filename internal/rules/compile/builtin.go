package compile

import (
	"sync"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/input/yamlfile"
	"github.com/tosagen/tosagen/spec"
)

const builtinConditionsName = "builtin conditions"

// BuiltinConditions returns the embedded conditions. A short run needs few of their expressions, so an item's are
// parsed when one of its operators is lowered. A test reads the whole file for faults.
var BuiltinConditions = sync.OnceValue(func() *Conditions {
	var reading sync.Mutex // the nodes of a file share its counters
	readLater := func(item yamlfile.Node) func() groupRules {
		return sync.OnceValue(func() groupRules {
			reading.Lock()
			defer reading.Unlock()
			return readGroupRules(item, map[string]bool{})
		})
	}
	c, err := parseConditions(spec.Source{Name: builtinConditionsName, Data: tosagen.Conditions()}, nil, readLater)
	if err != nil {
		panic(err)
	}
	return c
})

// IsTOSAOperator reports whether the built-in conditions know an operator, which a given revision may still lack.
func IsTOSAOperator(name string) bool { return BuiltinConditions().mentions(name) }
