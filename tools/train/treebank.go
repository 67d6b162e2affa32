package main

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/train"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

// The treebanks, the weight of their tokens, and their share in the model's
// convention, which leans to BOUN. The first three are cross-validated.
var treebanks = []struct {
	name          string
	weight, blend float64
}{
	{"boun", 1, 0.5}, {"kenet", 1, 0.15}, {"penn", 1, 0.2}, {"trmor2016", 1, 0.2},
	{"ulu", 0.5, 0}, {"twt", 0.5, 0}, {"gb", 0.5, 0}, {"framenet", 0.5, 0}, {"tourism", 0.2, 0},
}

const validated = 3

// trainTreebank returns the treebank convention's model, or with folds cross-validates it.
func trainTreebank(dataDir string, folds, mistakes int) ([]byte, error) {
	trainer, corpora, err := load(dataDir)
	if err != nil {
		return nil, err
	}
	if folds > 1 {
		return nil, crossValidate(trainer, corpora, folds, mistakes)
	}
	return fit(trainer, corpora)
}

func load(dataDir string) (*train.Trainer, []train.Corpus, error) {
	image, err := automaton.Open(turkish.Image(grammar.Treebank))
	if err != nil {
		return nil, nil, err
	}
	g, err := turkish.Grammar(grammar.Treebank)
	if err != nil {
		return nil, nil, err
	}
	var texts []string
	for _, file := range []string{"text/subtitle-frequencies.txt", "text/wikipedia.txt"} {
		text, err := data.Read(dataDir, file)
		if err != nil {
			return nil, nil, err
		}
		texts = append(texts, string(text))
	}
	var corpora []train.Corpus
	for _, t := range treebanks {
		sentences, err := data.Treebank(dataDir, "train/"+t.name)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", t.name, err)
		}
		corpora = append(corpora, train.Corpus{Sentences: sentences, Weight: t.weight, Blend: t.blend, TrustPOS: true})
	}
	priors := gatherPriors(image, readFrequencies(texts[0], texts[1]))
	t := &train.Trainer{Image: image, Grammar: g, Priors: priors, Spread: 0.8, OwnSpread: 0.5, ContextSpread: 0.1}
	for line := range strings.Lines(texts[1]) {
		var sentence []accuracy.Token
		for _, form := range strings.Fields(line) {
			sentence = append(sentence, accuracy.Token{Form: form})
		}
		t.Text = append(t.Text, sentence)
	}
	return t, corpora, nil
}

// fit trains in two rounds. The first learns parts of speech, leaning to ULU. The
// second learns lemmas on top of that, from the treebanks and from two corpora
// made of them: sentences as typed in ASCII, and unknown nouns.
func fit(trainer *train.Trainer, corpora []train.Corpus) ([]byte, error) {
	t, tagged, all := *trainer, slices.Clone(corpora), slices.Clone(corpora)
	t.Text = slices.Clone(t.Text)
	typed, unknown := train.Corpus{Weight: 0.15}, train.Corpus{Weight: 1, Blend: 1, Unlisted: true}
	for i, c := range corpora {
		t.Text = append(t.Text, c.Sentences...)
		tagged[i].POSOnly, all[i].TrustPOS = true, false
		if treebanks[i].name == "ulu" {
			tagged[i].Weight, tagged[i].Blend, all[i].TrustPOS = 3, 2, true
		}
		if treebanks[i].name == "boun" || treebanks[i].name == "trmor2016" {
			typed.Sentences = append(typed.Sentences, accuracy.InASCII(c.Sentences)...)
			unknown.Sentences = append(unknown.Sentences, disguise(c.Sentences)...)
		}
	}
	t.Base = t.FitWords(tagged)
	weights, err := t.Fit(append(all, typed, unknown))
	if err != nil {
		return nil, err
	}
	// Treebanks are split on önemli and önem. govde's convention is that a headword
	// with a meaning of its own stays, so it settles the close calls.
	for _, suffix := range strings.Fields("With Without Ness Agent Become Acquire Make Recip Reflex Caus Doer") {
		for _, feature := range rank.AgainstHeadword(automaton.Hash(suffix), t.Image) {
			weights[feature] -= rank.Unit / 2
		}
	}
	return rank.PackModel(weights)
}

// crossValidate scores each sentence of the validated treebanks with a model
// that has not seen it. A fold is a run of neighbouring sentences.
func crossValidate(trainer *train.Trainer, corpora []train.Corpus, folds, mistakes int) error {
	models := make([]*rank.Model, folds)
	var group errgroup.Group
	group.SetLimit(2)
	for fold := range models {
		group.Go(func() error {
			rest := slices.Clone(corpora)
			for i, c := range rest[:validated] {
				_, rest[i].Sentences = train.Split(c.Sentences, fold, folds)
			}
			file, err := fit(trainer, rest)
			if err == nil {
				models[fold], err = rank.OpenModel(file)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, mode := range []engine.Mode{engine.Word, engine.Context} {
		var mean float64
		for i, c := range corpora[:validated] {
			var tally accuracy.Tally
			for fold, model := range models {
				e, err := engine.New(engine.Config{Model: model, Mode: mode})
				if err != nil {
					return err
				}
				held, _ := train.Split(c.Sentences, fold, folds)
				tally.Score(e, held)
			}
			mean += tally.Percent(tally.Lemmas) / validated
			fmt.Printf("%-7s %-6s lemma %.2f%%  part of speech %.2f%%\n", mode, treebanks[i].name, tally.Percent(tally.Lemmas), tally.Percent(tally.POS))
			if mode == engine.Context {
				fmt.Print(tally.Report(mistakes))
			}
		}
		fmt.Printf("%-7s mean   lemma %.2f%%\n", mode, mean)
	}
	return nil
}
