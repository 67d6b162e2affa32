package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/train"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

// The treebanks that serve as partial labels, and the weight of their tokens.
var partialLabels = []struct {
	name   string
	weight float64
}{
	{"boun", 1}, {"kenet", 1}, {"penn", 1}, {"trmor2016", 1},
	{"ulu", 0.5}, {"twt", 0.7}, {"gb", 0.5}, {"framenet", 0.5}, {"tourism", 0.2},
	{"kenet-train", 0.5}, {"gungor", 0.3},
}

// asciiShare is how much text is taken to be typed without Turkish letters. It sets
// how much commoner a respelling must be, to beat a word that is valid as typed.
const asciiShare = 0.03

// Smaller weights are most of the model. They change next to nothing, and would push
// the others out of the processor's cache.
const leastWeight = 12

// trainHeadwords returns the headword convention's model. Its rules have settled where
// lemmas are cut, so all corpora teach one set of weights.
func trainHeadwords(dataDir, languageDir string) ([]byte, error) {
	t := &train.Trainer{Spread: 1, ContextSpread: 0.15}
	var errs [5]error
	t.Image, errs[0] = automaton.Open(turkish.Image(grammar.Headword))
	t.Treebank, errs[1] = automaton.Open(turkish.Image(grammar.Treebank))
	t.Grammar, errs[2] = turkish.Grammar(grammar.Headword)
	var plain *plainText
	plain, errs[3] = readPlainText(dataDir)
	var labels *labels
	labels, errs[4] = readLabels(filepath.Join(languageDir, "labelled"))
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	t.Priors = gatherPriors(t.Image, plain.frequencies())
	plain.addListPriors(t.Priors, t.Image)
	t.Text = plain.sentences

	var corpora []train.Corpus
	typed := train.Corpus{Weight: 4 * asciiShare} // of a part of the treebanks
	unlisted := train.Corpus{Weight: 2, LemmasOnly: true}
	for _, p := range partialLabels {
		sentences, err := data.Treebank(dataDir, "train/"+p.name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
		labels.relabel(sentences)
		corpora = append(corpora, train.Corpus{Sentences: sentences, Weight: p.weight, TrustPOS: true})
		t.Text = append(t.Text, sentences...)
		if p.name == "boun" || p.name == "trmor2016" {
			unlisted.Sentences = append(unlisted.Sentences, disguise(sentences)...)
		}
		if p.weight > 0.5 {
			typed.Sentences = append(typed.Sentences, accuracy.InASCII(sentences)...)
		}
	}
	corpora = append(corpora, train.Corpus{Sentences: labels.sentences, Weight: 3, LemmasOnly: true})
	corpora = append(corpora, typed)
	unlisted.Counts = slices.Repeat([]float64{1}, len(unlisted.Sentences))
	reader := &rank.Reader{Image: t.Image}
	verbs, err := verbForms(languageDir, labels)
	if err != nil {
		return nil, err
	}
	corpora = append(corpora, unlisted, commonForms(reader, labels, plain), names(reader, labels, plain), verbs)
	weights, err := t.Fit(corpora)
	if err != nil {
		return nil, err
	}
	// Treebanks have too few names that look inflected to teach that a capital
	// inside a sentence, between words without one, marks a name.
	for _, feature := range rank.LoneName() {
		weights[feature] += 2 * rank.Unit
	}
	maps.DeleteFunc(weights, func(_ rank.Feature, w int32) bool { return max(w, -w) < leastWeight })
	// Nor do they teach that an unknown word in -lAr is nearly always a plural: Ruslar, networkler.
	for _, plural := range []string{"lar", "ler"} {
		weights[reader.UnknownTail(plural)] -= 2 * rank.Unit
	}
	return rank.PackModel(weights)
}
