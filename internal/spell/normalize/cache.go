package normalize

import (
	"hash/maphash"
	"sync/atomic"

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

// entry returns a token's entry, from the cache if it is there.
func (r *reader) entry(token []byte, kind text.Kind) *entry {
	hash := maphash.Bytes(r.cache.seed, token)
	set, mark := &r.cache.sets[hash%uint64(len(r.cache.sets))], uint32(hash>>32)|1
	free := int(mark>>1) % ways
	for i := range set.marks {
		seen := set.marks[i].Load()
		if seen == 0 {
			free = i
			break
		}
		if seen != mark {
			continue
		}
		if e := set.entries[i].Load(); e.isFor(token) {
			return e
		}
	}
	e := r.read(string(token), kind)
	if len(token) <= longestCached {
		set.entries[free].Store(e)
		set.marks[free].Store(mark)
	}
	return e
}

func (e *entry) isFor(token []byte) bool {
	if len(token) > len(e.start) {
		return e.token == string(token)
	}
	return len(e.token) == len(token) && string(e.start[:len(token)]) == string(token)
}
