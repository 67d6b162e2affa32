package normalize

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/govde-nlp/govde/internal/sys/mem/prefetch"
	"github.com/govde-nlp/govde/internal/text"
)

// cache holds entries by token, for all threads and without locks. A new entry
// takes the place of another when its set is full, so the memory is bounded.
type cache struct {
	seed maphash.Seed
	sets [1 << 16]cacheSet
}

// A cacheSet is one cache line. Its marks spare a look at entries that cannot match.
type cacheSet struct {
	marks   [ways]atomic.Uint32
	entries [ways]atomic.Pointer[entry]
}

const (
	ways          = 5
	longestCached = 64 // bytes
)

// batch is how many tokens are looked up in step, so that their waits for memory overlap.
const batch = 64

// lookUp appends the entries of at most a batch of tokens to r.entries.
func (r *reader) lookUp(spans []text.Span) {
	var sets, marks [batch]uint32
	for i, s := range spans {
		hash := maphash.Bytes(r.cache.seed, r.text[s.Start:s.End])
		sets[i], marks[i] = uint32(hash%uint64(len(r.cache.sets))), uint32(hash>>32)|1
	}
	prefetch.Each(r.cache.sets[:], sets[:len(spans)])
	var found [batch]*entry
	for i := range spans {
		found[i] = r.cache.sets[sets[i]].find(marks[i])
	}
	var lengths [batch]int
	for i, e := range found[:len(spans)] {
		if e != nil {
			lengths[i] = len(e.token)
		}
	}
	for i, s := range spans {
		e, token := found[i], r.text[s.Start:s.End]
		if lengths[i] != len(token) || e == nil || !e.isFor(token) {
			e = r.enter(&r.cache.sets[sets[i]], marks[i], token, s.Kind)
		}
		r.entries = append(r.entries, e)
	}
}

// find returns the entry with a mark, which may be another token's, or nil.
func (set *cacheSet) find(mark uint32) *entry {
	for i := range set.marks {
		if set.marks[i].Load() == mark {
			return set.entries[i].Load()
		}
	}
	return nil
}

// enter reads a token into the cache, unless it has got there since it was looked for.
func (r *reader) enter(set *cacheSet, mark uint32, token []byte, kind text.Kind) *entry {
	if e := set.find(mark); e != nil && e.isFor(token) {
		return e
	}
	e := r.read(string(token), kind)
	if len(token) > longestCached {
		return e
	}
	free := int(mark>>1) % ways
	for i := range set.marks {
		if set.marks[i].Load() == 0 {
			free = i
			break
		}
	}
	set.entries[free].Store(e)
	set.marks[free].Store(mark)
	return e
}

func (e *entry) isFor(token []byte) bool {
	if len(token) > len(e.start) {
		return e.token == string(token)
	}
	return len(e.token) == len(token) && string(e.start[:len(token)]) == string(token)
}
