package layouts

import (
	"cmp"
	"context"
	_ "embed" // for the kernels

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

//go:generate go run -C ../../../tools ./header $PWD
//go:generate go run -C ../../../tools ./ptx $PWD/generated.h $PWD/walk.cl

var (
	//go:embed generated.h
	generatedC string
	//go:embed walk.cl
	walkC string
	//go:embed walk.ptx
	walkPTX string
)

// groupSize is the study's.
const groupSize = 256

// What walk.cl takes from Go.
//
//kernel:export
const (
	MaxGroup = groupSize
	Outside  = rank.Outside
)

// runStudy times the study's eight layouts.
func (j *job) runStudy(ctx context.Context, d device.Device) ([]Row, error) {
	program, err := d.Compile(device.Source{Name: "walk.cl", C: generatedC + walkC, PTX: walkPTX})
	if err != nil {
		return nil, err
	}
	defer program.Free()
	in, err := j.keys.pin(d)
	if err != nil {
		return nil, err
	}
	defer in.Free()
	rows := make([]Row, len(study))
	for i, l := range study {
		if rows[i], err = j.runLayout(ctx, d, program, l, in); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// runLayout does as the study did: one copy in, one launch and one copy out, with no overlap.
func (j *job) runLayout(ctx context.Context, d device.Device, program device.Program, l layout, in *pinned) (Row, error) {
	kernel, err := program.Kernel(l.kernel)
	if err != nil {
		return Row{}, err
	}
	t, ends, ids := l.flatten(j.root), flat.Bytes(in.ends), flat.Bytes(in.ids)

	// The results start as zeros, so that the last layout's cannot pass for this one's.
	clear(ids)
	contents := [][]byte{in.bytes, ends, ids, t.letters, flat.Bytes(t.edges)}
	for _, field := range t.fields {
		contents = append(contents, flat.Bytes(field))
	}
	args := []device.Arg{device.U32(uint32(len(in.ends))), device.U32(uint32(t.nodes))}
	buffers := make([]device.Buffer, len(contents))
	for i, data := range contents {
		if buffers[i], err = device.Upload(d, data); err != nil {
			return Row{}, err
		}
		defer buffers[i].Free()
		args = append(args, device.Buf(buffers[i]))
	}
	queue, err := d.NewTimedQueue()
	if err != nil {
		return Row{}, err
	}
	defer queue.Free()

	grid := device.Cover(len(in.ends), min(groupSize, kernel.Info().MaxGroupSize))
	return j.measure(ctx, deviceRow(l.name, d, kernel.Info(), j.keys), in.ids, j.walked, queue.KernelTime, func() error {
		return cmp.Or(
			queue.Write(buffers[0], 0, in.bytes),
			queue.Write(buffers[1], 0, ends),
			queue.Launch(kernel, grid, args...),
			queue.Read(ids, buffers[2], 0),
			queue.Wait())
	})
}
