package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/editdist"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

type sweepCase struct {
	name, title, alphabet string
	kernel                editdist.Kernel
}

func (c sweepCase) String() string { return c.name }

// Letters never match a list of digits, so pruning would win for free there.
var sweepCases = []sweepCase{
	{"letters", "Letter queries, no pruning", letters, editdist.Scan},
	{"digits", "Digit queries, no pruning", digits, editdist.Scan},
	{"pruned", "Digit queries, with pruning", digits, editdist.Pruned},
}

// A shape is the size of a search. An entry length of zero means the published
// list: random integers of up to 15 digits.
type shape struct{ query, entries, entry int }

// A sweep times single queries while one measure of the search grows.
type sweep struct {
	axis, input  string
	points       []int
	quickPoints  []int
	shapeAtPoint func(x int) shape
}

var (
	queryLength = sweep{
		"query length", "10,000 random integers of up to 15 digits",
		slices.Concat([]int{1, 5, 10, 25, 50, 75, 100, 250, 500, 750}, steps(1000, 10_000, 1000)), []int{1, 10, 100, 1000},
		func(x int) shape { return shape{x, 10_000, 0} },
	}
	listSize = sweep{
		"entries", "random integers of up to 15 digits; queries of 15 characters",
		slices.Concat([]int{1, 10, 50, 100, 500, 1000, 2500, 5000, 7500}, steps(10_000, 50_000, 5000), []int{100_000, 300_000, 1e6, 3e6, 1e7}),
		[]int{1, 100, 10_000, 50_000},
		func(x int) shape { return shape{15, x, 0} },
	}
	entryLength = sweep{
		"entry length", "10,000 random strings of digits, less any repeats; queries of 15 characters",
		[]int{5, 10, 15, 25, 32, 50, 64, 100, 250, 500, 1000, 2000}, []int{5, 15, 50, 100},
		func(x int) shape { return shape{15, 10_000, x} },
	}
)

func steps(from, to, by int) (all []int) {
	for x := from; x <= to; x += by {
		all = append(all, x)
	}
	return all
}

func (s shape) list(r *rand.Rand) []string {
	if s.entry > 0 {
		return sample.Strings(r, digits, s.entries, s.entry, s.entry)
	}
	entries := make([]string, s.entries)
	for i := range entries {
		entries[i] = strconv.FormatUint(r.Uint64N(1e15), 10)
	}
	return entries
}

func (o *Options) sweepColumns(kernel editdist.Kernel) []column {
	columns := []column{
		{kind: matrix, name: "plain matrix", threads: 1},
		{kind: portable, name: "portable Go", threads: 1},
		{kind: vector, name: "vector", threads: 1},
		o.threadColumn(o.mostThreads()),
	}
	if len(editdist.ISAs) == 1 {
		columns[2].absent = "no vector kernel"
	}
	if kernel == editdist.Pruned {
		columns = columns[1:] // the matrix cannot prune
	}
	return o.choose(columns, o.deviceColumns())
}

func (s sweep) run(ctx context.Context, o *Options, r *Report) error {
	r.note("Input", "%s; the %d nearest to one query, another in each repeat", s.input, nearest)
	var cases []sweepCase
	for _, c := range sweepCases {
		if chosen(o.Cases, c.name) {
			cases = append(cases, c)
			r.panels = append(r.panels, &panel{name: c.name, title: c.title, axis: s.axis, unit: "pairs", wide: true, columns: o.sweepColumns(c.kernel)})
		}
	}
	points := s.points
	if o.Quick {
		points = s.quickPoints
	}
	for n, x := range points {
		o.Progress(fmt.Sprintf("%s %d (%d of %d)", s.axis, x, n+1, len(points)))
		size := s.shapeAtPoint(x)
		entries := size.list(rand.New(rand.NewPCG(o.Seed, 0)))
		list, err := editdist.NewList(entries, editdist.Config{})
		if err != nil {
			return err
		}
		querySets := map[string]*querySet{}
		for i, c := range cases {
			if querySets[c.alphabet] == nil {
				queries := sample.Strings(rand.New(rand.NewPCG(o.Seed, 1)), c.alphabet, o.Repeats, size.query, size.query)
				if querySets[c.alphabet], err = o.newQuerySet(ctx, list, entries, queries); err != nil {
					return err
				}
			}
			err := r.panels[i].add(o, x, list.Len(), func(col *column) (figure, error) {
				return o.search(ctx, querySets[c.alphabet], col, c.kernel, 1, float64(x))
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
