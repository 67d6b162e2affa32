package engine

import "github.com/govde-nlp/govde/internal/analysis/morph"

// Reading returns the features and the morphemes of a result that Choose returned for
// the token. It is nil unless the engine has Features, and for punctuation and phrases.
func (w *Worker) Reading(r *Result, token []byte) *morph.Reading {
	if !w.engine.config.Features || r.Punctuation() || r.marks&isPhrase != 0 {
		return nil
	}
	readings, err := w.Analyze(string(token))
	if err != nil {
		return nil
	}
	chosen := morph.Chosen(readings, r.Choice)
	return &chosen
}
