package compare

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/govde-nlp/govde/internal/format/trec"
	"github.com/govde-nlp/govde/internal/search/compare/bm25"
	"github.com/govde-nlp/govde/internal/search/compare/collection"
	"github.com/govde-nlp/govde/internal/sys/atomicfile"
)

// listedChanges is how many of the queries that gained, and that lost, are named.
const listedChanges = 10

// Report is the outcome of an experiment, and the contents of report.json.
type Report struct {
	Collection string            `json:"collection"`
	Documents  int               `json:"documents"`
	Queries    int               `json:"queries"`
	Field      string            `json:"field,omitempty"`
	K1         float64           `json:"k1"`
	B          float64           `json:"b"`
	Depth      int               `json:"depth"`
	Baseline   string            `json:"baseline"`
	Faults     collection.Faults `json:"faults"`
	Analyzers  []Result          `json:"analyzers"`

	measures []trec.Measure
}

// Result is one analyzer's part of a report. The baseline has no gains or changes.
type Result struct {
	Name string `json:"name"`
	bm25.Stats
	Measures map[string]float64 `json:"measures"`
	Gains    map[string]float64 `json:"gains,omitempty"` // 0.05 is 5%; absent where the baseline scores 0
	PValues  map[string]float64 `json:"p_values,omitempty"`
	Better   int                `json:"queries_better"`
	Worse    int                `json:"queries_worse"`
	Gained   []Change           `json:"gained_most,omitempty"`
	Lost     []Change           `json:"lost_most,omitempty"`
}

// A Change is a query's average precision and the rank of its first relevant hit
// (0 for none), beside the baseline's.
type Change struct {
	ID           string  `json:"id"`
	Text         string  `json:"text"`
	AP           float64 `json:"ap"`
	BaselineAP   float64 `json:"baseline_ap"`
	Rank         int     `json:"rank"`
	BaselineRank int     `json:"baseline_rank"`
}

func (e Experiment) report(documents int, measures []trec.Measure, trials []*trial) *Report {
	c := e.Collection
	r := &Report{
		Collection: e.Name, Documents: documents, Queries: len(c.Queries), Field: collection.JoinFields(c.Fields),
		K1: bm25.K1, B: bm25.B, Depth: depth, Baseline: e.Baseline, Faults: c.Faults, measures: measures,
	}
	base := trials[slices.Index(e.Analyzers, e.Baseline)]
	for _, t := range trials {
		result := Result{Name: t.name, Stats: t.stats, Measures: map[string]float64{}, Gains: map[string]float64{}, PValues: map[string]float64{}}
		for i, m := range measures {
			value := m.Summarize(t.scores[i], r.Queries)
			result.Measures[m.Name] = value
			if t == base {
				continue
			}
			result.PValues[m.Name] = pairedT(t.scores[i], base.scores[i])
			if before := m.Summarize(base.scores[i], r.Queries); before > 0 {
				result.Gains[m.Name] = value/before - 1
			}
			if m.Name == "map" {
				var changes []Change
				for j, q := range c.Queries {
					changes = append(changes, Change{q.ID, q.Text, t.scores[i][j], base.scores[i][j], t.firsts[j], base.firsts[j]})
				}
				result.Better, result.Gained = largest(changes, +1)
				result.Worse, result.Lost = largest(changes, -1)
			}
		}
		r.Analyzers = append(r.Analyzers, result)
	}
	return r
}

// largest counts the changes with the given sign, and returns the largest.
func largest(changes []Change, sign float64) (int, []Change) {
	size := func(c Change) float64 { return sign * (c.AP - c.BaselineAP) }
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return size(c) <= 0 })
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(size(b), size(a)) })
	return len(changes), changes[:min(len(changes), listedChanges)]
}

func (r *Report) save(dir string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, "report.json"), append(data, '\n')); err != nil {
		return err
	}
	page, err := r.page()
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, "report.html"), page)
}
