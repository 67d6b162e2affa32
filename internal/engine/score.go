package engine

import (
	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// Join lays separate tokens out as one line. Unlike the tokens of a text, they
// may hold spaces.
func (w *Worker) Join(count int, token func(i int) string) ([]byte, []text.Span) {
	w.line, w.spans = w.line[:0], w.spans[:0]
	for i := range count {
		start := len(w.line)
		w.line = append(w.line, token(i)...)
		w.spans = append(w.spans, text.Span{Start: uint32(start), End: uint32(len(w.line)), Kind: text.KindOf(w.line[start:])})
		w.line = append(w.line, ' ')
	}
	return w.line, w.spans
}

// Score lemmatizes a treebank's tokens and compares the results with its labels.
func (e *Engine) Score(tally *accuracy.Tally, sentences [][]accuracy.Token) {
	w := e.Acquire()
	defer w.Release()
	for _, s := range sentences {
		for i, c := range w.Choose(w.Join(len(s), func(i int) string { return s[i].Form })) {
			tally.Add(s[i], w.Lemma(c, s[i].Form), c.POS.String())
		}
	}
}

// ScoreFeatures compares the features of each token's chosen reading with a treebank's.
func (e *Engine) ScoreFeatures(tally *accuracy.FeatureTally, sentences [][]accuracy.Token) error {
	w := e.Acquire()
	defer w.Release()
	for _, s := range sentences {
		for i, c := range w.Choose(w.Join(len(s), func(i int) string { return s[i].Form })) {
			readings, err := w.Analyze(s[i].Form)
			if err != nil {
				return err
			}
			tally.Add(s[i], morph.Chosen(readings, c.Choice).Features)
		}
	}
	return nil
}
