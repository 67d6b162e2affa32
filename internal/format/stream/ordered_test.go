package stream

import (
	"errors"
	"runtime"
	"testing"
)

func TestMapKeepsOrderAndStopsAtAnError(t *testing.T) {
	enough, next := errors.New("enough"), 0
	err := Map(t.Context(), 4, func(submit func(int) error) error {
		for i := 0; ; i++ {
			if err := submit(i); err != nil {
				return err
			}
		}
	}, func(i int) int {
		runtime.Gosched()
		return i
	}, func(i int) error {
		if i != next {
			t.Errorf("got %d, want %d", i, next)
		}
		next++
		if next == 500 {
			return enough
		}
		return nil
	})
	if !errors.Is(err, enough) {
		t.Error(err)
	}
}

func TestMapConsumesAllBeforeTheProducerEnds(t *testing.T) {
	for _, want := range []error{nil, errors.New("broken")} {
		sum := 0
		err := Map(t.Context(), 2, func(submit func(int) error) error {
			return errors.Join(submit(1), submit(2), want)
		}, func(i int) int { return i }, func(i int) error {
			sum += i
			return nil
		})
		if sum != 3 || !errors.Is(err, want) {
			t.Errorf("the sum is %d (%v), want 3 (%v)", sum, err, want)
		}
	}
}
