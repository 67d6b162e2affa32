package compare

import (
	"errors"
	"math"
	"runtime"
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

func TestInOrderKeepsOrderAndStopsAtAnError(t *testing.T) {
	enough, next := errors.New("enough"), 0
	err := inOrder(t.Context(), 4, func(submit func(func() int) error) error {
		for i := 0; ; i++ {
			if err := submit(func() int { runtime.Gosched(); return i }); err != nil {
				return err
			}
		}
	}, func(i int) error {
		if i != next {
			t.Errorf("got %d, want %d", i, next)
		}
		if next++; next == 500 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) {
		t.Error(err)
	}
}
