package govde

import (
	"errors"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/userdict"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

// A Dictionary is a user's words on top of the built-in ones. It is immutable, and
// any number of lemmatizers and spellers may share it. The first that needs it in
// another [Convention] than it was built for compiles it again.
type Dictionary struct {
	dictionary *userdict.Dictionary
}

// NewDictionary compiles the text of a word file, which at its simplest has a
// noun on each line. The error names every faulty line.
func NewDictionary(words string) (*Dictionary, error) {
	return wrapDictionary(userdict.Build("words", words, false, grammar.Headword))
}

// OpenDictionary reads a word file, or an image from "govde dict build". An image
// may be used in place: replace it by renaming, and never write over it.
func OpenDictionary(path string) (*Dictionary, error) {
	d, err := userdict.Open(path, 0)
	if err == nil && d.Image.Convention() != grammar.Headword {
		d.Warnings = append(d.Warnings, userdict.OtherConvention(path, grammar.Headword))
	}
	return wrapDictionary(d, err)
}

func wrapDictionary(d *userdict.Dictionary, err error) (*Dictionary, error) {
	if err != nil {
		return nil, err
	}
	return &Dictionary{d}, nil
}

// Warnings lists what the user should know but did not stop the dictionary from
// opening, such as the removal of a word that is not there.
func (d *Dictionary) Warnings() []string { return slices.Clone(d.dictionary.Warnings) }

// WithDictionary uses d, whose entries win over built-in readings.
func WithDictionary(d *Dictionary) Option {
	return func(s *settings) error {
		if d == nil || d.dictionary == nil {
			return errors.New("the dictionary is not open")
		}
		s.Dictionary = d.dictionary
		return nil
	}
}

// WithPhrases makes each multiword headword one token of texts and streams,
// inflected or not: "fark ettiler" has the lemma "fark et". The headwords are the
// dictionary's and those given here, verbs with -mak or -mek.
func WithPhrases(headwords ...string) Option {
	return func(s *settings) error {
		s.JoinPhrases, s.Phrases = true, append(s.Phrases, headwords...)
		return nil
	}
}
