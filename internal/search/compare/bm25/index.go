// Package bm25 is a small index in memory that ranks by Lucene's BM25 formula. It
// exists for experiments: Bleve's own BM25 takes a document's distinct terms for
// its length, and ranks much worse for it.
package bm25

import "encoding/binary"

// The parameters of the formula.
const (
	K1 = 1.2
	B  = 0.75
)

// A Batch gathers the terms of consecutive documents. Batches can be filled in
// parallel, and an Index then looks up each of a batch's terms only once.
type Batch struct {
	ids     map[string]uint32
	terms   []string
	latest  []int // by term: 1 + the index of its last entry
	entries []entry
	docs    []batchDoc
	start   int // the open document's first entry
}

type entry struct{ term, count uint32 }

type batchDoc struct{ entries, length int }

// Add counts a term in the open document.
func (b *Batch) Add(term []byte) {
	id, ok := b.ids[string(term)]
	if !ok {
		if b.ids == nil {
			b.ids = map[string]uint32{}
		}
		text := string(term)
		id = uint32(len(b.terms))
		b.ids[text], b.terms, b.latest = id, append(b.terms, text), append(b.latest, 0)
	}
	if b.latest[id] <= b.start {
		b.entries = append(b.entries, entry{term: id})
		b.latest[id] = len(b.entries)
	}
	b.entries[b.latest[id]-1].count++
}

// End closes the open document. Its length in words may be less than its terms.
func (b *Batch) End(length int) {
	b.docs = append(b.docs, batchDoc{len(b.entries) - b.start, length})
	b.start = len(b.entries)
}

// Index holds documents, numbered from 0 in the order of Append.
type Index struct {
	ids     map[string]uint32
	lists   []list
	lengths []int
	stats   Stats
}

// A list holds a term's documents as varints: twice the gap from the last
// document, plus 1 if the term occurs once; else its count follows.
type list struct {
	data       []byte
	last, docs uint32
}

// occursOnce is the low bit of a stored gap.
const occursOnce = 1

// Stats is the size of an index.
type Stats struct {
	Terms    int   `json:"terms"`       // distinct
	Words    int64 `json:"words"`       // the documents' lengths, added
	Postings int64 `json:"postings"`    // pairs of a term and a document
	Bytes    int64 `json:"index_bytes"` // the terms' text and their lists
}

// Stats returns the size of the index.
func (x *Index) Stats() Stats { return x.stats }

// Append adds a batch's documents.
func (x *Index) Append(b *Batch) {
	if x.ids == nil {
		x.ids = map[string]uint32{}
	}
	ids := make([]uint32, len(b.terms))
	for i, term := range b.terms {
		id, ok := x.ids[term]
		if !ok {
			id = uint32(len(x.lists))
			x.ids[term], x.lists = id, append(x.lists, list{})
			x.stats.Terms++
			x.stats.Bytes += int64(len(term))
		}
		ids[i] = id
	}
	entries := b.entries
	for _, d := range b.docs {
		for _, e := range entries[:d.entries] {
			x.stats.Bytes += x.lists[ids[e.term]].add(uint32(len(x.lengths)), e.count)
		}
		entries = entries[d.entries:]
		x.lengths = append(x.lengths, d.length)
		x.stats.Words += int64(d.length)
		x.stats.Postings += int64(d.entries)
	}
}

func (l *list) add(doc, count uint32) (bytes int64) {
	before, gap := len(l.data), uint64(doc-l.last)<<1
	if count == 1 {
		l.data = binary.AppendUvarint(l.data, gap|occursOnce)
	} else {
		l.data = binary.AppendUvarint(binary.AppendUvarint(l.data, gap), uint64(count))
	}
	l.last = doc
	l.docs++
	return int64(len(l.data) - before)
}

func (l *list) all(yield func(doc, count uint32) bool) {
	var doc uint32
	for data := l.data; len(data) > 0; {
		gap, n := binary.Uvarint(data)
		data = data[n:]
		count := uint64(1)
		if gap&occursOnce == 0 {
			count, n = binary.Uvarint(data)
			data = data[n:]
		}
		doc += uint32(gap >> 1)
		if !yield(doc, uint32(count)) {
			return
		}
	}
}
