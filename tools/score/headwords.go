package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/train/accuracy"
	"github.com/govde-nlp/govde/tools/internal/data"
)

// readHeadwords reads a headword sample. A row is a piece of text between spaces and
// its lemma, where a|b allows either and _ is not scored. A blank line ends a sentence.
func readHeadwords(dir, name string) ([][]accuracy.Token, error) {
	file, err := data.Read(dir, "lemmas/"+name+".tsv")
	var sentences [][]accuracy.Token
	for block := range strings.SplitSeq(string(file), "\n\n") {
		var pieces []accuracy.Token
		for row := range strings.Lines(block) {
			if piece, lemma, ok := strings.Cut(strings.TrimRight(row, "\n"), "\t"); ok {
				pieces = append(pieces, accuracy.Token{Form: piece, Lemma: lemma})
			}
		}
		sentences = append(sentences, pieces)
	}
	return sentences, err
}

func foldHeadword(lemma string) string {
	return strings.TrimSuffix(strings.ReplaceAll(accuracy.Fold(lemma), "ı", "i"), ".")
}

// scoreHeadwords feeds each sentence as raw text, and scores the first token with a
// letter in each piece.
func scoreHeadwords(l *govde.Lemmatizer, sentences [][]accuracy.Token) *accuracy.Tally {
	var tally accuracy.Tally
	for _, pieces := range sentences {
		var line string
		for _, p := range pieces {
			line += p.Form + " "
		}
		tokens, start := slices.Collect(l.Tokens(line)), 0
		for _, p := range pieces {
			end := start + len(p.Form)
			i := slices.IndexFunc(tokens, func(t govde.Token) bool {
				return t.Start >= start && t.Start < end && strings.ContainsFunc(t.Text, unicode.IsLetter)
			})
			start = end + 1
			if i < 0 || p.Lemma == "_" {
				continue
			}
			got := tokens[i].Lemma
			if slices.ContainsFunc(strings.Split(p.Lemma, "|"), func(lemma string) bool { return foldHeadword(lemma) == foldHeadword(got) }) {
				got = p.Lemma
			}
			tally.Add(p, got, "")
		}
	}
	return &tally
}

func reportHeadwords(dir, name string, mistakes int) error {
	sentences, err := readHeadwords(dir, name)
	if err != nil {
		return err
	}
	for _, mode := range []struct {
		name string
		mode govde.Mode
	}{{"word", govde.ModeWord}, {"context", govde.ModeContext}} {
		l, err := govde.New(govde.WithMode(mode.mode))
		if err != nil {
			return err
		}
		t, typed := scoreHeadwords(l, sentences), scoreHeadwords(l, accuracy.InASCII(sentences))
		fmt.Printf("%s: %d words, %-7s lemma %.2f%%  typed in ASCII %.2f%%\n", name, t.Tokens, mode.name, t.Percent(t.Lemmas), typed.Percent(typed.Lemmas))
		if mode.mode == govde.ModeContext {
			fmt.Print(t.Report(mistakes))
		}
	}
	return nil
}
