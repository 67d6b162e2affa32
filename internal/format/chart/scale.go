package chart

import (
	"math"
	"slices"
	"strconv"
)

// A scale places the values of an axis on the picture.
type scale struct {
	log      bool
	ticks    []float64
	lo, hi   float64 // the values at the ends; their logarithms on a log axis
	from, to float64 // where the ends are drawn
}

func (a Axis) shows(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) && (v > 0 || !a.Log) }

func newScale(a Axis, values []float64, withZero bool, from, to float64) scale {
	s := scale{log: a.Log, from: from, to: to, lo: math.Inf(1), hi: math.Inf(-1)}
	hidden := func(v float64) bool { return !a.shows(v) }
	s.ticks = slices.DeleteFunc(slices.Clone(a.Ticks), hidden)
	values = slices.Concat(values, s.ticks)
	if withZero {
		values = append(values, 0)
	}
	for _, v := range slices.DeleteFunc(values, hidden) {
		s.lo, s.hi = min(s.lo, s.along(v)), max(s.hi, s.along(v))
	}
	if s.lo > s.hi {
		s.lo, s.hi = 0, 1
	} else if s.lo == s.hi {
		s.hi += max(1, math.Abs(s.hi)/10)
	}
	if len(s.ticks) == 0 {
		s.round()
	}
	return s
}

// round widens the scale to round numbers, and puts a few ticks on such.
func (s *scale) round() {
	const most = 6 // steps across the values
	span := s.hi - s.lo
	step := math.Ceil(span / most) // whole powers of ten
	if !s.log {
		unit := math.Pow(10, math.Floor(math.Log10(span/most)))
		for _, times := range []float64{1, 2, 5, 10} {
			step = times * unit
			if span/step <= most {
				break
			}
		}
	}
	const slack = 1e-9 // so that rounding error adds no step
	first, last := math.Floor(s.lo/step+slack), math.Ceil(s.hi/step-slack)
	last = max(last, first+1)
	s.lo, s.hi = first*step, last*step
	for i := 0.0; i <= last-first && i <= most+2; i++ {
		tick := (first + i) * step
		if s.log {
			tick = math.Pow(10, tick)
		}
		s.ticks = append(s.ticks, tick)
	}
}

func (s scale) along(v float64) float64 {
	if s.log {
		return math.Log10(v)
	}
	return v
}

func (s scale) at(v float64) float64 { return s.from + (s.to-s.from)*(s.along(v)-s.lo)/(s.hi-s.lo) }

// number writes a value in four digits at most, with k, M or G for large ones.
func number(v float64) string {
	suffix := ""
	if math.Abs(v) >= 1e4 {
		for _, next := range []string{"k", "M", "G"} {
			if math.Abs(v) >= 1000 {
				v, suffix = v/1000, next
			}
		}
	}
	return strconv.FormatFloat(v, 'g', 4, 64) + suffix
}
