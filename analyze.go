package govde

import (
	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
)

// A Reading is one way to understand a word.
type Reading struct {
	Lemma string `json:"lemma"`

	// POS is the Universal Dependencies part of speech of the whole word.
	POS string `json:"pos"`

	// Features are the Universal Dependencies features as CoNLL-U writes them,
	// such as "Case=Loc|Number=Sing|Person=3", or "" if there are none.
	Features string `json:"features"`

	// Morphemes are the root and the suffixes. Joined, their texts are the word.
	Morphemes []Morpheme `json:"morphemes"`

	// These are as in [Token].
	Unknown bool `json:"unknown,omitempty"`
	Guess   bool `json:"guess,omitempty"`
	ASCII   bool `json:"ascii,omitempty"`
}

// A Morpheme is a root or a suffix. An apostrophe goes with the suffix after it.
type Morpheme struct {
	Text string `json:"text"` // as written

	// Name is "Root", or the grammar's name for the suffix, such as "Pl" or "Loc".
	Name string `json:"name"`

	// Text is the bytes [Start, End) of the word.
	Start int `json:"start"`
	End   int `json:"end"`
}

func newMorphemes(word string, found []morph.Morpheme) []Morpheme {
	morphemes := make([]Morpheme, len(found))
	for i, m := range found {
		morphemes[i] = Morpheme{word[m.Start:m.End], m.Name, m.Start, m.End}
	}
	return morphemes
}

// Analyze returns every reading of one word, best first, whatever the mode.
// Only the empty word has none.
func (l *Lemmatizer) Analyze(word string) []Reading {
	if word == "" {
		return nil
	}
	w := l.engine.Acquire()
	defer w.Release()
	found, _ := w.Analyze(word) // only a build with a broken grammar fails
	readings := make([]Reading, len(found))
	for i, r := range found {
		readings[i] = Reading{
			Lemma: r.Lemma, POS: r.POS.String(), Features: r.Features, Morphemes: newMorphemes(word, r.Morphemes),
			Unknown: r.Flags&rank.Unknown != 0, Guess: r.Flags&rank.Guess != 0, ASCII: r.Flags&rank.ASCII != 0,
		}
	}
	return readings
}
