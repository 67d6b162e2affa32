package bm25

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/govde-nlp/govde/internal/format/trec"
)

// plainSearch is the formula as it is written, with no index.
func plainSearch(docs [][]string, ids []string, query []Term) (hits []trec.Hit) {
	n := float64(len(docs))
	average := float64(len(slices.Concat(docs...))) / n
	having := map[string]float64{}
	for _, doc := range docs {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(doc))) {
			having[word]++
		}
	}
	for i, doc := range docs {
		score := 0.0
		for _, term := range query {
			tf := float64(len(slices.DeleteFunc(slices.Clone(doc), func(w string) bool { return w != term.Text })))
			idf := math.Log(1 + (n-having[term.Text]+0.5)/(having[term.Text]+0.5))
			score += term.Weight * idf * tf / (tf + 1.2*(0.25+0.75*float64(len(doc))/average))
		}
		if score > 0 {
			hits = append(hits, trec.Hit{Doc: ids[i], Score: float32(score)})
		}
	}
	slices.SortFunc(hits, func(a, b trec.Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Doc, a.Doc)) })
	return hits
}

func TestAgreesWithThePlainFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return fmt.Sprint(random.IntN(1 + random.IntN(60))) }
	var index Index
	var docs [][]string
	var ids []string
	for range 10 {
		var batch Batch
		for range 60 {
			var doc []string
			for range random.IntN(9) {
				doc = append(doc, word())
				batch.Add([]byte(doc[len(doc)-1]))
			}
			batch.End(len(doc))
			docs, ids = append(docs, doc), append(ids, fmt.Sprint(len(ids)))
		}
		index.Append(&batch)
	}
	searcher := index.Searcher(ids)
	for range 40 {
		query := []Term{{word(), 1}, {word(), 0.5}, {"absent", 1}}
		want := plainSearch(docs, ids, query)
		for _, n := range []int{0, 1, 7, 1000} {
			if got := searcher.Search(query, n); !slices.Equal(got, want[:min(n, len(want))]) {
				t.Fatalf("%v, top %d:\ngot  %v\nwant %v", query, n, got, want)
			}
		}
	}
}
