package tagger

import (
	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// A Word is a token with one lemma, by itself. It never changes.
type Word struct {
	summary           // of its best candidate
	lemma      uint32 // the lemma's hash
	ends       bool   // it ends a sentence
	candidates []Candidate
}

// A Candidate is a reading that a word may have.
type Candidate struct {
	summary
	Alone int32 // its score without neighbours
	*morph.Inflection
	Text []byte // see Tagger.Render
}

// A candidate is dropped if it is this far behind by itself, or if so many are better.
const (
	margin        = 6 * rank.Unit
	maxCandidates = 6
)

// An arena hands out small records from large blocks, which the collector has fewer of to follow.
type arena struct {
	words      []Word
	candidates []Candidate
	text       []byte
}

func (t *Tagger) word(i int, lemma Lemma) *Word {
	if lemma.Kept != nil {
		if w := lemma.Kept.Load(); w != nil {
			return w
		}
	}
	a, s := &t.arena, t.spans[i]
	if len(a.words) == 0 {
		a.words = make([]Word, 256)
	}
	w := &a.words[0]
	a.words = a.words[1:]
	*w = Word{summary: summary{class: markClass}, lemma: lemma.Key, ends: t.tokens[i].Ends}
	if s.End-s.Start <= rank.MaxBytes && s.Kind != text.Punct && s.Kind != text.Newline {
		w.candidates = t.rankAlone(t.Readings(i, lemma.ID), lemma.Key, t.tokens[i].Shape)
	}
	if len(w.candidates) > 0 {
		best := &w.candidates[0]
		w.summary = best.summary
		if t.Render != nil {
			if cap(a.text) < 1<<10 {
				a.text = make([]byte, 0, 64<<10)
			}
			best.Text = t.Render(a.text, best, t.text[s.Start:s.End])
			a.text = best.Text[len(best.Text):]
		}
	}
	if lemma.Kept != nil {
		lemma.Kept.Store(w)
	}
	return w
}

// Readings returns the readings of token i that have a lemma. They are valid until the next call.
func (t *Tagger) Readings(i int, lemma rank.ID) []morph.Found {
	s := t.spans[i]
	t.found = t.finder.Append(t.found[:0], t.reader, t.text[s.Start:s.End], s.Kind, lemma)
	return t.found
}

// rankAlone keeps the best readings of a word. Of those that say the same, one stays.
func (t *Tagger) rankAlone(found []morph.Found, lemma uint32, shape rank.Shape) []Candidate {
	if len(found) > 1 {
		start := len(t.features) // those before are waiting to be resolved
		t.features = t.AppendAlone(t.features, found, lemma, shape)
		t.weights = t.Model.Weigh(t.weights, t.features[start:])
		t.features = t.features[:start]
	}
	if cap(t.arena.candidates) < maxCandidates+1 {
		t.arena.candidates = make([]Candidate, 0, 512)
	}
	kept := t.arena.candidates
	for k, f := range found {
		c := Candidate{summary: *t.summarize(f.Grammar), Inflection: f.Inflection}
		c.tag = f.Tag
		if len(found) > 1 {
			c.Alone = sum(t.weights[k*AloneFeatures:][:AloneFeatures])
		}
		kept = insert(kept, c)
	}
	for len(kept) > 1 && kept[0].Alone-kept[len(kept)-1].Alone > margin {
		kept = kept[:len(kept)-1]
	}
	t.arena.candidates = kept[len(kept):]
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
