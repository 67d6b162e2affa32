package automaton_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// A toy language with the sounds of Turkish: five roots and four suffixes.
const (
	toyRoots = `burun NOUN drop
ev    NOUN
gel   VERB
kitap NOUN voicing
koy   NOUN,VERB
`
	toySuffixes = `suffix Pl   plural     _
suffix Acc  accusative _
suffix Loc  locative   _
suffix Past finite     _
start NOUN * Noun
start VERB * Verb
compound Noun Noun
name Noun
guess Noun
state Noun
  -    Case
  Pl   lAr   Case
state Case
  end
  Acc  (y)I  End
  Loc  DA    End
state Verb
  end
  Past DI    End
state End
  end
`
)

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// readings walks a word as every engine does: each prefix that is a stem in the
// trie starts a walk of the rest through the suffix automaton.
func readings(m *automaton.Image, word string) (found []string) {
	tagNames, _ := m.Names()
	for cut := range word + " " {
		for _, stem := range m.StemsOf(word[:cut]) {
			end := m.Walk(stem.Suffixes, m.AppendKey(nil, word[cut:]))
			for _, tag := range m.TagsAt(end) {
				found = append(found, m.Lemma(stem.Lemma)+"/"+stem.POS().String()+tagNames[tag])
			}
		}
	}
	return found
}

func TestToyLanguage(t *testing.T) {
	for _, c := range []grammar.Convention{grammar.Headword, grammar.Treebank} {
		t.Run(c.String(), func(t *testing.T) { checkToy(t, c) })
	}
}

func checkToy(t *testing.T, convention grammar.Convention) {
	g := must(grammar.Parse(turkish.Sounds, toySuffixes, convention))(t)
	roots := must(lexicon.Parse("toy", toyRoots))(t)
	file := must(automaton.Compile(g, roots))(t)
	image := must(automaton.Open(file))(t)
	for _, c := range []struct{ word, want, why string }{
		{"ev", "ev/NOUN", "a root is a word"},
		{"evler", "ev/NOUN+Pl", "the suffix is in harmony"},
		{"evlar", "", "the suffix is not in harmony"},
		{"evlerde", "ev/NOUN+Loc", "a tag keeps only the last suffix"},
		{"evdeler", "", "the suffixes are out of order"},
		{"evle", "", "the word ends inside a suffix"},
		{"kitapta", "kitap/NOUN+Loc", "D is t after a voiceless letter"},
		{"kitabı", "kitap/NOUN+Acc", "the voiced stem leads to the same lemma"},
		{"kitapı", "", "the plain stem takes no vowel"},
		{"kitab", "", "the voiced stem needs a vowel"},
		{"burnu", "burun/NOUN+Acc", "the last vowel drops"},
		{"geldi", "gel/VERB+Past", "a verb starts in its own state"},
		{"evdi", "", "a noun takes no suffix of verbs"},
		{"koy", "koy/NOUN koy/VERB", "two stems share a spelling"},
		{"koydu", "koy/VERB+Past", "the suffix tells them apart"},
		{"masa", "", "it is no root"},
	} {
		if got := readings(image, c.word); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s is read as %q, want %q: %s", c.word, got, c.want, c.why)
		}
	}
}
