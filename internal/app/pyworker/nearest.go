package pyworker

import (
	"context"
	"errors"
	"math"

	"github.com/govde-nlp/govde/match"
)

// slots is how many indexes a worker holds. The client chooses which to replace.
const slots = 8

// The flags of an index.
const (
	useHeadwords = 1 << iota
	transpose
	ignoreCase
	ignoreAccents
)

// index puts a list in a slot. Either every entry has a count, as its low and its
// high half, or none has. After a refusal the slot is as it was.
func (w *worker) index(slot, flags uint32, entries []string, halves []uint32) (err error) {
	if len(halves) != 0 && len(halves) != 2*len(entries) {
		return errors.New("a list's counts do not match its entries")
	}
	var counts []uint64
	for i := 0; i < len(halves); i += 2 {
		counts = append(counts, uint64(halves[i])|uint64(halves[i+1])<<32)
	}
	if flags&useHeadwords != 0 {
		if entries, counts, err = w.config.Headwords(); err != nil {
			return err
		}
	}
	options := []match.Option{match.WithThreads(w.config.Threads), match.WithCounts(counts)}
	for flag, option := range map[uint32]match.Option{
		transpose: match.WithTranspositions(), ignoreCase: match.IgnoringCase(), ignoreAccents: match.IgnoringAccents(),
	} {
		if flags&flag != 0 {
			options = append(options, option)
		}
	}
	index, err := match.New(entries, options...)
	if err != nil {
		return refusal{err}
	}
	w.indexes[slot] = index
	return nil
}

// nearest answers one query with words as its strings and distances as its numbers.
func nearest(ctx context.Context, index *match.Index, query []string, n, distance uint32) (f frame, err error) {
	results, err := index.Batch(ctx, query, limit(n), limit(distance))
	if errors.Is(err, match.ErrTooLong) {
		return f, refusal{match.ErrTooLong}
	} else if err != nil {
		return f, err
	}
	for _, m := range results[0] {
		f.strings, f.numbers = append(f.strings, m.Word), append(f.numbers, uint32(m.Distance))
	}
	return f, nil
}

// suggest answers with up to n spellings, and with none if the word is right.
func (w *worker) suggest(word string, n uint32) (f frame, err error) {
	speller, err := w.config.Speller()
	if err == nil && !speller.Correct(word) {
		f.strings = speller.Suggest(word, limit(n))
	}
	return f, err
}

func limit(n uint32) int {
	if n >= math.MaxInt32 {
		return match.All
	}
	return int(n)
}
