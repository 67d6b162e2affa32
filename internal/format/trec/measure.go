package trec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A summary is how a measure's values for the topics become one.
type summary uint8

const (
	mean summary = iota
	total
	geometric
	runName
	topicCount
)

// minGeometric keeps one topic without a relevant hit from zeroing a geometric mean.
const minGeometric = 0.00001

// A family is what trec_eval calls a measure: one value, or one for each cutoff.
type family struct {
	name      string
	official  bool // printed by default
	summary   summary
	cutoffs   []float64
	fractions bool // the cutoffs are recall levels, not ranks
	value     func(r *Ranking, cutoff float64) float64
}

var depths = []float64{5, 10, 15, 20, 30, 100, 200, 500, 1000}

// families is in the order of trec_eval's output.
var families = []family{
	{name: "runid", official: true, summary: runName, value: func(*Ranking, float64) float64 { return 0 }},
	{name: "num_q", official: true, summary: topicCount, value: func(*Ranking, float64) float64 { return 1 }},
	{name: "num_ret", official: true, summary: total, value: func(r *Ranking, _ float64) float64 { return float64(len(r.grades)) }},
	{name: "num_rel", official: true, summary: total, value: func(r *Ranking, _ float64) float64 { return float64(r.relevant) }},
	{name: "num_rel_ret", official: true, summary: total, value: func(r *Ranking, _ float64) float64 { return float64(len(r.found)) }},
	{name: "map", official: true, value: func(r *Ranking, _ float64) float64 { return r.averagePrecision() }},
	{name: "gm_map", official: true, summary: geometric, value: func(r *Ranking, _ float64) float64 {
		return math.Log(max(r.averagePrecision(), minGeometric))
	}},
	{name: "Rprec", official: true, value: func(r *Ranking, _ float64) float64 { return ratio(r.within(r.relevant), r.relevant) }},
	{name: "bpref", official: true, value: func(r *Ranking, _ float64) float64 { return r.bpref() }},
	{name: "recip_rank", official: true, value: func(r *Ranking, _ float64) float64 { return ratio(1, r.First()) }},
	{
		name: "iprec_at_recall", official: true, value: (*Ranking).interpolated,
		cutoffs: []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}, fractions: true,
	},
	{name: "P", official: true, cutoffs: depths, value: func(r *Ranking, n float64) float64 { return ratio(r.within(int(n)), int(n)) }},
	{name: "recall", cutoffs: depths, value: func(r *Ranking, n float64) float64 { return ratio(r.within(int(n)), r.relevant) }},
	{name: "ndcg", value: func(r *Ranking, _ float64) float64 { return r.ndcg(math.MaxInt) }},
	{name: "ndcg_cut", cutoffs: depths, value: func(r *Ranking, n float64) float64 { return r.ndcg(int(n)) }},
	{name: "success", cutoffs: []float64{1, 5, 10}, value: func(r *Ranking, n float64) float64 { return float64(min(r.within(int(n)), 1)) }},
}

// A Measure is one line of trec_eval's output.
type Measure struct {
	Name   string  // as printed: P_10
	Family string  // as asked for: P
	Cutoff float64 // a rank or a recall level, if the family has them

	summary summary
	value   func(*Ranking, float64) float64
}

// Of returns the measure for one topic. For gm_map that is a logarithm.
func (m Measure) Of(r *Ranking) float64 { return m.value(r, m.Cutoff) }

// Summarize returns the measure over n topics. Those beyond values scored nothing.
func (m Measure) Summarize(values []float64, n int) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	switch m.summary {
	case topicCount:
		return float64(n)
	case total:
		return sum
	case geometric:
		return math.Exp(ratio(sum+float64(n-len(values))*math.Log(minGeometric), float64(n)))
	default:
		return ratio(sum, float64(n))
	}
}

// Families lists the names that Select knows, besides official and all_trec.
func Families() (names []string) {
	for _, f := range families {
		names = append(names, f.name)
	}
	return names
}

// Select returns the measures that trec_eval's -m arguments name: "map", "P.5,10",
// "official" (the default) or "all_trec". As there, the order is fixed, and a
// family's first list of cutoffs holds.
func Select(requests ...string) ([]Measure, error) {
	if len(requests) == 0 {
		requests = []string{"official"}
	}
	wanted, cutoffs := map[string]bool{}, map[string][]float64{}
	for _, request := range requests {
		if request == "official" || request == "all_trec" {
			for _, f := range families {
				wanted[f.name] = wanted[f.name] || f.official || request == "all_trec"
			}
			continue
		}
		name, list, hasList := strings.Cut(request, ".")
		i := slices.Index(Families(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no measure %q; want official, all_trec, or one of %s, with any cutoffs as in P.5,10",
				request, strings.Join(Families(), ", "))
		}
		wanted[name] = true
		if hasList {
			parsed, err := families[i].parse(list)
			if err != nil {
				return nil, fmt.Errorf("measure %q: %w", request, err)
			}
			if cutoffs[name] == nil {
				cutoffs[name] = parsed
			}
		}
	}
	var measures []Measure
	for _, f := range families {
		if own := cutoffs[f.name]; own != nil {
			f.cutoffs = own
		}
		if wanted[f.name] {
			measures = append(measures, f.measures()...)
		}
	}
	return measures, nil
}

func (f family) parse(list string) (cutoffs []float64, err error) {
	if f.cutoffs == nil {
		return nil, fmt.Errorf("%s takes no parameters", f.name)
	}
	for item := range strings.SplitSeq(list, ",") {
		cutoff, err := strconv.ParseFloat(item, 64)
		inUnit, isRank := 0 <= cutoff && cutoff <= 1, 1 <= cutoff && cutoff < math.MaxInt32 && cutoff == math.Trunc(cutoff)
		switch {
		case f.fractions && (err != nil || !inUnit):
			return nil, fmt.Errorf("%q is not a recall level from 0 to 1", item)
		case !f.fractions && (err != nil || !isRank):
			return nil, fmt.Errorf("%q is not a rank", item)
		}
		cutoffs = append(cutoffs, cutoff)
	}
	slices.Sort(cutoffs)
	return slices.Compact(cutoffs), nil
}

func (f family) measures() (measures []Measure) {
	if f.cutoffs == nil {
		return []Measure{{f.name, f.name, 0, f.summary, f.value}}
	}
	format := "%s_%.0f"
	if f.fractions {
		format = "%s_%.2f"
	}
	for _, cutoff := range f.cutoffs {
		measures = append(measures, Measure{fmt.Sprintf(format, f.name, cutoff), f.name, cutoff, f.summary, f.value})
	}
	return measures
}
