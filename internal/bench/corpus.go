package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/engine"
)

// MaxText is the most bytes of text that an experiment takes: offsets have 32 bits.
const MaxText int64 = 4e9

// A corpus is running text, and where its words are.
type corpus struct {
	text  []byte
	words []engine.Span
}

// newCorpus cuts the user's text to Size, or generates Size bytes, or else the usual amount.
func (o *Options) newCorpus(ctx context.Context, r *Report, usual int) (*corpus, error) {
	o.Progress("preparing the text")
	c, source := &corpus{text: o.Text}, "the given text"
	if o.Size > 0 && len(c.text) > o.Size {
		c.text = c.text[:bytes.LastIndexAny(c.text[:o.Size+1], " \n")+1]
	}
	if int64(max(o.Size, len(c.text))) > MaxText {
		return nil, fmt.Errorf("the text is over the limit of %d bytes; set a smaller size", MaxText)
	}
	if o.Text == nil {
		c.text, source = sample.Text(o.Seed, cmp.Or(o.Size, usual)), "generated text"
	}
	e, err := engine.New(engine.Config{Mode: engine.Greedy})
	if err != nil {
		return nil, err
	}
	if c.words, _, err = e.AppendSpans(ctx, nil, c.text); err != nil {
		return nil, err
	} else if len(c.words) == 0 {
		return nil, errors.New("the text has no words")
	}
	r.note("Input", "%s, not repeated: %d bytes, %d words", source, len(c.text), len(c.words))
	return c, nil
}

// prefix returns the text of the first n words.
func (c *corpus) prefix(n int) []byte {
	if n == len(c.words) {
		return c.text
	}
	return c.text[:c.words[n].Start]
}

// pack returns the first n words as a batch.
func (c *corpus) pack(n int) (packed []byte, ends []uint32) {
	packed, ends = make([]byte, 0, c.words[n-1].End), make([]uint32, n)
	for i, w := range c.words[:n] {
		packed = append(packed, c.text[w.Start:w.End]...)
		ends[i] = uint32(len(packed))
	}
	return packed, ends
}
