package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/train"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

// The treebanks that the tagger learns from, and their share in its convention. Parts of
// speech lean to ULU.
var tagged = []struct {
	name          string
	weight, blend float64
	trustPOS      bool
}{
	{"ulu", 2, 1, true}, {"boun", 1, 0, true}, {"kenet", 1, 0, true}, {"penn", 1, 0, true}, {"gb", 1, 0, true}, {"framenet", 0.5, 0, true},
	{"trmor2016", 1, 0, true}, {"kenet-train", 0.7, 0, true}, {"gungor", 0.5, 0, true},
}

// relabelConverbs mends a habit of several treebanks, which call -mAdAn ("without doing")
// the ablative of a verbal noun, and so lose its negation.
func relabelConverbs(sentences [][]accuracy.Token) {
	for _, sentence := range sentences {
		for i, token := range sentence {
			if token.UPOS == "VERB" && (strings.HasSuffix(token.Form, "madan") || strings.HasSuffix(token.Form, "meden")) {
				sentence[i].Feats = "Polarity=Neg|VerbForm=Conv"
			}
		}
	}
}

func trainTagger(dataDir, languageDir string) ([]byte, error) {
	var corpora []train.Corpus
	for _, t := range tagged {
		sentences, err := data.Analyses(dataDir, "train/"+t.name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.name, err)
		}
		relabelConverbs(sentences)
		corpora = append(corpora, train.Corpus{Sentences: sentences, Weight: t.weight, Blend: t.blend, TrustPOS: t.trustPOS})
	}
	own, readErr := os.ReadFile(filepath.Join(languageDir, "labelled", "suffixes.txt"))
	ours := train.Corpus{Weight: 1.5, Blend: 0.8, LemmasOnly: true}
	for _, f := range lexicon.Lines(string(own)) {
		sentence := parseSentence(strings.Join(f, " "))
		for i := range sentence {
			sentence[i].Feats, sentence[i].Lemma = sentence[i].Lemma, ""
		}
		ours.Sentences = append(ours.Sentences, sentence)
	}
	treebank, treebankErr := engine.New(engine.Config{Convention: grammar.Treebank})
	headword, headwordErr := engine.New(engine.Config{Convention: grammar.Headword})
	if err := cmp.Or(readErr, treebankErr, headwordErr); err != nil {
		return nil, err
	}
	t := train.Trainer{Spread: 0.3, OwnSpread: 0.3, ContextSpread: 0.15}
	weights, err := t.FitTagger([]*engine.Engine{treebank, headword}, append(corpora, ours))
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(weights, func(_ rank.Feature, w int32) bool { return max(w, -w) < leastWeight/3 })
	return rank.PackModel(weights)
}
