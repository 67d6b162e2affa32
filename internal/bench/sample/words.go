package sample

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// These give about as many distinct tokens as news has: 216,000 in 2.3M words.
const (
	rarePerMille = 85
	firstRare    = 10_000 // the rank at which the tail starts

	// Inflections run out. Real text goes on with words that no dictionary has.
	firstCompound = 1_500_000
)

// words is what Text draws from.
type words struct {
	image        *automaton.Image
	common       aliasTable[string]
	roots, names aliasTable[root]
}

type root struct {
	text     string
	suffixes automaton.Node
}

var loadWords = sync.OnceValue(func() *words {
	image, _ := automaton.Open(turkish.Image(grammar.Treebank)) // the built-in image always opens
	w := &words{image: image}
	for form, rarity := range turkish.Forms() {
		share := math.Pow(10, -float64(rarity)/100)
		w.common.add(form, share)
		stems := image.StemsOf(form)
		for _, s := range stems {
			switch pos := s.POS(); {
			case pos == lexicon.Propn && len(stems) == 1:
				w.names.add(root{form, s.Suffixes}, share)
			case pos == lexicon.Noun || pos == lexicon.Adj || pos == lexicon.Verb:
				// Rare forms favour common roots less than text does.
				w.roots.add(root{form, s.Suffixes}, math.Pow(share, 0.25))
			}
		}
	}
	w.common.close()
	w.roots.close()
	w.names.close()
	return w
})

// appendRare draws a rank from a tail that falls as rank^-4/3, and writes the
// inflection that this rank always stands for. So rare words recur too.
func (w *words) appendRare(b []byte, r *rand.Rand) []byte {
	u := max(r.Float64(), 1e-4)
	var source rand.PCG
	rank := uint64(firstRare / (u * u * u))
	source.Seed(rank, 1)
	own := rand.New(&source)
	if rank >= firstCompound {
		b = append(b, w.roots.draw(own).text...)
	}
	root := w.roots.draw(own)
	return w.appendSuffixes(append(b, root.text...), own, root.suffixes, 6+own.IntN(12))
}

func (w *words) appendName(b []byte, r *rand.Rand) []byte {
	name := w.names.draw(r)
	b = append(b, name.text...)
	if r.IntN(3) == 0 {
		if inflected := w.appendSuffixes(append(b, '\''), r, name.suffixes, 1); len(inflected) > len(b)+1 {
			return inflected
		}
	}
	return b
}

// appendSuffixes walks the suffix automaton at random, to the first ordinary
// ending of so many letters. If it meets none, it keeps the last shorter one.
func (w *words) appendSuffixes(b []byte, r *rand.Rand, at automaton.Node, least int) []byte {
	m, accepted := w.image, len(b)
	for n := 1; n <= least+6 && m.Nodes[at] != 0; n++ {
		letters := m.Nodes[at]
		for range r.IntN(bits.OnesCount32(letters)) {
			letters &= letters - 1
		}
		letter := uint8(bits.TrailingZeros32(letters))
		b, at = utf8.AppendRune(b, rune(m.Letters[letter].Rune)), m.Step(at, letter)
		if slices.ContainsFunc(m.TagsAt(at), func(tag uint32) bool { return m.Tags[tag].Cost == 0 }) {
			accepted = len(b)
			if n >= least {
				break
			}
		}
	}
	return b[:accepted]
}
