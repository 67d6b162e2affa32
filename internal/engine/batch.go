package engine

import (
	"cmp"
	"context"
	"fmt"
	"sort"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// hostChunk is how many words a thread takes at a time.
const hostChunk = 1 << 13

// A thread waits for its lane, so even one core needs several to overlap copies.
const minLanes = 3

// Above this many words in a launch, the device reads equal ones once. That is so
// only in batches of over a million.
const shareFrom = rank.LaneItems / 8

// Batch writes the ID of each word to ids. Word i ends at ends[i], where the
// next begins. It returns how many words the device handed back to the processor.
func (e *Engine) Batch(ctx context.Context, ids []rank.ID, packed []byte, ends []uint32) (handedBack int, err error) {
	chunk, threads := hostChunk, e.config.Threads
	if e.onDevice() {
		// Smaller chunks start the kernels sooner, and larger ones keep the card fuller.
		chunk, threads = min(max(len(ends)/8+1, rank.LaneItems/32), rank.LaneItems/4), max(threads, minLanes)
	}
	var next, back atomic.Int64
	work := func() error {
		w := e.Acquire()
		defer w.Release()
		for ctx.Err() == nil {
			from := int(next.Add(int64(chunk))) - chunk
			if from >= len(ends) {
				break
			}
			to := min(from+chunk, len(ends))
			part := words{text: packed, first: from, ends: ends[from:to]}
			if from > 0 {
				part.start = ends[from-1]
			}
			var err error
			if e.onDevice() {
				err = w.batchOnDevice(ids[from:to], part, &back)
			} else {
				err = w.batchOnHost(ids[from:to], part)
			}
			if err != nil {
				next.Store(int64(len(ends)))
				return err
			}
		}
		return ctx.Err()
	}
	var group errgroup.Group
	for range min(threads, (len(ends)+chunk-1)/chunk) - 1 {
		group.Go(work)
	}
	err = cmp.Or(work(), group.Wait())
	return int(back.Load()), err
}

// words is a run of a batch's words.
type words struct {
	text  []byte
	first int // the number of its first word
	start uint32
	ends  []uint32
}

func (p words) slice(from, to int) words {
	if from > 0 {
		p.start = p.ends[from-1]
	}
	p.first, p.ends = p.first+from, p.ends[from:to]
	return p
}

func (w *Worker) batchOnHost(ids []rank.ID, p words) error {
	w.spans = w.spans[:0]
	for i, end := range p.ends {
		if end < p.start || int64(end) > int64(len(p.text)) {
			return fmt.Errorf("word %d of the batch runs from byte %d to %d of %d", p.first+i, p.start, end, len(p.text))
		}
		w.spans, p.start = append(w.spans, text.Span{Start: p.start, End: end, Kind: anyKind}), end
	}
	for i, r := range w.chooseAlone(p.text, w.spans) {
		ids[i] = r.ID
	}
	return nil
}

// batchOnDevice leaves faulty ends to be found among the words that come back.
func (w *Worker) batchOnDevice(ids []rank.ID, p words, handedBack *atomic.Int64) error {
	if err := w.sendWords(ids, p); err != nil {
		if err := w.engine.deviceError(err); err != nil {
			return err
		}
		return w.batchOnHost(ids, p)
	}
	for i, id := range ids {
		if id == rank.HandBack || w.engine.speller != nil && id&rank.Outside != 0 {
			if err := w.batchOnHost(ids[i:], p.slice(i, i+1)); err != nil {
				return err
			}
			handedBack.Add(1)
		}
	}
	return nil
}

func (w *Worker) sendWords(ids []rank.ID, p words) error {
	lane, err := w.engine.gpu.Acquire()
	if err != nil {
		return err
	}
	defer lane.Release()
	for len(p.ends) > 0 {
		n := sort.Search(len(p.ends), func(i int) bool { return p.ends[i]-p.start > rank.LaneBytes })
		if n == 0 || p.ends[n-1] < p.start || int64(p.ends[n-1]) > int64(len(p.text)) {
			n, ids[0] = 1, rank.HandBack
		} else if err := lane.Words(ids, p.text[p.start:p.ends[n-1]], p.start, p.ends[:n], n > shareFrom); err != nil {
			return err
		}
		ids, p = ids[n:], p.slice(n, len(p.ends))
	}
	return nil
}
