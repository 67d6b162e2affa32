package spell

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// Correction is what a misspelt word is taken for. Its costs are negative
// logarithms of probabilities, in tenths of a nat.
type Correction struct {
	Text      string
	Sure      bool // it can be made without asking
	Leads     bool // it is at most one edit, and well ahead of the next correction
	TypoCost  int  // 6 for a missing diacritic, 40 to 80 for an edit
	WordCost  int  // about 40 for the commonest words, 115 for one in 100,000, over 140 if unlisted
	ByRule    bool // a rule of the standard dictates it, and it has no costs
	MarksOnly bool // only diacritics, capitals and the apostrophe differ
}

// Suggest returns up to n corrections of a word, best first, and whether the
// first is sure enough to be made without asking.
func (s *Speller) Suggest(word string, n int) (suggestions []string, sure bool) {
	found := s.corrections(word, n)
	for _, c := range found {
		suggestions = append(suggestions, c.Text)
	}
	return suggestions, len(found) > 0 && found[0].Sure
}

// Best returns the likeliest correction of a word, with the evidence for it.
func (s *Speller) Best(word string) (c Correction, ok bool) {
	found := s.corrections(word, 1)
	if len(found) == 0 {
		return c, false
	}
	return found[0], true
}

// Likely returns the correction of a misspelt word for a text in which much is wrong, or
// else the word. There a clear lead is enough, if the word is not short and the correction is common.
func (s *Speller) Likely(word string) string {
	const shortest, common = 6, 125
	if s.Correct(word) {
		return word
	}
	c, _ := s.Best(word)
	if c.Sure || c.Leads && c.WordCost <= common && utf8.RuneCountInString(word) >= shortest {
		return c.Text
	}
	return word
}

// corrections returns up to n corrections, best first. One that a rule dictates comes first, and costs nothing.
func (s *Speller) corrections(word string, n int) (found []Correction) {
	if n <= 0 || len(word) > rank.MaxBytes {
		return nil
	}
	if mojibake.In([]byte(word)) {
		word = string(mojibake.Mend([]byte(word)))
		if s.Correct(word) {
			return []Correction{{Text: word, Sure: true, ByRule: true}}
		}
	}
	if ruled := s.byRule(word); ruled.text != "" {
		found = append(found, Correction{Text: ruled.text, Sure: ruled.sure, ByRule: true})
	}
	if len(found) == n {
		return found
	}
	for _, c := range s.searched(word, n) {
		// The search knows only the lexicon, which also holds what the rules forbid.
		standard := s.standardized(c.Text)
		c.Sure, c.Leads = c.Sure && standard.sure, c.Leads && standard.sure
		c.Text, c.MarksOnly = standard.text, c.MarksOnly && standard.text == c.Text
		if c.Text != word && !slices.ContainsFunc(found, func(o Correction) bool { return o.Text == c.Text }) {
			found = append(found, c)
		}
	}
	return found[:min(n, len(found))]
}

// searched returns up to n words of the lexicon that are near a word, best first.
func (s *Speller) searched(word string, n int) []Correction {
	upper := inCapitals(word)
	x := &search{Speller: s, capitalized: isCapitalized(word), n: min(n, 1000) + 2}
	// I is read as i, which is cheap to turn into ı; the other way is dear.
	for _, r := range string(text.AppendLower(nil, bytes.ReplaceAll(text.AppendClean(nil, []byte(word)), []byte("I"), []byte("i")))) {
		switch {
		case r == '\'':
			x.hasApostrophe, x.apostropheAt = true, len(x.typed)
		case r >= automaton.NumChars || s.language.Chars[r]&automaton.CharOther != 0:
			return nil
		default:
			// A stretch of any length reads as one of three.
			letter, k := s.language.Chars[r].Letter(), len(x.typed)
			if k < 3 || x.typed[k-1] != letter || x.typed[k-2] != letter || x.typed[k-3] != letter {
				x.typed = append(x.typed, letter)
			}
		}
	}
	if len(x.typed) == 0 || len(x.typed) > maxLetters {
		return nil
	}
	x.languageModel = s.counted()
	x.run()
	var kept []candidate
	var found []Correction
	for _, c := range x.found {
		if spelled := s.spellOut(c, x.capitalized, upper); spelled != word && s.allReadable(spelled) {
			kept = append(kept, c)
			found = append(found, Correction{Text: spelled, TypoCost: int(c.typoCost), WordCost: int(c.wordCost), MarksOnly: x.marksOnly(c)})
		}
	}
	if len(found) > 0 {
		found[0].Sure = x.isSure(kept)
		found[0].Leads = kept[0].edits <= 1 && (len(kept) == 1 || kept[1].score-kept[0].score >= editLead)
	}
	return found[:min(n, len(found))]
}

// allReadable reports whether each word of a correction has a good reading. The search
// does not know all that this takes.
func (s *Speller) allReadable(correction string) bool {
	first, second, two := strings.Cut(correction, " ")
	return s.readable(first) && (!two || s.readable(second))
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
