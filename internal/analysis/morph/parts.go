package morph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// PartLemmas returns the lemmas of the words that follow the first in a
// treebank's multiword token: i for the ydım of hastaydım.
func (l *Language) PartLemmas(reader *rank.Reader, token string, parts []string) []string {
	readings, lemmas, left := l.Analyze(reader, token), make([]string, len(parts)), token
	for i, part := range slices.Backward(parts) {
		at := -1 // where the token shows the part, if it does
		if host, ok := strings.CutSuffix(left, strings.TrimLeftFunc(part, text.IsApostrophe)); ok {
			left = strings.TrimRightFunc(host, text.IsApostrophe)
			at = len(left)
		}
		lemmas[i] = l.partLemma(part, l.Analyze(reader, part), token, readings, at)
	}
	return lemmas
}

// partLemma chooses between a part's own readings and the suffixes that start
// at its place in the token's readings.
func (l *Language) partLemma(part string, own []Reading, token string, readings []Reading, at int) string {
	// This comes first, since the mı of araba + mı could also be two suffixes.
	for _, r := range own {
		if r.POS == lexicon.Aux && r.Flags == 0 {
			return cmp.Or(l.parts[r.Lemma], r.Lemma)
		}
	}
	var suffix string
	for _, r := range readings {
		for _, m := range r.Morphemes[1:] {
			if m.Start != at {
				continue
			}
			if lemma := l.parts[m.Name]; lemma != "" {
				return lemma
			}
			if suffix == "" && r.Flags&rank.Guess == 0 {
				suffix = string(text.AppendFolded(nil, []byte(strings.TrimLeftFunc(token[m.Start:m.End], text.IsApostrophe))))
			}
		}
	}
	return cmp.Or(suffix, Capitalize(own[0].Lemma, part, own[0].Choice))
}
