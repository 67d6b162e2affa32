package morph

import (
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// Reading is one way to read a word.
type Reading struct {
	rank.Choice
	Lemma     string
	Features  string // as in CoNLL-U, but "" if there are none
	Morphemes []Morpheme
}

func (r *Reading) same(o *Reading) bool {
	return r.Lemma == o.Lemma && r.POS == o.POS && r.Features == o.Features && slices.Equal(r.Morphemes, o.Morphemes)
}

// Analyze returns every reading of a word, best first. There is at least one.
func (l *Language) Analyze(reader *rank.Reader, word string) []Reading {
	b := []byte(word)
	kind, ranked := text.KindOf(b), reader.Readings(b)
	if kind != text.Word {
		ranked = ranked[:1]
	}
	var readings []Reading
	chains := map[*rank.Match]chainsByTag{}
	for _, r := range ranked {
		m := r.Match
		if chains[m] == nil {
			chains[m] = (&chainer{l, l.grammar.Split}).chains(reader, m)
		}
		choice := rank.Choice{ID: reader.LemmaID(m, r.Tag), Tag: uint16(r.Tag), POS: rank.FinalPOS(m, &reader.Image.Tags[r.Tag]), Flags: m.Flags}
		reading := Reading{Choice: settle(choice, kind), Lemma: word}
		if m.ID&rank.Outside == 0 || !text.IsPunctuation(kind, b) {
			reading.Lemma = string(rank.AppendLemma(nil, reader.Image, reading.ID, b))
		}
		for _, c := range chains[m].of(l.tags[r.Tag]) {
			reading.Morphemes = locate(word, c.suffixes)
			reading.Features = l.mergeFeatures(l.roots[root{reading.Lemma, m.POS}], c.suffixes, reading.POS)
			if !slices.ContainsFunc(readings, func(o Reading) bool { return reading.same(&o) }) {
				readings = append(readings, reading)
			}
		}
	}
	return readings
}

// settle applies what a token's kind says of its reading.
func settle(c rank.Choice, kind text.Kind) rank.Choice {
	var word rank.Word
	word.Options[0].Choice = c
	word.Settle(kind)
	return word.Options[0].Choice
}
