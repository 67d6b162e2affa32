// Package tagger chooses a word's whole reading in its sentence, among those that have
// the lemma that package rank chose: kitabı as an object or as "his book".
//
// It is a second model, so that those who want lemmas alone pay nothing for it. It runs on
// the processor only. As in rank, no choice depends on another.
package tagger

import (
	"math"
	"strings"
	"unsafe"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// A Candidate is a reading that a word may have.
type Candidate struct {
	*morph.Inflection
	*summary
	Choice rank.Choice
	Alone  int32 // its score without neighbours
}

// A Token is what rank has found of a token.
type Token struct {
	Chosen, Best *rank.Option // in its sentence, and by itself
	Shape        rank.Shape
	Ends         bool // it ends a sentence
}

// A Tagger is for one goroutine.
type Tagger struct {
	Model            *rank.Model
	IgnoreNeighbours bool

	reader    *rank.Reader
	finder    *morph.Finder
	words     map[wordKey][]Candidate // the best by itself first
	summaries map[*morph.Grammar]*summary
	arena     []Candidate

	// The text at hand.
	text       []byte
	spans      []text.Span
	token      func(i int) Token
	neighbours []neighbour
	candidates [][]Candidate // for each token's best lemma by itself

	found     []morph.Found
	ambiguous []ambiguity
	features  []rank.Pair
	weights   []int32
}

type wordKey struct {
	word  string
	lemma rank.ID
}

type ambiguity struct {
	token      int
	candidates []Candidate
}

const (
	// maxWords keeps a tagger's memory flat.
	maxWords = 1 << 18

	// A candidate is dropped if it is this far behind by itself, or if so many are better.
	margin        = 7 * rank.Unit
	maxCandidates = 6
)

// New returns a tagger that reads words with the reader's image.
func New(language *morph.Language, reader rank.Reader, model *rank.Model) *Tagger {
	return &Tagger{
		Model: model, reader: &reader, finder: language.NewFinder(),
		words: map[wordKey][]Candidate{}, summaries: map[*morph.Grammar]*summary{},
	}
}

// Begin sets the text that later calls are about.
func (t *Tagger) Begin(b []byte, spans []text.Span, token func(i int) Token) {
	t.text, t.spans, t.token = b, spans, token
	t.neighbours = append(t.neighbours[:0], make([]neighbour, len(spans))...)
	t.candidates = append(t.candidates[:0], make([][]Candidate, len(spans))...)
}

// Tag sets chosen[i] to the reading of each token i that is wanted, or to nil if it has none.
func (t *Tagger) Tag(chosen []*Candidate, wanted func(i int) bool) {
	const batch = 256 // of ambiguous tokens, whose weights are looked up together
	for i := range chosen {
		chosen[i] = nil
		if !wanted(i) {
			continue
		}
		candidates := t.Candidates(i)
		if len(candidates) > 0 {
			chosen[i] = &candidates[0]
		}
		if len(candidates) > 1 && !t.IgnoreNeighbours {
			t.ambiguous = append(t.ambiguous, ambiguity{i, candidates})
			t.features = t.AppendContext(t.features, i, candidates)
		}
		if len(t.ambiguous) == batch {
			t.resolve(chosen)
		}
	}
	t.resolve(chosen)
}

func (t *Tagger) resolve(chosen []*Candidate) {
	t.weights = t.Model.Weigh(t.weights, t.features)
	weights := t.weights
	for _, a := range t.ambiguous {
		top := int32(math.MinInt32)
		for k := range a.candidates {
			score := a.candidates[k].Alone + sum(weights[:ContextFeatures])
			weights = weights[ContextFeatures:]
			if score > top {
				chosen[a.token], top = &a.candidates[k], score
			}
		}
	}
	t.ambiguous, t.features = t.ambiguous[:0], t.features[:0]
}

func sum(weights []int32) (total int32) {
	for _, w := range weights {
		total += w
	}
	return total
}

// Candidates returns the readings of token i that have its chosen lemma, the best by itself first.
func (t *Tagger) Candidates(i int) []Candidate {
	token := t.token(i)
	if token.Chosen.ID == token.Best.ID {
		t.neighbour(i)
		return t.candidates[i]
	}
	return t.lookUp(i, token.Chosen, token.Shape)
}

func (t *Tagger) lookUp(i int, lemma *rank.Option, shape rank.Shape) []Candidate {
	word := t.text[t.spans[i].Start:t.spans[i].End]
	if len(word) > rank.MaxBytes || t.spans[i].Kind == text.Punct || t.spans[i].Kind == text.Newline {
		return nil
	}
	key := wordKey{unsafe.String(unsafe.SliceData(word), len(word)), lemma.ID}
	candidates, known := t.words[key]
	if known {
		return candidates
	}
	if len(t.words) == maxWords {
		clear(t.words)
		clear(t.summaries)
	}
	candidates = t.rankAlone(t.Readings(i, lemma), lemma.Key, shape)
	key.word = strings.Clone(key.word)
	t.words[key] = candidates
	return candidates
}

// Readings returns the readings of token i that have a lemma. They are valid until the next call.
func (t *Tagger) Readings(i int, lemma *rank.Option) []morph.Found {
	s := t.spans[i]
	t.found = t.finder.Append(t.found[:0], t.reader, t.text[s.Start:s.End], s.Kind, lemma.ID)
	return t.found
}

// rankAlone keeps the best readings of a word. Of those that say the same, one stays.
func (t *Tagger) rankAlone(found []morph.Found, lemma uint32, shape rank.Shape) []Candidate {
	var buffer [2 * 8 * AloneFeatures]int32
	var weights []int32
	if len(found) > 1 {
		start := len(t.features) // those before are waiting to be resolved
		t.features = t.AppendAlone(t.features, found, lemma, shape)
		weights = t.Model.Weigh(buffer[:0], t.features[start:])
		t.features = t.features[:start]
	}
	if cap(t.arena) < maxCandidates+1 {
		t.arena = make([]Candidate, 0, 1<<10)
	}
	kept := t.arena
	for k, f := range found {
		c := Candidate{Inflection: f.Inflection, summary: t.summarize(f.Grammar), Choice: f.Choice}
		if weights != nil {
			c.Alone = sum(weights[k*AloneFeatures:][:AloneFeatures])
		}
		kept = insert(kept, c)
	}
	for len(kept) > 1 && kept[0].Alone-kept[len(kept)-1].Alone > margin {
		kept = kept[:len(kept)-1]
	}
	t.arena = kept[len(kept):]
	return kept[:len(kept):len(kept)]
}

// insert puts c in its place among sorted candidates, which have room for one more.
func insert(kept []Candidate, c Candidate) []Candidate {
	at := 0
	for at < len(kept) && kept[at].whole != c.whole {
		at++
	}
	if at == len(kept) {
		kept = append(kept, c)
	} else if kept[at].Alone >= c.Alone {
		return kept
	}
	for ; at > 0 && kept[at-1].Alone < c.Alone; at-- {
		kept[at] = kept[at-1]
	}
	kept[at] = c
	return kept[:min(len(kept), maxCandidates)]
}
