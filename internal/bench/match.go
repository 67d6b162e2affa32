package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/editdist"
)

type matchCase struct {
	name, title string
	kernel      editdist.Kernel
}

func (c matchCase) String() string { return c.name }

var matchCases = []matchCase{
	{"pruned", "Nearest words, with pruning", editdist.Pruned},
	{"scan", "Nearest words, no pruning", editdist.Scan},
	{"reference", "Nearest words, plain matrix", editdist.Matrix},
}

const mostQueries = 1 << 20

func runMatch(ctx context.Context, o *Options, r *Report) error {
	if len(o.List) == 0 {
		return errors.New("the list has no entries")
	}
	o.Progress("indexing the list")
	list, err := editdist.NewList(o.List, editdist.Config{Counts: o.Counts})
	if err != nil {
		return err
	}
	r.note("Input", "%d entries; the %d nearest to entries with one or two random edits", list.Len(), nearest)
	batches := o.batches(mostQueries, 1, 16, 256, 4096)
	if o.Quick {
		batches = o.batches(mostQueries, 1, 16, 128)
	}
	random, queries := rand.New(rand.NewPCG(o.Seed, 0)), make([]string, max(batches[len(batches)-1], o.Repeats))
	for i := range queries {
		queries[i] = sample.Mistype(random, o.List[random.IntN(len(o.List))], 1+random.IntN(2))
	}
	q, err := o.newQuerySet(ctx, list, o.List, queries)
	if err != nil {
		return err
	}
	for _, c := range matchCases {
		if !chosen(o.Cases, c.name) {
			continue
		}
		p := &panel{name: c.name, title: c.title, axis: "queries", unit: "queries", columns: o.choose(o.threadColumns(), o.deviceColumns())}
		if c.kernel == editdist.Matrix {
			// No device runs it, so there is no ratio to outstay the budget for.
			p.columns = o.choose(o.threadColumns())
			for i := range p.columns {
				p.columns[i].vital = false
			}
		}
		r.panels = append(r.panels, p)
		for _, batch := range batches {
			o.Progress(fmt.Sprintf("%s, batches of %d", c.name, batch))
			err := p.add(o, batch, batch, func(col *column) (figure, error) { return o.search(ctx, q, col, c.kernel, batch, float64(batch)) })
			if err != nil {
				return err
			}
		}
	}
	return nil
}
