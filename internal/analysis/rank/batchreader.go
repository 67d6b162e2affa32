package rank

import (
	"math/bits"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/sys/mem/prefetch"
)

// BatchSize is how many words a BatchReader reads at once.
const BatchSize = 32

// BatchReader reads several words in step. Reading one word mostly waits for memory,
// a load at a time; in step, the loads of all the words are in flight together.
type BatchReader struct {
	Readers  [BatchSize]Reader
	features []Pair
	weights  []int32
	readings []Reading
}

// NewBatchReader returns a batch reader with copies of r.
func NewBatchReader(r Reader) *BatchReader {
	b := new(BatchReader)
	for i := range b.Readers {
		b.Readers[i] = Reader{Image: r.Image, Model: r.Model, ASCII: r.ASCII, LemmaOnly: r.LemmaOnly, Unclean: r.Unclean}
	}
	return b
}

// Read ranks the readings of each of at most BatchSize words.
func (b *BatchReader) Read(ranked []Word, words [][]byte) {
	readers := b.Readers[:len(words)]
	for i := range readers {
		readers[i].load(words[i])
	}
	b.findStems(readers)
	b.features = b.features[:0]
	var settled [BatchSize]bool
	for i := range readers {
		readers[i].findMatches()
		settled[i] = readers[i].unambiguous()
		if !settled[i] {
			b.features = readers[i].AppendFeatures(b.features)
		}
	}
	b.weights = b.Readers[0].Model.Weigh(b.weights, b.features)
	weights := b.weights
	for i := range readers {
		if r, w := &readers[i], &ranked[i]; settled[i] {
			w.Options[0], w.Count, w.Shape = r.option(&r.matches[0], r.Tags(&r.matches[0])[0]), 1, r.wordShape()
		} else {
			var top int32
			b.readings, weights, top = r.score(b.readings[:0], weights)
			r.choose(w, b.readings, top)
		}
	}
}

// findStems is Reader.findStems for all, with no branch on what a load brings.
func (b *BatchReader) findStems(readers []Reader) {
	m := b.Readers[0].Image
	nodes := m.Nodes
	var at, owner [BatchSize]uint32
	for i := range readers {
		at[i], owner[i] = m.Roots.Stems, uint32(i)
	}
	var stems [8 * BatchSize]uint32
	var found uint32
	for depth, live := 0, uint32(len(readers)); live > 0; depth++ {
		var kept uint32
		for i, node := range at[:live] {
			r, mask, first := &b.Readers[owner[i]%BatchSize], nodes[node], nodes[node+1]
			r.stemsAt[depth], r.depth = first, depth
			stems[found%uint32(len(stems))] = first
			found += bit(first != 0)
			letter := r.key[min(depth, maxKey-1)] & automaton.LetterMask
			// Every stem node is followed by another node, so this load is safe even without the letter.
			at[kept%BatchSize], owner[kept%BatchSize] = nodes[node+2+uint32(bits.OnesCount32(mask&(1<<letter-1)))], owner[i]
			kept += mask >> letter & bit(depth < r.limit)
		}
		live = kept
		prefetch.Each(nodes, at[:live])
	}
	ahead := stems[:min(found, uint32(len(stems)))]
	prefetch.Each(m.Stems, ahead)
	for i, s := range ahead {
		ahead[i] = m.Stems[s].Suffixes
	}
	prefetch.Each(nodes, ahead)
}
