package turkish_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// Stored indexes and dictionary images hold these checksums, and stored models were
// trained on these tables. A correction belongs in headword/, or on a headword line.
func TestTheTreebankConventionNeverChanges(t *testing.T) {
	model, err := rank.OpenModel(turkish.Model(grammar.Treebank))
	if err != nil {
		t.Fatal(err)
	}
	image := newReader(t, grammar.Treebank).Image
	for _, err := range []error{image.File.Verify(), model.File.Verify()} {
		if err != nil {
			t.Error(err)
		}
	}
	if got := fmt.Sprintf("%08x-%08x", image.File.Checksum(), model.File.Checksum()); got != "fe9dc67d-c3f418b2" {
		t.Errorf("the fingerprint is %s", got)
	}
}

// Removing a word from the list must not make it unknown.
func TestRemovedWordsAreFormsOfOthers(t *testing.T) {
	r := newReader(t, grammar.Headword)
	for _, name := range []string{"inflected.txt", "verbalnouns.txt", "voices.txt"} {
		for n, f := range lexicon.Lines(read(t, "headword/"+name)) {
			if f[0] != "-" {
				continue
			}
			for word := range strings.SplitSeq(f[1], ",") {
				if !slices.ContainsFunc(r.Matches([]byte(word)), func(m rank.Match) bool { return m.Flags == 0 }) {
					t.Errorf("%s:%d: %s is removed, and is no form of another word", name, n, word)
				}
			}
		}
	}
}

func TestRulesCutTheLemma(t *testing.T) {
	r := newReader(t, grammar.Headword)
	for _, c := range []struct{ form, want, never string }{
		{"gözlüksüzdü", "gözlüksüz", "gözlük"},
		{"gözlüksüzlüğü", "gözlüksüzlük", "gözlüksüz"},
		{"zürafalaştırdı", "zürafalaştır", "zürafalaş"},
		{"öldürüldü", "öldür", "öl"},
		{"yapıldı", "yap", "yapıl"},
		{"Bakanlığı'na", "bakanlık", "bakan"},
		{"Deneme'nin", "deneme", "dene"},
	} {
		if got := lemmas(r, c.form); !slices.Contains(got, c.want) || slices.Contains(got, c.never) {
			t.Errorf("%s is read as %q; want %s, and never %s", c.form, got, c.want, c.never)
		}
	}
}
