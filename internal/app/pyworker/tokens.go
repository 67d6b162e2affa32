package pyworker

import (
	"context"

	"github.com/govde-nlp/govde"
)

// tokens gives a row for each token: the numbers start and end, and then its reading.
func (w *worker) tokens(_ context.Context, t *table, text string) error {
	at := offsets{text: text}
	for token := range w.config.Lemmatizer.Tokens(text) {
		t.addRow(nil, at.of(token.Start), at.of(token.End))
		t.addReading(govde.Reading{
			Lemma: token.Lemma, POS: token.POS, Features: token.Features, Morphemes: token.Morphemes,
			Unknown: token.Unknown, Guess: token.Guess, ASCII: token.ASCII,
		})
	}
	return nil
}

// analyze gives a row for each reading.
func (w *worker) analyze(_ context.Context, t *table, word string) error {
	for _, r := range w.config.Lemmatizer.Analyze(word) {
		t.addRow(nil)
		t.addReading(r)
	}
	return nil
}

// addReading adds to the last row the strings lemma, part of speech, features and each
// morpheme's name, and the numbers flags, count of morphemes and each one's length.
func (t *table) addReading(r govde.Reading) {
	t.strings = append(t.strings, r.Lemma, r.POS, r.Features)
	t.numbers = append(t.numbers, flags(r.Unknown, r.Guess, r.ASCII), uint32(len(r.Morphemes)))
	for _, m := range r.Morphemes {
		t.strings = append(t.strings, m.Name)
		t.numbers = append(t.numbers, characters(m.Text))
	}
}

// sentences gives a row for each sentence: the numbers start and end.
func sentences(_ context.Context, t *table, text string) error {
	at := offsets{text: text}
	for s := range govde.Sentences(text) {
		t.addRow(nil, at.of(s.Start), at.of(s.End))
	}
	return nil
}

// flags packs its arguments, the first into the lowest bit.
func flags(set ...bool) (bits uint32) {
	for i, on := range set {
		if on {
			bits |= 1 << i
		}
	}
	return bits
}
