package compare

import (
	"math"
	"testing"
)

func TestPairedT(t *testing.T) {
	for _, c := range []struct {
		differences []float64
		want        float64
	}{
		// Student's distribution has closed forms for one and two degrees of freedom.
		{[]float64{1, 3}, 1 - 2*math.Atan(2)/math.Pi},
		{[]float64{-1, -2, -3}, 1 - math.Sqrt(12.0/14)},
		{[]float64{1, 1}, 0},
		{[]float64{0, 0}, 1},
		{[]float64{1, -1}, 1},
		{[]float64{1}, 1},
	} {
		if got := pairedT(c.differences, make([]float64, len(c.differences))); !(math.Abs(got-c.want) < 1e-12) {
			t.Errorf("%v: p = %v, want %v", c.differences, got, c.want)
		}
	}
}
