package trec

import (
	"math"
	"slices"
)

// A Ranking is one topic's hits seen through its judgments: all that a measure needs.
type Ranking struct {
	grades      []int // by rank; negative if not judged
	found       []int // the ranks of the relevant hits, from 1
	ideal       []int // the topic's positive grades, falling
	level       int
	relevant    int
	nonrelevant int
}

// Judge grades hits, which are in rank order. A document is relevant from level
// up, which must not be negative.
func Judge(hits []Hit, judged Judgments, level int) *Ranking {
	r := &Ranking{grades: make([]int, len(hits)), level: level}
	for i, hit := range hits {
		grade, ok := judged[hit.Doc]
		if !ok {
			grade = -1
		}
		r.grades[i] = grade
		if grade >= level {
			r.found = append(r.found, i+1)
		}
	}
	for _, grade := range judged {
		if grade >= level {
			r.relevant++
		} else if grade >= 0 {
			r.nonrelevant++
		}
		if grade > 0 {
			r.ideal = append(r.ideal, grade)
		}
	}
	slices.Sort(r.ideal)
	slices.Reverse(r.ideal)
	return r
}

// First returns the rank of the first relevant hit, or 0 if there is none.
func (r *Ranking) First() int {
	if len(r.found) == 0 {
		return 0
	}
	return r.found[0]
}

func ratio[T int | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// within counts the relevant among the first n hits.
func (r *Ranking) within(n int) int {
	count, _ := slices.BinarySearch(r.found, n+1)
	return count
}

func (r *Ranking) averagePrecision() float64 {
	sum := 0.0
	for i, rank := range r.found {
		sum += ratio(i+1, rank)
	}
	return ratio(sum, float64(r.relevant))
}

func (r *Ranking) bpref() float64 {
	sum, above := 0.0, 0
	for _, grade := range r.grades {
		if grade >= r.level {
			sum += 1 - ratio(min(above, r.relevant), min(r.nonrelevant, r.relevant))
		} else if grade >= 0 {
			above++
		}
	}
	return ratio(sum, float64(r.relevant))
}

// interpolated is the best precision at this recall or beyond.
func (r *Ranking) interpolated(recall float64) float64 {
	// This is trec_eval's rounding. The inner conversion forbids a fused
	// multiply-add, which would move some counts by one.
	needed := int(float64(recall*float64(r.relevant)) + 0.9)
	best := 0.0
	for n := max(needed, 1); n <= len(r.found); n++ {
		best = max(best, ratio(n, r.found[n-1]))
	}
	return best
}

// ndcg takes the grades for gains, whatever the level.
func (r *Ranking) ndcg(depth int) float64 {
	return ratio(discounted(r.grades, depth), discounted(r.ideal, depth))
}

func discounted(grades []int, depth int) (sum float64) {
	for i, grade := range grades[:min(depth, len(grades))] {
		if grade > 0 {
			sum += float64(grade) / math.Log2(float64(i+2))
		}
	}
	return sum
}
