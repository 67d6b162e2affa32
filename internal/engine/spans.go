package engine

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/text"
)

// Span is a word of a text, with its lemma.
type Span struct {
	Start, End uint32
	ID         rank.ID
}

// separators are the bytes that no token holds, so that splitting can start after one.
const separators = " \n"

// afterSeparator returns the first place from i on that follows a separator, or the end.
func afterSeparator(b []byte, i int) int {
	if i < len(b) {
		if n := bytes.IndexAny(b[i:], separators); n >= 0 {
			return i + n + 1
		}
	}
	return len(b)
}

// AppendSpans appends the words of a text of less than 4 GiB to dst, without
// punctuation. It returns how many tokens the device handed back to the processor.
func (e *Engine) AppendSpans(ctx context.Context, dst []Span, b []byte) (_ []Span, handedBack int, err error) {
	size, threads := stream.DefaultPieceSize, e.config.Threads
	if e.onDevice() {
		size, threads = min(max(len(b)/16, rank.LaneText/16), rank.LaneText*15/32), max(threads, minLanes)
	}
	cuts := []int{0}
	for at := 0; at < len(b); {
		at = afterSeparator(b, at+size)
		cuts = append(cuts, at)
	}
	out := &collector{spans: slices.Grow(dst, len(b)/8), early: map[int]*[]Span{}}
	var next, back atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(threads, len(cuts)-1) {
		group.Go(func() (err error) {
			w := e.Acquire()
			defer w.Release()
			for err == nil {
				i := int(next.Add(1)) - 1
				if i >= len(cuts)-1 {
					return nil
				}
				found := spanBuffers.Get().(*[]Span)
				n, failure := w.findSpans(found, b, cuts[i], cuts[i+1])
				back.Add(int64(n))
				out.add(i, found)
				err = cmp.Or(failure, ctx.Err())
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return dst, 0, err
	}
	return out.spans, int(back.Load()), nil
}

// findSpans sets found to the words that start in b[from:to].
func (w *Worker) findSpans(found *[]Span, b []byte, from, to int) (handedBack int, err error) {
	start := bytes.LastIndexAny(b[:max(from-text.Reach, 0)], separators) + 1
	piece, base := b[start:afterSeparator(b, to+text.Reach)], uint32(start)
	first, count := uint32(from-start), uint32(to-from)
	*found = (*found)[:0]
	handedBack, done, err := w.readOnDevice(piece, nil, func(tokens []rank.Token) {
		index := func(offset uint32) int {
			return sort.Search(len(tokens), func(i int) bool { return tokens[i].Start >= offset })
		}
		*found = w.keepTokens(*found, piece, tokens[index(first):index(first+count)], base)
	})
	if done || err != nil {
		return handedBack, err
	}
	spans := w.Split(piece, false)
	for at := 0; at < len(spans); at += step {
		for i, r := range w.chooseStep(piece, spans, at, min(at+step, len(spans)), true) {
			if s := &spans[at+i]; r.kept() && s.Start-first < count {
				*found = append(*found, Span{base + s.Start, base + s.End, r.ID})
			}
		}
	}
	if w.engine.gpu != nil {
		handedBack = len(spans)
	}
	return handedBack, nil
}

// keepTokens overwrites dst with the words among a device's tokens.
func (w *Worker) keepTokens(dst []Span, b []byte, tokens []rank.Token, base uint32) []Span {
	undecided := uint8(1 << text.Symbol) // the kinds that do not say whether a token is kept
	if w.engine.stop != nil {
		undecided = allKinds
	} else if w.engine.Image.Base != 0 {
		undecided = ^keptKinds
	}
	dst, n := slices.Grow(dst, len(tokens))[:len(tokens)], 0
	for len(tokens) > 0 {
		read, kept := keepPlain(dst[n:], tokens, base, undecided)
		n, tokens = n+kept, tokens[read:]
		if len(tokens) == 0 {
			break
		}
		if w.resultsOf(b, tokens[:1])[0].kept() {
			n++
		}
		tokens = tokens[1:]
	}
	return dst[:n]
}

// Sets of kinds, with a bit for each.
const (
	keptKinds uint8 = 1<<text.Word | 1<<text.Number | 1<<text.URL
	allKinds  uint8 = 0xff
)

// keepPlain stops at a token of an undecided kind, which it leaves at dst[kept].
// Without a call in it, the loop stays in registers.
//
//go:noinline
func keepPlain(dst []Span, tokens []rank.Token, base uint32, undecided uint8) (read, kept int) {
	for i := range tokens {
		t := &tokens[i]
		dst[kept] = Span{base + t.Start, base + t.End, t.ID}
		if undecided>>(t.Kind&7)&1 != 0 {
			return i, kept
		}
		kept += int(keptKinds >> (t.Kind & 7) & 1)
	}
	return len(tokens), kept
}

var spanBuffers = sync.Pool{New: func() any { return new([]Span) }}

// collector joins the pieces' spans in order. Only reserving room is serial, and
// no thread waits for a slower one: a piece that is early is left for another to copy.
type collector struct {
	mu      sync.Mutex
	next    int // the piece whose turn it is
	early   map[int]*[]Span
	spans   []Span
	copying sync.WaitGroup
}

// add takes over a buffer from spanBuffers.
func (c *collector) add(piece int, found *[]Span) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.early[piece] = found
	for c.early[c.next] != nil {
		found = c.early[c.next]
		delete(c.early, c.next)
		if cap(c.spans)-len(c.spans) < len(*found) {
			c.copying.Wait()
			c.spans = slices.Grow(c.spans, len(*found))
		}
		room := c.spans[len(c.spans):][:len(*found)]
		c.spans, c.next = c.spans[:len(c.spans)+len(room)], c.next+1
		c.copying.Add(1)
		c.mu.Unlock()
		copy(room, *found)
		c.copying.Done()
		spanBuffers.Put(found)
		c.mu.Lock()
	}
}
