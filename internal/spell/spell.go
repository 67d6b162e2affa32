// Package spell checks words against the compiled language, and corrects them by
// searching it with a weighted edit distance. No list of forms could do that:
// one root has thousands.
package spell

import (
	"sync"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// Speller is safe to share between goroutines.
type Speller struct {
	*errorModel
	language  *automaton.Image
	harmonies map[string]uint32 // by a clitic's key: a bit for each Letter.Vowel that it can follow
	counted   func() *languageModel
	readers   sync.Pool
	standard  *standard
}

// New returns a speller. The first correction takes longer, to count frequencies.
func New(image *automaton.Image, model *rank.Model) (*Speller, error) {
	g, err := turkish.Grammar(image.Convention())
	if err != nil {
		return nil, err
	}
	h, err := parseErrorModel(image, g, turkish.Spelling)
	if err != nil {
		return nil, err
	}
	s := &Speller{errorModel: h, language: image, harmonies: map[string]uint32{}}
	s.counted = sync.OnceValue(func() *languageModel { return countForms(image, model) })
	s.readers.New = func() any { return &rank.Reader{Image: image} }
	for clitic := range h.clitics {
		_, end := g.LastVowel(clitic)
		vowel, size := utf8.DecodeLastRuneInString(clitic[:end])
		var after uint32
		for _, sound := range g.Sounds() {
			// A clitic with no form for some harmony keeps its own there.
			if fitting := g.Harmonize(vowel, sound); fitting == vowel || !h.clitics[clitic[:end-size]+string(fitting)] {
				after |= 1 << (1 + sound.Harmony)
			}
		}
		s.harmonies[string(image.AppendKey(nil, clitic))] = after
	}
	s.standard, err = newStandard(image)
	return s, err
}

// needsApostrophe reports whether a name's suffixes are set off by one. Those
// that start with a derivation or the plural are not: Ankaralıya, Türkler.
func (s *Speller) needsApostrophe(tag *automaton.Tag, suffixes []uint8) bool {
	if len(suffixes) == 0 {
		return false
	}
	const pluralLetters = 3
	derivedOrPlural := tag.First != 0 || len(suffixes) >= pluralLetters
	return !s.attached.has(suffixes[0]) || !derivedOrPlural
}

// farFetched reports whether a reading is too odd to prove a word correct. An
// obscure root counts as a rare suffix does, and a listed misspelling proves nothing.
func farFetched(image *automaton.Image, stem *automaton.Stem, tag *automaton.Tag) bool {
	return stem.Misspelt(image) || tag.Cost >= grammar.FarFetched || tag.Cost > 0 && stem.Info&automaton.StemRare != 0
}

// Correct reports whether a word is spelled right. It is stricter than reading
// one: guesses, respellings and far-fetched suffixes do not count, and a name
// needs its capital and its apostrophe. Nor may a rule of the standard correct it.
func (s *Speller) Correct(word string) bool {
	if mojibake.In([]byte(word)) {
		return false
	}
	if !s.readable(word) {
		return s.standard.mistakes[lower(word)].good || s.correctInParts(word)
	}
	return s.byRuleOnceRead(word, true).text == ""
}

// readable reports whether a word has a reading that is good enough to prove it correct.
func (s *Speller) readable(word string) bool {
	r := s.readers.Get().(*rank.Reader)
	defer s.readers.Put(r)
	for _, m := range r.Matches([]byte(word)) {
		key, apostrophe, shape := r.Key()
		lower := shape == rank.Lower
		// A capital I may be an i only in a name, or the word was typed in ASCII.
		if m.Flags != 0 || m.Spelling != 0 && m.POS != lexicon.Propn || m.POS == lexicon.Propn && lower && !s.isAbbreviation(&m) {
			continue
		}
		if apostrophe > 0 && lower && !s.isAbbreviation(&m) && s.language.Stems[m.Stem].Info&automaton.StemUser == 0 {
			continue
		}
		for _, number := range r.Tags(&m) {
			tag := &s.language.Tags[number]
			bare := m.POS != lexicon.Propn || apostrophe > 0 ||
				s.language.Stems[m.Stem].Info&automaton.StemHeadword != 0 && !s.needsApostrophe(tag, key[m.Length:])
			if !farFetched(s.language, &s.language.Stems[m.Stem], tag) && bare {
				return true
			}
		}
	}
	return false
}

// isAbbreviation reports whether a root has no vowel, as km has.
func (s *Speller) isAbbreviation(m *rank.Match) bool {
	for _, letter := range s.language.AppendKey(nil, s.language.Lemma(uint32(m.ID))) {
		if s.language.Letters[letter].Vowel != 0 {
			return false
		}
	}
	return true
}
