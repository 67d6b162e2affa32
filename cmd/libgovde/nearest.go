//go:build cgo

package main

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/govde-nlp/govde/gpu"
	"github.com/govde-nlp/govde/internal/editdist"
	"github.com/govde-nlp/govde/match"
)

// hit is govde_match.
type hit struct{ position, distance int }

// words copies entries or queries.
func words(kind string, texts *text, count uint) ([]string, error) {
	all, err := join(texts, count)
	if err != nil {
		return nil, err
	}
	words := make([]string, count)
	for i := range words {
		words[i] = all.slice(all.starts[i], all.starts[i+1]-1)
		if editdist.TooLong(words[i]) {
			return nil, fmt.Errorf("%s %d: %w", kind, i, match.ErrTooLong)
		}
	}
	return words, nil
}

func openIndex(texts *text, count uint, list []string) (handle, error) {
	o := parseOptions(list)
	device, options := o.take("device", "cpu"), []match.Option{match.WithThreads(o.threads())}
	for name, option := range map[string]match.Option{
		"transpose": match.WithTranspositions(), "ignore-case": match.IgnoringCase(), "ignore-accents": match.IgnoringAccents(),
	} {
		if o.on(name) {
			options = append(options, option)
		}
	}
	if err := o.finish(); err != nil {
		return 0, err
	}
	entries, err := words("entry", texts, count)
	if err != nil {
		return 0, err
	}
	return open(device, func(d *gpu.Device) (*match.Index, error) {
		if d != nil {
			options = append(options, match.WithDevice(d))
		}
		return match.New(entries, options...)
	})
}

func nearest(h handle, texts *text, count, n, distance uint) (unsafe.Pointer, error) {
	queries, err := words("query", texts, count)
	if err != nil {
		return nil, err
	}
	var answers [][]match.Match
	if err := use(h, "index", func(index *match.Index) (err error) {
		answers, err = index.Batch(context.Background(), queries, int(min(n, match.All)), int(min(distance, match.All)))
		return err
	}); err != nil {
		return nil, err
	}
	total := 0
	for _, matches := range answers {
		total += len(matches)
	}
	block, lists, hits, _, err := newResult[hit](len(answers), total, 0)
	for i := range lists {
		for j, m := range answers[i] {
			hits[j] = hit{m.Position, m.Distance}
		}
		lists[i], hits = listOf(hits[:len(answers[i])]), hits[len(answers[i]):]
	}
	return block, err
}
