package bench

import (
	"cmp"
	"context"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// A lemmaJob is an input, room for the output, and the reference's output.
type lemmaJob interface {
	reset() // so that a run cannot pass on the output of the one before
	run(context.Context, *engine.Engine) (handedBack int, err error)
	right() bool
	pinned(*pins) lemmaJob
}

type wordsJob struct {
	packed    []byte
	ends      []uint32
	got, want []rank.ID
}

func newWordsJob(ctx context.Context, reference *engine.Engine, c *corpus, n int) (lemmaJob, error) {
	j := &wordsJob{got: make([]rank.ID, n), want: make([]rank.ID, n)}
	j.packed, j.ends = c.pack(n)
	_, err := reference.Batch(ctx, j.want, j.packed, j.ends)
	return j, err
}

func (j *wordsJob) reset()      { clear(j.got) }
func (j *wordsJob) right() bool { return slices.Equal(j.got, j.want) }

func (j *wordsJob) run(ctx context.Context, e *engine.Engine) (int, error) {
	return e.Batch(ctx, j.got, j.packed, j.ends)
}

func (j *wordsJob) pinned(p *pins) lemmaJob {
	return &wordsJob{pin(p, j.packed), pin(p, j.ends), pin(p, j.got), j.want}
}

type textJob struct {
	text      []byte
	got, want []engine.Span
}

func newTextJob(ctx context.Context, reference *engine.Engine, c *corpus, n int) (_ lemmaJob, err error) {
	j := &textJob{text: c.prefix(n)}
	j.want, _, err = reference.AppendSpans(ctx, make([]engine.Span, 0, n), j.text)
	j.got = make([]engine.Span, 0, len(j.want))
	return j, err
}

func (j *textJob) reset()      { clear(j.got) }
func (j *textJob) right() bool { return slices.Equal(j.got, j.want) }

func (j *textJob) run(ctx context.Context, e *engine.Engine) (handedBack int, err error) {
	j.got, handedBack, err = e.AppendSpans(ctx, j.got[:0], j.text)
	return handedBack, err
}

func (j *textJob) pinned(p *pins) lemmaJob { return &textJob{pin(p, j.text), j.got, j.want} }

// pins holds memory of the kind that gpu.Pinned gives, and the first failure to get any.
type pins struct {
	device  device.Device
	buffers []device.HostBuffer
	err     error
}

func pin[T ~uint8 | ~uint32](p *pins, values []T) []T {
	buffer, err := p.device.NewHostBuffer(len(flat.Bytes(values)))
	p.err = cmp.Or(p.err, err)
	if err != nil {
		return nil
	}
	p.buffers = append(p.buffers, buffer)
	copy(buffer.Bytes(), flat.Bytes(values))
	return flat.Records[T](buffer.Bytes())
}

func (p *pins) free() {
	for _, b := range p.buffers {
		b.Free()
	}
}
