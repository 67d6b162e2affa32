package pyworker

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A table is the answer about one string of a request: any number of rows, each
// some strings and some numbers.
type table struct {
	rows    uint32
	numbers []uint32
	strings []string
}

func (t *table) addRow(strings []string, numbers ...uint32) {
	t.rows++
	t.strings = append(t.strings, strings...)
	t.numbers = append(t.numbers, numbers...)
}

// joinTables lays tables end to end, each after its count of rows.
func joinTables(tables []table) (f frame) {
	for _, t := range tables {
		f.numbers = append(append(f.numbers, t.rows), t.numbers...)
		f.strings = append(f.strings, t.strings...)
	}
	return f
}

// each answers with a table for each text, on all threads.
func (w *worker) each(ctx context.Context, texts []string, fill func(context.Context, *table, string) error) (frame, error) {
	tables := make([]table, len(texts))
	var next atomic.Int64
	var group errgroup.Group
	for range min(max(w.config.Threads, 1), len(texts)) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < len(texts); i = int(next.Add(1)) - 1 {
				if err := fill(ctx, &tables[i], texts[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := group.Wait()
	return joinTables(tables), err
}

// offsets turns a text's rising offsets from bytes into characters.
type offsets struct {
	text       string
	bytes      int
	characters uint32
}

func (o *offsets) of(offset int) uint32 {
	o.characters += characters(o.text[o.bytes:offset])
	o.bytes = offset
	return o.characters
}
