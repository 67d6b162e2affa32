// Package tagger chooses a word's whole reading in its sentence, among those that have
// the lemma that package rank chose: kitabı as an object or as "his book".
//
// It is a second model, so that those who want lemmas alone pay nothing for it. It runs on
// the processor only. As in rank, no choice depends on another.
package tagger

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// A Token is what rank has found of a token.
type Token struct {
	Chosen, Best Lemma // in its sentence, and by itself
	Shape        rank.Shape
	Ends         bool // it ends a sentence
	Wanted       bool // it is to be tagged, and is not only a neighbour
}

// A Lemma is one of a token's options.
type Lemma struct {
	*rank.Option

	// Kept, if it is not nil, keeps the word with this lemma for later calls. Taggers with
	// the same model may share it.
	Kept *atomic.Pointer[Word]
}

// A Tagger is for one goroutine.
type Tagger struct {
	Model            *rank.Model
	IgnoreNeighbours bool

	// Render, if set, gives each new word's best candidate its Text.
	Render func(dst []byte, c *Candidate, word []byte) []byte

	reader    *rank.Reader
	finder    *morph.Finder
	summaries map[*morph.Grammar]*summary
	arena     arena

	// The text at hand.
	text   []byte
	spans  []text.Span
	tokens []Token
	words  []*Word // with each token's best lemma by itself, once it has been looked at

	found     []morph.Found
	ambiguous []ambiguity
	features  []rank.Pair
	weights   []int32
}

type ambiguity struct {
	token      int
	candidates []Candidate
}

// New returns a tagger that reads words with the reader's image.
func New(language *morph.Language, reader rank.Reader, model *rank.Model) *Tagger {
	return &Tagger{Model: model, reader: &reader, finder: language.NewFinder(), summaries: map[*morph.Grammar]*summary{}}
}

// Begin sets the text that later calls are about.
func (t *Tagger) Begin(b []byte, spans []text.Span, tokens []Token) {
	t.text, t.spans, t.tokens = b, spans, tokens
	t.words = slices.Grow(t.words[:0], len(tokens))[:len(tokens)]
	for i := range tokens {
		t.words[i] = nil
		if kept := tokens[i].Best.Kept; kept != nil {
			t.words[i] = kept.Load()
		}
	}
}

// Tag sets chosen[i] to the reading of each token i that is wanted, or to nil if it has none.
func (t *Tagger) Tag(chosen []*Candidate) {
	const batch = 256 // of tokens, whose loads from memory overlap
	for from := 0; from < len(chosen); from += batch {
		to := min(from+batch, len(chosen))
		t.touch(t.words[from:to])
		for i := from; i < to; i++ {
			chosen[i] = nil
			if !t.tokens[i].Wanted {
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
		}
		t.resolve(chosen)
	}
}

// touch loads what the words point to, with no branch that would make one load wait for another.
//
//go:noinline
func (t *Tagger) touch(words []*Word) (sum int) {
	for _, w := range words {
		if w != nil {
			sum += int(w.class)
		}
	}
	for _, w := range words {
		if w != nil && len(w.candidates) > 0 {
			sum += int(w.candidates[0].class) + len(w.candidates[0].Text)
		}
	}
	for _, w := range words {
		for at := 0; w != nil && len(w.candidates) > 0 && at < len(w.candidates[0].Text); at += 64 {
			sum += int(w.candidates[0].Text[at])
		}
	}
	return sum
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
	if token := &t.tokens[i]; token.Chosen.ID != token.Best.ID {
		return t.word(i, token.Chosen).candidates
	}
	return t.neighbour(i).candidates
}

// neighbour returns token i as others see it.
func (t *Tagger) neighbour(i int) *Word {
	if t.words[i] == nil {
		t.words[i] = t.word(i, t.tokens[i].Best)
	}
	return t.words[i]
}
