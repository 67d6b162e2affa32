package layouts

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func TestDevicesRunEveryLayout(t *testing.T) {
	words := append(strings.Fields(sample.Messy(1, 400)), "", "burnum", "kitabı", "rengi", "ğğğ", strings.Repeat("a", 5000))
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		rows, err := Run(t.Context(), []device.Device{d}, words, 2)
		if err != nil {
			t.Fatal(err)
		}
		if len(rows) != 10 || rows[0].Layout != Pointers || rows[0].GPU || rows[9].Layout != Shipped {
			t.Fatalf("got the rows %+v", rows)
		}
		info := d.Info()
		for _, r := range rows[1:] {
			if r.Device != info.ID() || r.GPU != info.GPU || len(r.Times) != 2 || len(r.KernelTimes) != 2 || r.Bytes <= 8*int64(len(words)) {
				t.Errorf("got the row %+v", r)
			}
			if (r.Occupancy > 0) != (info.Backend == device.CUDA) || r.Occupancy > 1 {
				t.Errorf("%s has the occupancy %v", r.Layout, r.Occupancy)
			}
			// PoCL 5 and 6 report none.
			if info.GPU && strings.Contains(r.Layout, "shared") && r.SharedMemory == 0 {
				t.Errorf("%s has no shared memory", r.Layout)
			}
		}
	})
}

func TestTrieAgreesWithShippedWalk(t *testing.T) {
	var words []string
	for form := range turkish.Forms() {
		words = append(words, form)
	}
	for n := range 100 {
		words = append(words, strings.Repeat("a", n), strings.Repeat("ğ", n))
	}
	j, err := newJob(t.Context(), words, 1)
	if err != nil {
		t.Fatal(err)
	}
	// Real words seldom both drop a vowel and voice the next letter.
	for id := range uint32(j.image.NumLemmas()) {
		key := j.image.AppendKey(nil, j.image.Lemma(id))
		for _, ending := range j.image.AppendKey(nil, "bcdgğ") {
			for cut := 1; cut <= min(2, len(key)); cut++ {
				word := append(slices.Clone(key[:len(key)-cut]), ending)
				lemma, found, walked := j.image.Greedy(word)
				want := rank.ID(lemma)
				if !found {
					want = rank.Outside | rank.ID(walked)
				}
				if got := j.root.walk(word); got != want {
					t.Fatalf("%s gives %#x, want %#x", j.image.Spell(word), got, want)
				}
			}
		}
	}
}

func TestWrongResultsAreErrors(t *testing.T) {
	j, err := newJob(t.Context(), []string{"ev", "kitabı"}, 1)
	if err != nil {
		t.Fatal(err)
	}
	j.walked[1]++
	_, rowErr := j.runPointers(t.Context())
	for _, err := range []error{rowErr, j.checkTrie()} {
		if err == nil || !strings.Contains(err.Error(), "kitabı") {
			t.Errorf("got %v, want an error that names the word", err)
		}
	}
}

func TestRunWithoutDevices(t *testing.T) {
	words := []string{"evler"}
	if rows, err := Run(t.Context(), nil, words, 3); err != nil || len(rows) != 1 || len(rows[0].Times) != 3 || rows[0].Bytes != 13 {
		t.Errorf("got %+v, %v", rows, err)
	}
	if _, err := Run(t.Context(), nil, nil, 1); err == nil {
		t.Error("no words were accepted")
	}
	if _, err := Run(t.Context(), nil, words, 0); err == nil {
		t.Error("no repeats were accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, nil, words, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
