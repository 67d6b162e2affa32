package bench

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/govde-nlp/govde/internal/engine"
)

type lemmaCase struct {
	text bool // running text, not separate words
	mode engine.Mode
}

// Separate words have no context.
var lemmaCases = []lemmaCase{{false, engine.Word}, {false, engine.Greedy}, {true, engine.Context}, {true, engine.Word}, {true, engine.Greedy}}

func (c lemmaCase) String() string {
	if c.text {
		return "text-" + c.mode.String()
	}
	return "words-" + c.mode.String()
}

func runLemma(ctx context.Context, o *Options, r *Report) error {
	size := 270_000_000 // enough for the largest batch of words
	if o.Quick {
		size = 1_000_000
	}
	text, err := o.newCorpus(ctx, r, size)
	if err != nil {
		return err
	}
	for _, c := range lemmaCases {
		if chosen(o.Cases, c.String()) {
			if err := c.run(ctx, o, r, text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c lemmaCase) run(ctx context.Context, o *Options, r *Report, text *corpus) error {
	title, largest, newJob := "Words to lemma numbers", 32_000_000, newWordsJob
	if c.text {
		title, largest, newJob = "Raw text to spans", math.MaxInt, newTextJob
	}
	p := &panel{name: c.String(), title: fmt.Sprintf("%s, %s mode", title, c.mode), axis: "words", unit: "words", handsBack: true}
	p.columns, r.panels = o.choose(o.threadColumns()), append(r.panels, p)
	for _, col := range o.choose(o.deviceColumns()) {
		p.columns = append(p.columns, col)
		if col.device != nil {
			col.name, col.pinned = col.name+" pinned", true
			p.columns = append(p.columns, col)
		}
	}
	for _, n := range o.batches(len(text.words), 1000, 32_000, 250_000, 1_000_000, largest) {
		o.Progress(fmt.Sprintf("%s, %d words", c, n))
		reference, err := engine.New(engine.Config{Mode: c.mode})
		if err != nil {
			return err
		}
		j, err := newJob(ctx, reference, text, n)
		if err != nil {
			return err
		}
		if err := p.add(o, n, n, func(col *column) (figure, error) { return c.measure(ctx, o, col, j, n) }); err != nil {
			return err
		}
	}
	return nil
}

func (c lemmaCase) measure(ctx context.Context, o *Options, col *column, j lemmaJob, words int) (figure, error) {
	if col.pinned {
		memory := &pins{device: col.device}
		defer memory.free()
		j = j.pinned(memory)
		if memory.err != nil {
			return figure{}, memory.err
		}
	}
	config := engine.Config{Mode: c.mode, Threads: col.threads, Device: col.device, Timed: true}
	e, err := engine.New(config)
	if err != nil {
		return figure{}, err
	}
	defer e.Close()
	return o.measure(ctx, col, float64(words), func(int) (t trial, err error) {
		if col.device == nil {
			// A used engine's cache would know every word already.
			if e, err = engine.New(config); err != nil {
				return t, err
			}
			runtime.GC()
		}
		j.reset()
		before, start := e.KernelTime(), time.Now()
		t.handedBack, err = j.run(ctx, e)
		t.time, t.kernel = time.Since(start), e.KernelTime()-before
		if err == nil && !j.right() {
			err = errWrong
		}
		return t, err
	})
}
