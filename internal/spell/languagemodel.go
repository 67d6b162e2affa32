package spell

import (
	"math"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// languageModel says how common a word is: by the frequency list if it is in
// that, and otherwise by its root and its suffixes, as counted in the list.
type languageModel struct {
	image   *automaton.Image
	forms   map[string]cost // by key
	roots   []cost          // by lemma, for verbs and then for others
	endings [2]endingModel  // likewise
}

// endingModel gives the probability of suffixes, whatever their harmony: by
// their own count, smoothed with that of each letter after the two before it.
type endingModel struct {
	whole   map[string]float32
	total   float32
	triples [letters + 1][letters + 1][letters + 2]float32 // the last element is their sum
}

// Rarities in the units of turkish.Forms.
const (
	unlistedForm = 620 // a form that the list lacks is at least this rare
	unlistedRoot = 720
	userRoot     = 450 // a word that a user lists is common in their texts
)

func costOf(rarity int) cost { return cost(float64(rarity) * math.Ln10 / 10) }

func rootIndex(id uint32, pos lexicon.POS) (root, class int) {
	if pos != lexicon.Verb {
		class = 1
	}
	return 2*int(id) + class, class
}

func countForms(image *automaton.Image, model *rank.Model) *languageModel {
	l := &languageModel{image: image, forms: make(map[string]cost, 1<<16), roots: make([]cost, 2*image.NumLemmas())}
	shares := make([]float64, len(l.roots))
	reader := rank.Reader{Image: image, Model: model}
	for i := range l.endings {
		l.endings[i].whole = map[string]float32{}
	}
	for form, rarity := range turkish.Forms() {
		readings := reader.Readings([]byte(form))
		key, _, _ := reader.Key()
		if _, ok := l.forms[string(key)]; !ok {
			l.forms[string(key)] = costOf(rarity)
		}
		for _, r := range readings {
			if m := r.Match; m.Flags == 0 {
				root, class := rootIndex(uint32(m.ID), m.POS)
				shares[root] += math.Pow(10, -float64(rarity)/100)
				l.endings[class].add(l.abstract(nil, key[m.Length:]))
				break
			}
		}
	}
	for _, s := range image.Stems {
		if root, _ := rootIndex(s.Lemma, s.POS()); s.Info&automaton.StemUser != 0 {
			shares[root] = max(shares[root], math.Pow(10, -userRoot/100.0))
		}
	}
	for i, share := range shares {
		l.roots[i] = cost(-10 * math.Log(share+math.Pow(10, -unlistedRoot/100.0)))
	}
	return l
}

func (l *languageModel) abstract(dst, ending []uint8) []uint8 {
	for _, letter := range ending {
		dst = append(dst, l.image.Letters[letter].Abstract)
	}
	return dst
}

func (e *endingModel) add(ending []uint8) {
	e.whole[string(ending)]++
	e.total++
	a, b := uint8(letters), uint8(letters)
	for _, c := range append(ending, letters) {
		e.triples[a][b][c]++
		e.triples[a][b][letters+1]++
		a, b = b, c
	}
}

func (e *endingModel) cost(ending []uint8) cost {
	p := 1.0
	a, b := uint8(letters), uint8(letters)
	for _, c := range append(ending, letters) {
		p *= float64((e.triples[a][b][c] + 0.1) / (e.triples[a][b][letters+1] + 1.5))
		a, b = b, c
	}
	return cost(-10 * math.Log((float64(e.whole[string(ending)]/e.total)+p)/2))
}

// root returns the cost of a root with any suffixes.
func (l *languageModel) root(stem *automaton.Stem) cost {
	root, _ := rootIndex(stem.Lemma, stem.POS())
	return l.roots[root]
}

// of returns the cost of the word key, whose stem has that length, and whether
// the list has it.
func (l *languageModel) of(key []uint8, stem *automaton.Stem, length int) (_ cost, listed bool) {
	var buffer [2 * maxLetters]uint8
	root, class := rootIndex(stem.Lemma, stem.POS())
	parts := l.roots[root] + l.endings[class].cost(l.abstract(buffer[:0], key[length:]))
	if c, ok := l.forms[string(key)]; ok {
		return c, true
	}
	return max(parts, (parts+costOf(unlistedForm))/2), false
}
