// Package spell checks words against the compiled language, and corrects them by
// searching it with a weighted edit distance. No list of forms could do that:
// one root has thousands.
package spell

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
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

// Suggest returns up to n corrections of a word, best first, and whether the
// first is sure enough to be made without asking. A rule's correction comes first.
func (s *Speller) Suggest(word string, n int) (suggestions []string, sure bool) {
	if n <= 0 || len(word) > rank.MaxBytes {
		return nil, false
	}
	ruled := s.byRule(word)
	if ruled.text != "" {
		suggestions, sure = []string{ruled.text}, ruled.sure
	}
	if len(suggestions) == n {
		return suggestions, sure
	}
	found, leads := s.searched(word, n)
	for i, near := range found {
		// The search knows only the lexicon, which also holds what the rules forbid.
		c := s.standardized(near)
		if c.text == word || slices.Contains(suggestions, c.text) {
			continue
		}
		if len(suggestions) == 0 {
			sure = i == 0 && leads && c.sure
		}
		suggestions = append(suggestions, c.text)
	}
	return suggestions[:min(n, len(suggestions))], sure
}

// searched returns up to n words of the lexicon that are near a word, and whether the first is sure.
func (s *Speller) searched(word string, n int) (suggestions []string, sure bool) {
	if mojibake.In([]byte(word)) {
		word = string(mojibake.Mend([]byte(word)))
		if s.Correct(word) {
			return []string{word}, true
		}
	}
	first, _ := utf8.DecodeRuneInString(word)
	upper := utf8.RuneCountInString(word) > 1 && !strings.ContainsFunc(word, unicode.IsLower)
	x := &search{Speller: s, capitalized: unicode.IsUpper(first), n: min(n, 1000) + 2}
	// I is read as i, which is cheap to turn into ı; the other way is dear.
	for _, r := range string(text.AppendLower(nil, bytes.ReplaceAll(text.AppendClean(nil, []byte(word)), []byte("I"), []byte("i")))) {
		switch {
		case r == '\'':
			x.hasApostrophe = true
		case r >= automaton.NumChars || s.language.Chars[r]&automaton.CharOther != 0:
			return nil, false
		default:
			// A stretch of any length reads as one of three.
			letter, k := s.language.Chars[r].Letter(), len(x.typed)
			if k < 3 || x.typed[k-1] != letter || x.typed[k-2] != letter || x.typed[k-3] != letter {
				x.typed = append(x.typed, letter)
			}
		}
	}
	if len(x.typed) == 0 || len(x.typed) > maxLetters {
		return nil, false
	}
	x.languageModel = s.counted()
	x.run()
	var kept []candidate
	for _, c := range x.found {
		if spelled := s.spellOut(c, x.capitalized, upper); spelled != word {
			kept, suggestions = append(kept, c), append(suggestions, spelled)
		}
	}
	return suggestions[:min(n, len(suggestions))], isSure(kept, x)
}

// isSure wants a clear lead, and small typos. A short word, or a capitalized one
// that may be a name, is never changed by more than marks and an apostrophe.
func isSure(found []candidate, x *search) bool {
	const lead = 20
	if len(found) == 0 || len(found) > 1 && found[1].score-found[0].score < lead {
		return false
	}
	if !x.capitalized && len(x.typed) >= 5 {
		return found[0].typoCost < otherLetter
	}
	if len(found[0].key) != len(x.typed) {
		// Her and bir start no names, but gül does.
		const functionWord = 65
		first, _, split := strings.Cut(found[0].key, string(rune(wordBreak)))
		common, listed := x.forms[first]
		return (!x.capitalized || split && listed && common < functionWord) && found[0].typoCost < leastEdit+space/2
	}
	for i, letter := range x.typed {
		if x.substitute[letter][found[0].key[i]%letters] > missingMark {
			return false
		}
	}
	return true
}

func (s *Speller) spellOut(c candidate, capitalized, upper bool) string {
	var word []rune
	for i, letter := range []byte(c.key) {
		if i > 0 && i == c.apostrophe {
			word = append(word, '\'')
		}
		r := ' '
		if letter != wordBreak {
			r = rune(s.language.Letters[letter].Rune)
		}
		if upper || i == 0 && (capitalized || c.name) {
			r = unicode.TurkishCase.ToUpper(r)
		}
		word = append(word, r)
	}
	return string(word)
}
