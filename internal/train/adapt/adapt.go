// Package adapt fits the built-in model to the conventions of a user's treebank.
package adapt

import (
	"errors"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/train"
	"github.com/govde-nlp/govde/internal/train/accuracy"
)

// Coverage says how much of a treebank a model can learn from: it only chooses
// among a word's readings.
type Coverage struct {
	Labelled int // tokens with a letter and a lemma
	Covered  int // those whose lemma is among the readings
}

// Labelled reports whether a token has a lemma to learn.
func Labelled(t accuracy.Token) bool { return t.Counts() && t.Lemma != "_" && t.Lemma != "" }

// Model returns the file of a model for the sentences. The same ones give the same bytes.
func Model(image *automaton.Image, sentences [][]accuracy.Token) ([]byte, Coverage, error) {
	base, baseErr := rank.OpenModel(turkish.Model(grammar.Treebank))
	g, grammarErr := turkish.Grammar(grammar.Treebank)
	if err := errors.Join(baseErr, grammarErr); err != nil {
		return nil, Coverage{}, err
	}
	c := cover(image, sentences)
	if c.Covered == 0 {
		return nil, c, errors.New("no token has its lemma among its readings, so there is nothing to learn")
	}
	trainer := train.Trainer{Image: image, Grammar: g, Base: base.Weights(), Spread: 1, ContextSpread: 0.1}
	weights, err := trainer.Fit([]train.Corpus{{Sentences: sentences, Weight: 1, TrustPOS: true}})
	if err != nil {
		return nil, c, err
	}
	file, err := rank.PackModel(weights)
	return file, c, err
}

func cover(image *automaton.Image, sentences [][]accuracy.Token) (c Coverage) {
	reader := rank.Reader{Image: image, ASCII: true}
	for _, s := range sentences {
		for _, t := range s {
			if !Labelled(t) {
				continue
			}
			c.Labelled++
			form, want := []byte(t.Form), accuracy.Fold(t.Lemma)
			if slices.ContainsFunc(reader.Matches(form), func(m rank.Match) bool {
				return accuracy.Fold(string(rank.AppendLemma(nil, image, m.ID, form))) == want
			}) {
				c.Covered++
			}
		}
	}
	return c
}
