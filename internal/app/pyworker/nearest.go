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

// nearest gives, for each query, a row for each match: the word and its distance.
func nearest(ctx context.Context, index *match.Index, queries []string, n, distance uint32) (f frame, err error) {
	results, err := index.Batch(ctx, queries, limit(n), limit(distance))
	if errors.Is(err, match.ErrTooLong) {
		return f, refusal{match.ErrTooLong}
	} else if err != nil {
		return f, err
	}
	tables := make([]table, len(results))
	for i, matches := range results {
		for _, m := range matches {
			tables[i].addRow([]string{m.Word}, uint32(m.Distance))
		}
	}
	return joinTables(tables), nil
}

func limit(n uint32) int {
	if n >= math.MaxInt32 {
		return match.All
	}
	return int(n)
}
