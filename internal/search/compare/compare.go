// Package compare indexes one collection with several analyzers, runs its queries
// on each index, and reports which analyzer retrieves best.
package compare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/format/trec"
	"github.com/govde-nlp/govde/internal/search/compare/bm25"
	"github.com/govde-nlp/govde/internal/search/compare/collection"
	"github.com/govde-nlp/govde/internal/search/terms"
)

const (
	depth        = 1000    // the hits kept for a query
	batchBytes   = 1 << 20 // the text that a thread analyzes at a time
	batchQueries = 16
)

// Experiment says what to compare.
type Experiment struct {
	Name       string // of the collection, for the report
	Collection *collection.Collection
	Analyzers  []string
	Baseline   string // by default prefix5 if it is there, else the first
	Engine     engine.Config
	Threads    int
	Out        string // the folder for the runs and reports

	// Progress, if not nil, hears what has been done. total is 0 while unknown.
	Progress func(analyzer, unit string, done, total int)
}

// A trial is what one analyzer did.
type trial struct {
	name   string
	stats  bm25.Stats
	scores [][]float64 // by measure and query
	firsts []int       // by query: the rank of the first relevant hit, or 0
}

// Run writes a run for each analyzer, report.json and report.html. It holds one
// index at a time and no text, so memory does not grow with the analyzers.
func (e Experiment) Run(ctx context.Context) (*Report, error) {
	measures, err := trec.Select("num_rel_ret", "map", "gm_map", "Rprec", "bpref", "recip_rank",
		"iprec_at_recall", "P", "recall.100,1000", "ndcg", "ndcg_cut.10", "success")
	if err = errors.Join(err, CheckAnalyzers(e.Analyzers, e.Baseline)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(e.Out, 0o777); err != nil {
		return nil, err
	}
	e.Threads = max(e.Threads, 1)
	if e.Progress == nil {
		e.Progress = func(string, string, int, int) {}
	}
	if e.Baseline == "" {
		e.Baseline = e.Analyzers[max(slices.Index(e.Analyzers, "prefix5"), 0)]
	}

	var trials []*trial
	documents := 0
	for _, name := range e.Analyzers {
		a, err := newAnalyzer(name, e.Engine)
		if err != nil {
			return nil, err
		}
		index, ids, err := e.index(ctx, name, a, documents)
		if err != nil {
			return nil, err
		}
		if len(trials) > 0 && len(ids) != documents {
			return nil, fmt.Errorf("the documents changed while they were read: %d, then %d", documents, len(ids))
		}
		documents = len(ids)
		t := &trial{name: name, stats: index.Stats(), scores: make([][]float64, len(measures))}
		err = writeFile(filepath.Join(e.Out, name+".run"), func(run *os.File) error {
			return e.search(ctx, t, a, index.Searcher(ids), measures, run)
		})
		if err != nil {
			return nil, err
		}
		trials = append(trials, t)
	}
	report := e.report(documents, measures, trials)
	return report, report.save(e.Out)
}

// documents are consecutive documents, which are analyzed together.
type documents struct{ ids, texts []string }

// submitDocuments reads the collection in batches.
func (e Experiment) submitDocuments(submit func(documents) error) error {
	var batch documents
	size := 0
	err := e.Collection.Documents(func(id, text string) error {
		batch.ids, batch.texts = append(batch.ids, id), append(batch.texts, text)
		size += len(text)
		if size < batchBytes {
			return nil
		}
		full := batch
		batch, size = documents{}, 0
		return submit(full)
	})
	if err != nil {
		return err
	}
	return submit(batch)
}

func (e Experiment) index(ctx context.Context, name string, a analyzer, total int) (*bm25.Index, []string, error) {
	type analyzed struct {
		ids   []string
		batch *bm25.Batch
	}
	index := new(bm25.Index)
	var ids []string
	err := stream.Map(ctx, e.Threads, e.submitDocuments, func(d documents) analyzed {
		return analyzed{d.ids, analyzeBatch(a, d.texts)}
	}, func(d analyzed) error {
		index.Append(d.batch)
		ids = append(ids, d.ids...)
		e.Progress(name, "documents", len(ids), total)
		return nil
	})
	return index, ids, err
}

func analyzeBatch(a analyzer, texts []string) *bm25.Batch {
	batch := new(bm25.Batch)
	var buffer []byte
	for _, text := range texts {
		words := 0
		buffer = append(buffer[:0], text...)
		a.each(buffer, func(term []byte, kind terms.Kind) {
			batch.Add(term)
			if kind == terms.Main {
				words++
			}
		})
		batch.End(words)
	}
	return batch
}

// answers is the outcome of a few consecutive queries.
type answers struct {
	lines    []byte
	rankings []*trec.Ranking
}

func (e Experiment) search(ctx context.Context, t *trial, a analyzer, s *bm25.Searcher, measures []trec.Measure, run *os.File) error {
	answer := func(queries []collection.Query) (out answers) {
		for _, q := range queries {
			var query []bm25.Term
			a.each([]byte(q.Text), func(term []byte, kind terms.Kind) {
				query = append(query, bm25.Term{Text: string(term), Weight: a.terms.Weight(kind)})
			})
			hits := s.Search(query, depth)
			out.lines = trec.AppendRun(out.lines, q.ID, hits, t.name)
			out.rankings = append(out.rankings, trec.Judge(hits, e.Collection.Qrels[q.ID], 1))
		}
		return out
	}
	return stream.Map(ctx, e.Threads, func(submit func([]collection.Query) error) error {
		for queries := range slices.Chunk(e.Collection.Queries, batchQueries) {
			if err := submit(queries); err != nil {
				return err
			}
		}
		return nil
	}, answer, func(out answers) error {
		for _, ranking := range out.rankings {
			t.firsts = append(t.firsts, ranking.First())
			for i, m := range measures {
				t.scores[i] = append(t.scores[i], m.Of(ranking))
			}
		}
		e.Progress(t.name, "queries", len(t.firsts), len(e.Collection.Queries))
		_, err := run.Write(out.lines)
		return err
	})
}

// writeFile gives the file its name only once it is whole: half a run would still
// score. A run is too large to gather for atomicfile.
func writeFile(path string, write func(*os.File) error) error {
	partial := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".part")
	f, err := os.Create(partial)
	if err != nil {
		return err
	}
	if err = errors.Join(write(f), f.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // the first error is the one to report
	}
	return err
}
