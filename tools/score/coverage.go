package main

import (
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

// coverage counts a token as right if any of its readings is.
type coverage struct {
	accuracy.Tally
	readings, lemmas int
}

func cover(e *engine.Engine, sentences [][]accuracy.Token) *coverage {
	var c coverage
	reader := rank.Reader{Image: e.Image}
	for _, s := range sentences {
		for _, t := range s {
			if !t.Counts() {
				continue
			}
			var lemma string
			lemmas := map[string]bool{}
			for i, m := range reader.Matches([]byte(t.Form)) {
				if m.Flags&rank.Guess != 0 || i > 0 && m.Flags != 0 && !strings.ContainsFunc(t.Form, text.IsApostrophe) {
					continue // guesses would cover anything
				}
				lemma = accuracy.Fold(string(rank.AppendLemma(nil, e.Image, m.ID, []byte(t.Form))))
				lemmas[lemma] = true
				c.readings += len(reader.Tags(&m))
			}
			if c.lemmas += len(lemmas); lemmas[accuracy.Fold(t.Lemma)] {
				lemma = t.Lemma
			}
			c.Add(t, lemma, "")
		}
	}
	return &c
}

// readUniMorph returns the rows of one word whose lemma is in the lexicon:
// as a verb if the row is a verb's, and otherwise as anything else.
func readUniMorph(dir string, image *automaton.Image) ([][]accuracy.Token, error) {
	file, err := data.Read(dir, "lemmas/measure/unimorph.tsv")
	if err != nil {
		return nil, err
	}
	type headword struct {
		lemma string
		verb  bool
	}
	known := map[headword]bool{}
	for _, s := range image.Stems[1:] {
		known[headword{accuracy.Fold(image.Lemma(s.Lemma)), s.POS() == lexicon.Verb}] = true
	}
	var rows [][]accuracy.Token
	for line := range strings.Lines(string(file)) {
		f := strings.Split(line, "\t")
		if len(f) != 3 || strings.Contains(f[0]+f[1], " ") {
			continue
		}
		verb := strings.HasPrefix(f[2], "V")
		if verb {
			f[0] = f[0][:max(len(f[0])-len("mak"), 0)]
		}
		if known[headword{accuracy.Fold(f[0]), verb}] {
			rows = append(rows, []accuracy.Token{{Form: f[1], Lemma: f[0]}})
		}
	}
	return rows, nil
}
