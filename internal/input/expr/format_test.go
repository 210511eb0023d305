package expr

import "testing"

func TestStringKeepsOnlyTheParenthesesThatMatter(t *testing.T) {
	for written, want := range map[string]string{
		"((a)+b*c)":            "a + b * c",
		"(a+b)*c-(d-e)/-(f*g)": "(a + b) * c - (d - e) / -(f * g)",
		"0<=i<n && !(a||b)":    "0 <= i < n && !(a || b)",
		"a||b&&c":              "a || (b && c)",
		"(a==1)==(b==2)":       "(a == 1) == (b == 2)",
		"(s+[1])[:-2][i:]":     "(s + [1])[:-2][i:]",
		`all(x>0 for t in f("a"),x in t if x!=1)`: `all(x > 0 for t in f("a"), x in t if x != 1)`,
	} {
		node, err := Parse(written)
		if err != nil {
			t.Fatal(err)
		}
		if got := node.String(); got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}
