package lexicon

import (
	"strings"
	"testing"
)

func TestKeepingAndLeading(t *testing.T) {
	roots, err := Parse("roots", "galib NOUN\ngalip ADJ voicing\nöldür VERB\n")
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"= öldür VERB":   "galib NOUN|galip ADJ voicing|öldür VERB",
		"galib => galip": "galib ADJ voicing for=galip|galip ADJ voicing|öldür VERB",
		"= öldür NOUN":   `c:1: there is no root "öldür NOUN" to keep`,
		"galib => galp":  `c:1: there is no root "galp" to lead to`,
	} {
		entries, err := Correct(roots, "c", line)
		var got []string
		for _, e := range entries {
			got = append(got, strings.Join(strings.Fields(e.String()), " "))
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}
