package govde

import (
	"github.com/govde-nlp/govde/internal/spell"
)

// A Speller checks and corrects Turkish words, however they are inflected. It is
// safe to share between goroutines.
type Speller struct {
	speller *spell.Speller
}

// NewSpeller returns a speller. Of the options, it heeds those that change the
// dictionary, the model or the convention.
func NewSpeller(options ...Option) (*Speller, error) {
	s, err := apply(options)
	if err != nil {
		return nil, err
	}
	speller, err := s.Speller()
	if err != nil {
		return nil, err
	}
	return &Speller{speller}, nil
}

// Correct reports whether a word is spelled right. A name needs its capital, and
// an apostrophe before its suffixes.
func (s *Speller) Correct(word string) bool { return s.speller.Correct(word) }

// Suggest returns up to n other spellings of a word, the likeliest first. They
// keep its case, except that a name gains its capital. One may be two words.
func (s *Speller) Suggest(word string, n int) []string {
	suggestions, _ := s.speller.Suggest(word, n)
	return suggestions
}

// Fix returns the correction of a misspelled word, if one is clearly the best.
// Otherwise it returns the word.
func (s *Speller) Fix(word string) string {
	if !s.speller.Correct(word) {
		if suggestions, sure := s.speller.Suggest(word, 1); sure {
			return suggestions[0]
		}
	}
	return word
}
