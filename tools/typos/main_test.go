package main

import (
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func TestTargets(t *testing.T) {
	dir := data.Dir(t)
	speller, err := govde.NewSpeller()
	if err != nil {
		t.Fatal(err)
	}
	m := meter{speller, dir, func(...any) {}}
	t.Run("synthetic", func(t *testing.T) {
		t.Parallel()
		if r, err := m.typos("synthetic"); err != nil || r.first < 75 || r.five < 84 || r.f1 < 96.5 {
			t.Errorf("%+v, %v", r, err)
		}
	})
	t.Run("real", func(t *testing.T) {
		t.Parallel()
		if r, err := m.typos("real"); err != nil || r.first < 80 {
			t.Errorf("%+v, %v", r, err)
		}
	})
	if flagged, err := m.falseAlarms(); err != nil || flagged > 1.5 {
		t.Errorf("%.2f%% of the words of imst-dev are flagged (%v)", flagged, err)
	}
}
