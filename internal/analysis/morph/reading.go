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
			chains[m] = l.chains(reader, m)
		}
		var settled rank.Word
		settled.Options[0].Choice = rank.Choice{ID: reader.LemmaID(m, r.Tag), Tag: uint16(r.Tag), POS: rank.FinalPOS(m, &reader.Image.Tags[r.Tag]), Flags: m.Flags}
		settled.Settle(kind)
		reading := Reading{Choice: settled.Options[0].Choice, Lemma: word}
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

// Chosen returns the best of a word's readings that fits a choice of the ranker.
func Chosen(readings []Reading, c rank.Choice) Reading {
	i := slices.IndexFunc(readings, func(r Reading) bool { return r.Choice == c })
	if i < 0 { // it was the duplicate of a better one
		i = slices.IndexFunc(readings, func(r Reading) bool { return r.ID == c.ID && r.POS == c.POS })
	}
	return readings[max(i, 0)]
}
