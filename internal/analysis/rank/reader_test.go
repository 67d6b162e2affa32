package rank

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

const toySuffixes = `
suffix Pl   plural      _
suffix P1sg owned       _
suffix Acc  accusative  _
suffix Loc  locative    _
start * * Noun
compound Noun Noun
name Noun
guess Noun
state End
  end
state Noun
  -    Owner
  Pl   lAr   Owner
state Owner
  -    Case
  P1sg (I)m  Case
state Case
  end
  Acc  (y)I  End
  Loc  DA    End
`

const toyRoots = "ada,aday,göz,kar,sinir,sınır NOUN\nkitap NOUN voicing\nkâr NOUN strict"

// toyReader reads a language of eight nouns, with a model of the given weights.
func toyReader(t *testing.T, weights map[Feature]int32) Reader {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	g, err := grammar.Parse(turkish.Sounds, toySuffixes, grammar.Treebank)
	check(err)
	entries, err := lexicon.Parse("roots", toyRoots)
	check(err)
	lexicon.Sort(entries)
	file, err := automaton.Compile(g, entries)
	check(err)
	image, err := automaton.Open(file)
	check(err)
	file, err = PackModel(weights)
	check(err)
	model, err := OpenModel(file)
	check(err)
	return Reader{Image: image, Model: model, ASCII: true}
}

func keyOf(r *Reader, lemma string) uint32 { return automaton.Hash(r.Image.AppendKey(nil, lemma)) }

func TestMatches(t *testing.T) {
	r := toyReader(t, nil)
	for _, c := range []struct{ why, word, want string }{
		{"a voiced stem leads to its headword", "kitabımda", "kitap -"},
		{"every stem whose rest is suffixes, the longest first", "adayı", "aday -, ada -"},
		{"a word that is valid as typed is not respelled", "sinir", "sinir -"},
		{"one that is not is respelled, and may still be unknown", "gozde", "göz ascii, gozde unknown"},
		{"a strict root needs its circumflex", "karda", "kar -"},
		{"an unknown root is guessed by its suffixes", "bloglar", "bloglar unknown, blog unknown,guess"},
		{"a name takes suffixes in any harmony", "Bordeaux'yu", "bordeaux unknown"},
		{"an apostrophe before no suffix is part of the word", "O'Brien", "o'brien unknown"},
	} {
		var got []string
		for _, m := range r.Matches([]byte(c.word)) {
			got = append(got, fmt.Sprintf("%s %v", AppendLemma(nil, r.Image, m.ID, []byte(c.word)), m.Flags))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: %s gives %q, want %s", c.why, c.word, got, c.want)
		}
	}
}

func TestWeightsOrderTheOptions(t *testing.T) {
	blank := toyReader(t, nil)
	ada := Lemma.Of(keyOf(&blank, "ada"), 0)
	for _, c := range []struct {
		why    string
		weight int32
		want   []string
	}{
		{"the longer stem wins a tie", 0, []string{"aday 0", "ada 0"}},
		{"a weight overturns that", 10, []string{"ada 0", "aday 10"}},
		{"an option beyond the margin is dropped", margin + 1, []string{"ada 0"}},
	} {
		words := make([]Word, 1)
		NewBatchReader(toyReader(t, map[Feature]int32{ada: c.weight})).Read(words, [][]byte{[]byte("adayı")})
		var got []string
		for _, o := range words[0].Options[:words[0].Count] {
			got = append(got, fmt.Sprint(blank.Image.Lemma(uint32(o.ID)), " ", o.Deficit))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestBatchAgreesWithOneAtATime(t *testing.T) {
	r := toyReader(t, map[Feature]int32{EndingSize.Of(2, uint32(lexicon.Noun)): 40})
	var words [][]byte
	for word := range strings.FieldsSeq("adayı k kitaplarımda gozde Ada'yı bloglar SINIRDA ada kârda 1987'de") {
		words = append(words, []byte(word))
	}
	ranked := make([]Word, len(words))
	NewBatchReader(r).Read(ranked, words)
	for i, word := range words {
		if best := r.Readings(word)[0]; ranked[i].Options[0] != r.option(best.Match, best.Tag) {
			t.Errorf("%s is %+v in a batch, and %+v alone", word, ranked[i].Options[0], r.option(best.Match, best.Tag))
		}
	}
}

func TestWindowStopsAtSentencesAndLines(t *testing.T) {
	for line, want := range map[string]string{"a b X c d": "abXcd", "a . X ! d": "__X!_", "a\nX b\nc": "__Xb_", "X": "__X__"} {
		b := []byte(line)
		spans := text.AppendSpans(nil, b)
		own := slices.IndexFunc(spans, func(s text.Span) bool { return b[s.Start] == 'X' })
		var w Window
		found := w.Fill(spans, own, func(i int) (NeighbourInfo, bool) {
			return NeighbourInfo{Key: uint32(b[spans[i].Start])}, Ends(b[spans[i].Start:spans[i].End])
		})
		got := []byte("_____")
		for i, info := range w {
			if info.Key != 0 {
				got[i] = byte(info.Key)
			}
		}
		if string(got) != want || found != (want != "__X__") {
			t.Errorf("%q: the window is %s (found: %t), want %s", line, got, found, want)
		}
	}
}
