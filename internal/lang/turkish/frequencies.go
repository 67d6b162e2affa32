package turkish

import (
	_ "embed"
	"iter"
	"strconv"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

//go:embed frequencies.txt
var frequencies string

// Forms yields common forms, the commonest first, each with its rarity n: its
// share of running text is 10^(-n/100).
func Forms() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, f := range lexicon.Lines(frequencies) {
			rarity, _ := strconv.Atoi(f[0])
			for _, form := range f[1:] {
				if !yield(form, rarity) {
					return
				}
			}
		}
	}
}
