package bench

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/editdist"
	"github.com/govde-nlp/govde/internal/engine"
)

func TestQuantiles(t *testing.T) {
	s := series{4 * time.Second, time.Second, 3 * time.Second, 2 * time.Second}
	if s.median() != 2.5 || s.quantile(0) != 1 || s.quantile(1) != 4 || math.Abs(s.spread()-0.3) > 1e-9 {
		t.Errorf("median %v, spread %v", s.median(), s.spread())
	}
}

func TestBudgetLeavesOutSlowColumns(t *testing.T) {
	o := &Options{Repeats: 2, Budget: time.Hour}
	p := &panel{columns: []column{{}, {vital: true}, {absent: "no GPU"}}}
	for _, x := range []int{1, 100} {
		err := p.add(o, x, x, func(c *column) (figure, error) {
			return o.measure(t.Context(), c, float64(x), func(int) (trial, error) { return trial{time: time.Minute}, nil })
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	first, last := p.points[0].figures, p.points[1].figures
	if len(first[0].times) != 2 || last[0].skipped != overBudget || len(last[1].times) != 2 || last[2].skipped != "no GPU" {
		t.Errorf("got %+v", p.points)
	}
}

func TestWrongResultsAreErrors(t *testing.T) {
	o, entries := &Options{Repeats: 1}, []string{"ev", "el", "kitap"}
	list, err := editdist.NewList(entries, editdist.Config{})
	if err != nil {
		t.Fatal(err)
	}
	q, err := o.newQuerySet(t.Context(), list, entries, []string{"et"})
	if err != nil {
		t.Fatal(err)
	}
	q.answers[0][0].Distance++
	if _, err := o.search(t.Context(), q, &column{}, editdist.Scan, 1, 1); !errors.Is(err, errWrong) {
		t.Errorf("search: %v", err)
	}
	job := &textJob{text: []byte("evler"), want: []engine.Span{{End: 4}}}
	if _, err := (lemmaCase{text: true}).measure(t.Context(), o, &column{}, job, 1); !errors.Is(err, errWrong) {
		t.Errorf("lemmas: %v", err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, e := range Experiments {
		if _, err := e.Run(ctx, Options{Quick: true, Text: []byte("evler"), List: []string{"ev"}}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", e.Name, err)
		}
	}
}

func TestOnlyAGPUIsCalledOne(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		for _, e := range Experiments[:2] {
			r, err := e.Run(t.Context(), Options{
				Repeats: 1, Devices: []device.Device{d}, Cases: []string{"words-greedy", "scan"}, Batches: []int{2},
				Text: []byte("evlerden geldik"), List: []string{"ev", "el"},
			})
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(r.String(), "(GPU)") != d.Info().GPU || len(r.panels[0].ratioChart().Series) == 0 {
				t.Errorf("got\n%s", r)
			}
		}
	})
}
