package export

import (
	"context"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/text"
)

const (
	// longestWord is the size in bytes beyond which a token is no word. Lucene cuts
	// a longer one, so its rule would never apply.
	longestWord = 255

	// tallySize is how many words a thread gathers before it hands them in, so that
	// threads do not each hold the whole vocabulary.
	tallySize = 1 << 16

	// The vocabulary is kept in memory, here and in the search engine.
	maxWords = 4_000_000
	maxBytes = 128 << 20
)

// A Vocabulary says how often a text has each word, as it is written there.
type Vocabulary map[string]int64

// Count reads a text of any length, on every core if threads is 0. Numbers,
// addresses and words that are not valid UTF-8 are passed over.
func Count(ctx context.Context, r io.Reader, threads int) (Vocabulary, error) {
	total := &totals{words: Vocabulary{}}
	err := stream.Run(ctx, io.Discard, r, stream.Config{Threads: threads}, total.newTally)
	if err != nil {
		return nil, err
	}
	for _, t := range total.tallies {
		if err := t.flush(); err != nil {
			return nil, err
		}
	}
	return total.words, nil
}

// totals is the sum of the tallies.
type totals struct {
	sync.Mutex
	words   Vocabulary
	bytes   int // of the words
	tallies []*tally
}

// A tally is one thread's counts.
type tally struct {
	total  *totals
	counts map[string]*int64 // pointers, since storing under a key would copy it each time
	spans  []text.Span
}

func (c *totals) newTally() stream.Worker {
	c.Lock()
	defer c.Unlock()
	t := &tally{total: c, counts: map[string]*int64{}}
	c.tallies = append(c.tallies, t)
	return t
}

func (t *tally) Process(dst []byte, p stream.Piece) ([]byte, error) {
	t.spans = text.AppendSpans(t.spans[:0], p.Text)
	for _, s := range t.spans {
		word := p.Text[s.Start:s.End]
		if s.Kind != text.Word || int(s.Start) < p.From || int(s.Start) >= p.To || len(word) > longestWord {
			continue
		}
		if n := t.counts[string(word)]; n != nil {
			*n++
		} else if utf8.Valid(word) {
			t.counts[string(word)] = new(int64(1))
		}
	}
	if len(t.counts) >= tallySize {
		return dst, t.flush()
	}
	return dst, nil
}

func (t *tally) flush() error {
	t.total.Lock()
	defer t.total.Unlock()
	for word, n := range t.counts {
		before := len(t.total.words)
		t.total.words[word] += *n
		if len(t.total.words) > before {
			t.total.bytes += len(word)
		}
	}
	clear(t.counts)
	if len(t.total.words) > maxWords || t.total.bytes > maxBytes {
		return fmt.Errorf("the text has more than %d different words, or %d MiB of them; export a sample of it", maxWords, maxBytes>>20)
	}
	return nil
}
