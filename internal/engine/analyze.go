package engine

import (
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// Analyze returns every reading of a word, best first, whatever the mode.
func (w *Worker) Analyze(word string) ([]morph.Reading, error) {
	language, err := w.engine.language()
	if err != nil {
		return nil, err
	}
	return language.Analyze(&w.readers.Readers[0], word), nil
}

// WantsCandidates reports whether tokens are to list their OtherLemmas.
func (w *Worker) WantsCandidates() bool { return w.engine.config.Candidates }

// OtherLemmas returns the lemmas of a token's readings, best first, but for the chosen one.
func (w *Worker) OtherLemmas(chosen *Result, token []byte) []string {
	if chosen.marks&isPhrase != 0 || text.KindOf(token) != text.Word || len(token) > rank.MaxBytes {
		return nil
	}
	ids, lemmas := []rank.ID{chosen.ID}, []string{string(w.appendUnmarked(nil, chosen, token))}
	for _, r := range w.readers.Readers[0].Readings(token) {
		if id := w.readers.Readers[0].LemmaID(r.Match, r.Tag); !slices.Contains(ids, id) {
			ids = append(ids, id)
			if lemma := string(rank.AppendLemma(nil, w.engine.Image, id, token)); !slices.Contains(lemmas, lemma) {
				lemmas = append(lemmas, lemma)
			}
		}
	}
	if len(lemmas) == 1 {
		return nil
	}
	return lemmas[1:]
}
