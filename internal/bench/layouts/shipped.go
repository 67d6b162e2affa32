package layouts

import (
	"context"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/engine"
)

// runShipped times the product's own path, with its own group size and queues.
func (j *job) runShipped(ctx context.Context, d device.Device) (Row, error) {
	in, err := j.text.pin(d)
	if err != nil {
		return Row{}, err
	}
	defer in.Free()
	e, err := engine.New(engine.Config{Image: j.image, Mode: engine.Greedy, Timed: true, Device: d})
	if err != nil {
		return Row{}, err
	}
	defer e.Close()
	var heaviest device.KernelInfo
	for _, k := range e.WordKernels() {
		if k.Registers >= heaviest.Registers {
			heaviest = k
		}
	}
	return j.measure(ctx, deviceRow(Shipped, d, heaviest, j.text), in.ids, j.shipped, e.KernelTime, func() error {
		_, err := e.Batch(ctx, in.ids, in.bytes, in.ends)
		return err
	})
}
