package accuracy

import (
	"github.com/govde-nlp/govde/internal/engine"
)

// Score lemmatizes a treebank's tokens and compares the results with its labels.
func (t *Tally) Score(e *engine.Engine, sentences [][]Token) {
	w := e.Acquire()
	defer w.Release()
	for _, s := range sentences {
		for i, r := range choose(w, s) {
			t.Add(s[i], w.Lemma(r, s[i].Form), r.POS.String())
		}
	}
}

// Score compares the features of each token's chosen reading with a treebank's. The engine must have Features.
func (t *FeatureTally) Score(e *engine.Engine, sentences [][]Token) {
	w := e.Acquire()
	defer w.Release()
	for _, s := range sentences {
		for i, r := range choose(w, s) {
			var features string
			if reading := w.Reading(r, []byte(s[i].Form)); reading != nil {
				features = reading.Features
			}
			t.Add(s[i], features)
		}
	}
}

func choose(w *engine.Worker, sentence []Token) []*engine.Result {
	return w.Choose(w.Join(len(sentence), func(i int) string { return sentence[i].Form }))
}
