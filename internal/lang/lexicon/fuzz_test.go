package lexicon

import (
	"slices"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add("kayıt,ağıt NOUN,ADJ voicing drop # not\n\nev NOUN\n", "- ev\n- kayıt ADJ\nağıt NOUN\n")
	f.Add("ev\n,a NOUN\nb NUON\n", "-\n- yok\n")
	f.Fuzz(func(t *testing.T, roots, corrections string) {
		entries, err := Parse("f", roots)
		if err == nil {
			entries, err = Correct(entries, "f", corrections)
		}
		if err != nil {
			for fault := range strings.Lines(err.Error()) {
				if !strings.HasPrefix(fault, "f:") {
					t.Fatalf("%q does not say where", fault)
				}
			}
			return
		}
		again, err := Parse("f", Format(entries))
		if err != nil || !slices.EqualFunc(again, entries, func(a, b Entry) bool { return a.String() == b.String() }) {
			t.Fatalf("%v reads back as %v (%v)", entries, again, err)
		}
	})
}
