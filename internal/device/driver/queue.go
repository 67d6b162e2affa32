package driver

import (
	"errors"
	"fmt"
	"math"
	"time"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

type queue struct {
	resource
	// held keeps the slices of unfinished copies from the collector, which
	// cannot see that the driver points into them.
	held       [][]byte
	args       []argument // reused from launch to launch
	kernelTime time.Duration
}

func (d *openDevice) NewQueue() (device.Queue, error)      { return d.newQueue(false) }
func (d *openDevice) NewTimedQueue() (device.Queue, error) { return d.newQueue(true) }

func (d *openDevice) newQueue(timed bool) (device.Queue, error) {
	q := &queue{}
	q.release = func() { q.stream.release() }
	err := d.create(&q.resource, func() (err error) {
		q.stream, err = d.ctx.newStream(timed)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: making a queue: %w", d.info.ID(), err)
	}
	return q, nil
}

// do runs command while nothing can be freed, and says where it failed.
func (q *queue) do(what string, command func() error) error {
	d := q.dev
	d.life.RLock()
	defer d.life.RUnlock()
	err := d.usable(&q.resource, "queue")
	if err == nil {
		err = command()
	}
	if err != nil {
		return fmt.Errorf("%s: %s: %w", d.info.ID(), what, err)
	}
	return nil
}

func (q *queue) Write(dst device.Buffer, offset int, src []byte) error {
	return q.do("copying to the device", func() error {
		mem, err := q.dev.span(dst, offset, len(src))
		if err != nil || len(src) == 0 {
			return err
		}
		q.held = append(q.held, src)
		return q.stream.write(mem, offset, src)
	})
}

func (q *queue) Read(dst []byte, src device.Buffer, offset int) error {
	return q.do("copying from the device", func() error {
		mem, err := q.dev.span(src, offset, len(dst))
		if err != nil || len(dst) == 0 {
			return err
		}
		q.held = append(q.held, dst)
		return q.stream.read(dst, mem, offset)
	})
}

func (q *queue) Zero(dst device.Buffer, offset, size int) error {
	return q.do("clearing a buffer", func() error {
		mem, err := q.dev.span(dst, offset, size)
		if err != nil || size == 0 {
			return err
		}
		return q.stream.zero(mem, offset, size)
	})
}

func (q *queue) Launch(k device.Kernel, grid device.Grid, args ...device.Arg) error {
	return q.do("launching a kernel", func() error {
		own, ok := k.(*kernel)
		if !ok {
			return errors.New("the kernel is missing")
		}
		if err := q.launch(own, grid, args); err != nil {
			return fmt.Errorf("%s: %w", own.info.Name, err)
		}
		return nil
	})
}

func (q *queue) launch(k *kernel, grid device.Grid, args []device.Arg) error {
	if err := q.dev.usable(&k.program.resource, "program"); err != nil {
		return err
	}
	if err := checkGrid(grid, k.info.MaxGroupSize); err != nil {
		return err
	}
	// Given too few, CUDA reads past the list and OpenCL reuses the last launch's.
	if len(args) != k.params {
		return fmt.Errorf("got %d arguments, want %d", len(args), k.params)
	}
	q.args = q.args[:0]
	for _, a := range args {
		if a.Buffer == nil {
			q.args = append(q.args, argument{uintptr(a.Value), unsafe.Sizeof(a.Value)})
			continue
		}
		mem, err := q.dev.span(a.Buffer, 0, 0)
		if err != nil {
			return err
		}
		q.args = append(q.args, argument{mem, unsafe.Sizeof(mem)})
	}
	if grid.Groups == 0 {
		return nil
	}
	grid.Rows = max(grid.Rows, 1)
	return q.stream.launch(k.function, grid, q.args)
}

// checkGrid holds both back ends to the stricter one's limits, and keeps
// GLOBAL_ID within 32 bits.
func checkGrid(g device.Grid, maxGroupSize int) error {
	switch {
	case g.GroupSize < 1 || g.GroupSize > maxGroupSize:
		return fmt.Errorf("a group of %d threads is outside 1 to %d", g.GroupSize, maxGroupSize)
	case g.Rows < 0 || g.Rows > device.MaxRows:
		return fmt.Errorf("%d rows is outside 0 to %d", g.Rows, device.MaxRows)
	case g.Groups < 0 || g.Groups > math.MaxInt32 || int64(g.Groups)*int64(g.GroupSize) > math.MaxUint32:
		return fmt.Errorf("%d groups of %d threads do not fit a row", g.Groups, g.GroupSize)
	}
	return nil
}

func (q *queue) Wait() error {
	return q.do("waiting", func() error {
		if err := q.stream.wait(); err != nil {
			return err
		}
		clear(q.held)
		q.held = q.held[:0]
		t, err := q.stream.elapsed()
		q.kernelTime += t
		return err
	})
}

func (q *queue) KernelTime() time.Duration { return q.kernelTime }
