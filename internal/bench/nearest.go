package bench

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/govde-nlp/govde/internal/editdist"
)

const nearest = 5

// A querySet is some queries to a list, with their right answers.
type querySet struct {
	list    *editdist.List
	queries []string
	answers [][]editdist.Result
}

// newQuerySet answers the queries with the fastest kernel, since the plain matrix would
// take minutes. The matrix confirms every distance among the answers, and that
// nothing nearer was missed for as many queries as a share of the budget allows.
func (o *Options) newQuerySet(ctx context.Context, list *editdist.List, entries, queries []string) (*querySet, error) {
	fast, err := editdist.NewIndex(list, editdist.Hardware{})
	if err != nil {
		return nil, err
	}
	plain, err := editdist.NewIndex(list, editdist.Hardware{Kernel: editdist.Matrix})
	if err != nil {
		return nil, err
	}
	q := &querySet{list: list, queries: queries}
	if q.answers, err = fast.Search(ctx, queries, nearest, editdist.MaxLength); err != nil {
		return nil, err
	}
	for i, answer := range q.answers {
		for _, r := range answer {
			if editdist.Distance(list.Fold(queries[i]), list.Fold(entries[r.Position]), false) != r.Distance {
				return nil, fmt.Errorf("query %.40q: %w", queries[i], errWrong)
			}
		}
	}
	for i, start := 0, time.Now(); i == 0 || i < len(queries) && time.Since(start) < o.Budget/4; i++ {
		if _, err := q.ask(ctx, plain, i, 1); err != nil {
			return nil, err
		}
	}
	return q, nil
}

// ask times a search for some of the queries, and checks it.
func (q *querySet) ask(ctx context.Context, x *editdist.Index, first, count int) (trial, error) {
	before, start := x.Spent(editdist.Computing), time.Now()
	got, err := x.Search(ctx, q.queries[first:first+count], nearest, editdist.MaxLength)
	t := trial{time: time.Since(start), kernel: x.Spent(editdist.Computing) - before}
	for i := range got {
		if !slices.Equal(got[i], q.answers[first+i]) {
			return t, fmt.Errorf("query %.40q: %w", q.queries[first+i], errWrong)
		}
	}
	return t, err
}

// search measures one column. Each repeat takes the next batch of queries.
func (o *Options) search(ctx context.Context, q *querySet, c *column, kernel editdist.Kernel, batch int, work float64) (figure, error) {
	h := editdist.Hardware{Kernel: kernel, Threads: c.threads, Device: c.device}
	switch c.kind {
	case matrix:
		h.Kernel = editdist.Matrix
	case portable:
		h.ISA = editdist.Portable
	}
	x, err := editdist.NewIndex(q.list, h)
	if err != nil {
		return figure{}, err
	}
	defer x.Close()
	return o.measure(ctx, c, work, func(repeat int) (trial, error) {
		return q.ask(ctx, x, repeat%(len(q.queries)/batch)*batch, batch)
	})
}
