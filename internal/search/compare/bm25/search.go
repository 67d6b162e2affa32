package bm25

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/govde-nlp/govde/internal/format/trec"
)

// A Term is a term of a query. One that is repeated counts each time.
type Term struct {
	Text   string
	Weight float64
}

// A Searcher is safe to share between goroutines.
type Searcher struct {
	index  *Index
	norms  []float64 // by document: k1 (1 − b + b length/average)
	places []uint32  // by document: its place in sorted
	sorted []string  // the documents' ids
	scores sync.Pool // of *[]float64, by document and all zero
}

// Searcher ends indexing. ids names each document, and all differ.
func (x *Index) Searcher(ids []string) *Searcher {
	s := &Searcher{index: x, sorted: slices.Clone(ids)}
	slices.SortFunc(s.sorted, strings.Compare)
	average := float64(max(x.stats.Words, 1)) / float64(len(x.lengths))
	for doc, length := range x.lengths {
		place, _ := slices.BinarySearch(s.sorted, ids[doc])
		s.places = append(s.places, uint32(place))
		s.norms = append(s.norms, K1*(1-B+B*float64(length)/average))
	}
	s.scores.New = func() any { return new(make([]float64, len(s.norms))) }
	return s
}

// Search returns the n best documents that have a term of the query, in the order
// that trec_eval would give them: by falling score, then by falling id.
func (s *Searcher) Search(query []Term, n int) []trec.Hit {
	pooled := s.scores.Get().(*[]float64)
	defer s.scores.Put(pooled)
	scores := *pooled
	for _, term := range query {
		id, ok := s.index.ids[term.Text]
		if !ok {
			continue
		}
		list := &s.index.lists[id]
		docs := float64(list.docs)
		weight := term.Weight * math.Log(1+(float64(len(scores))-docs+0.5)/(docs+0.5))
		for doc, count := range list.all {
			scores[doc] += weight * float64(count) / (float64(count) + s.norms[doc])
		}
	}
	hits := s.best(scores, n)
	clear(scores)
	return hits
}

func (s *Searcher) best(scores []float64, n int) []trec.Hit {
	if n < 1 {
		return nil
	}
	// Positive floats sort as their bits do, so one integer holds the whole order.
	var keys []uint64
	var floor uint64
	cut := func() {
		slices.Sort(keys)
		keys = slices.Delete(keys, 0, max(len(keys)-n, 0))
	}
	for doc, score := range scores {
		if score <= 0 {
			continue
		}
		if key := uint64(math.Float32bits(float32(score)))<<32 | uint64(s.places[doc]); key >= floor {
			keys = append(keys, key)
			if len(keys) == 2*n {
				cut()
				floor = keys[0]
			}
		}
	}
	cut()
	hits := make([]trec.Hit, len(keys))
	for i, key := range keys {
		hits[len(keys)-1-i] = trec.Hit{Doc: s.sorted[uint32(key)], Score: math.Float32frombits(uint32(key >> 32))}
	}
	return hits
}
