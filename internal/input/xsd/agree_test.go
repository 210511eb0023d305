//go:build libxml2

package xsd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"github.com/tosagen/tosagen"
	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/input/xmltree"
)

// agree returns whether the document is valid, and fails the test if the engines differ on that.
func agree(t *testing.T, schema *xmltree.Document, text string) bool {
	t.Helper()
	doc := parse(t, text)
	ourBad, ours := validateInGo(schema, doc)
	theirBad, theirs := validateInLibxml2(schema, doc)
	if len(ourBad)+len(theirBad) > 0 {
		t.Fatalf("the schema is faulty: %v %v", ourBad, theirBad)
	}
	if (len(ours) == 0) != (len(theirs) == 0) {
		t.Errorf("Go says %q, libxml2 says %q", describe(ours), describe(theirs))
	}
	return len(ours) == 0
}

func TestEnginesAgreeOnTheCorpusAndItsMutations(t *testing.T) {
	const mutationsEach = 600
	for seed, revision := range slices.Concat(testenv.Revisions, []string{"builtin"}) {
		t.Run(revision, func(t *testing.T) {
			schemaText, text := string(tosagen.XSD()), string(tosagen.XML())
			if revision != "builtin" {
				schemaText = testenv.ReadFile(t, testenv.Corpus(t, revision, "tosa.xsd"))
				text = testenv.ReadFile(t, testenv.Corpus(t, revision, "tosa.xml"))
			}
			schema := parse(t, schemaText)
			if !agree(t, schema, text) {
				t.Fatalf("%s is invalid", revision)
			}
			root, random, valid := parse(t, text).Root, rand.New(rand.NewPCG(1, uint64(seed))), 0
			operators := root.FindElements("//operator")
			groups := root.SelectElement("operators")
			groups.Child = groups.Child[:1]
			root.FindElement("//operatorgroup").Child = nil
			for range mutationsEach {
				// Two operators at a time keep each document small.
				mutant := etree.NewDocumentWithRoot(root.Copy())
				for range 2 {
					mutant.FindElement("//operatorgroup").AddChild(pick(random, operators).Copy())
				}
				mutate(random, mutant.Root().FindElements(".//*"))
				text, err := mutant.WriteToString()
				if err != nil {
					t.Fatal(err)
				}
				if agree(t, schema, text) {
					valid++
				}
			}
			if valid < mutationsEach/10 || valid > mutationsEach*9/10 {
				t.Errorf("%s: %d of %d mutations are valid, which tests one verdict too little",
					revision, valid, mutationsEach)
			}
		})
	}
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

var oddValues = []string{"", " ", "-", "0", "1", "-1", "+3", "007", "1.5", "2147483647", "2147483648", "-2147483649",
	"true", "TRUE", " true ", "MAX_RANK", "MAX_RANK - 1", "max_rank", "i8_t", " i8_t", "i8_t  fp16_t", "i8_t x", "é"}

func mutate(random *rand.Rand, elements []*etree.Element) {
	el, other := pick(random, elements), pick(random, elements)
	switch kind := random.IntN(12); {
	case kind == 0:
		el.Parent().RemoveChild(el)
	case kind == 1:
		el.Parent().InsertChildAt(el.Index(), el.Copy())
	case kind == 2:
		el.Parent().AddChild(el)
	case kind == 3:
		el.InsertChildAt(random.IntN(len(el.Child)+1), other.Copy())
	case kind == 4:
		el.Tag = other.Tag
	case kind == 5 || len(el.Attr) == 0:
		el.SetText(pick(random, oddValues))
	case kind == 6:
		el.RemoveAttr(pick(random, el.Attr).Key)
	case kind == 7 && len(other.Attr) > 0:
		attr := pick(random, other.Attr)
		el.CreateAttr(attr.Key, attr.Value)
	case kind == 8 && len(other.Attr) > 0:
		el.CreateAttr(pick(random, el.Attr).Key, pick(random, other.Attr).Value)
	case kind == 9:
		attr := pick(random, el.Attr)
		el.CreateAttr(attr.Key, pick(random, []string{strings.ToUpper(attr.Value), attr.Value + "x", attr.Value + " ", " " + attr.Value}))
	default:
		el.CreateAttr(pick(random, el.Attr).Key, pick(random, oddValues))
	}
}
