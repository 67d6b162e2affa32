package driver_test

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
)

func TestCopiesAtOffsets(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		b := r.upload([]byte("0123456789"))
		host := r.pinned(7).Bytes()
		copy(host, "-abc---")
		r.ok(r.queue.Write(b, 7, host[1:4]))
		r.ok(r.queue.Zero(b, 1, 3))
		r.ok(r.queue.Read(host[4:], b, 5))
		if got, want := string(r.bytes(b)), "0\x00\x00\x00456abc"; got != want {
			t.Errorf("the buffer holds %q, want %q", got, want)
		}
		if got, want := string(host), "-abc56a"; got != want {
			t.Errorf("the host buffer holds %q, want %q", got, want)
		}
	})
}

func TestEmptyWorkDoesNothing(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		empty, out := r.upload([]byte{}), r.upload([]uint32{42})
		r.launch("affine", device.Cover(0, 64), device.Buf(out), device.Buf(empty), device.U32(1), device.U32(0), device.U32(0))
		r.launch("affine", device.Cover(1, 64), device.Buf(out), device.Buf(empty), device.U32(0), device.U32(0), device.U32(0))
		r.launch("nothing", device.Cover(1, 64))
		r.expect(out, []uint32{42})
		if n, m := len(r.bytes(empty)), len(r.pinned(0).Bytes()); n != 0 || m != 0 {
			t.Errorf("empty buffers hold %d and %d bytes", n, m)
		}
	})
}

func TestWriteKeepsItsSourceAlive(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		const parts, size = 16, 1 << 20
		b := r.zeros(parts * size)
		for i := range parts {
			r.ok(r.queue.Write(b, i*size, slices.Repeat([]byte{byte(i)}, size)))
			runtime.GC()
		}
		for i, v := range r.bytes(b) {
			if int(v) != i/size {
				t.Fatalf("byte %d is %d, want %d", i, v, i/size)
			}
		}
	})
}

// pipeline makes, uses and frees what one worker of an engine would.
func pipeline(d device.Device, k device.Kernel, seed uint32) error {
	const n = 1000
	q, err := d.NewQueue()
	if err != nil {
		return err
	}
	defer q.Free()
	host, err := d.NewHostBuffer(4 * n)
	if err != nil {
		return err
	}
	defer host.Free()
	var in, out device.Buffer
	for _, b := range []*device.Buffer{&in, &out} {
		if *b, err = d.NewBuffer(4 * n); err != nil {
			return err
		}
		defer (*b).Free()
	}

	data := host.Bytes()
	for round := range uint32(20) {
		for i := range uint32(n) {
			binary.LittleEndian.PutUint32(data[4*i:], i)
		}
		for _, step := range []func() error{
			func() error { return q.Write(in, 0, data) },
			func() error {
				return q.Launch(k, device.Cover(n, 64), device.Buf(out), device.Buf(in), device.U32(n), device.U32(seed), device.U32(-round))
			},
			func() error { return q.Read(data, out, 0) },
			q.Wait,
		} {
			if err := step(); err != nil {
				return err
			}
			runtime.Gosched() // invite a move to another thread
		}
		for i := range uint32(n) {
			if got, want := binary.LittleEndian.Uint32(data[4*i:]), seed*i-round; got != want {
				return fmt.Errorf("worker %d, round %d: word %d is %d, want %d", seed, round, i, got, want)
			}
		}
	}
	return nil
}

func TestQueuesShareAKernel(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		k := newRig(t, d).kernel("affine")
		var wg sync.WaitGroup
		for seed := range uint32(8) {
			wg.Go(func() {
				if err := pipeline(d, k, seed); err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
	})
}

func TestOnlyTimedQueuesKeepKernelTime(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		const n = 1 << 20
		in, out := r.zeros(n), r.zeros(1024)
		run := func() {
			r.launch("histogram", device.Grid{Groups: 4, GroupSize: 128}, device.Buf(out), device.Buf(in), device.U32(n))
			r.ok(r.queue.Wait())
		}
		run()
		if got := r.queue.KernelTime(); got != 0 {
			t.Errorf("a plain queue counted %v", got)
		}

		var err error
		r.queue, err = d.NewTimedQueue()
		r.ok(err)
		for range 3 {
			before := r.queue.KernelTime()
			run()
			after := r.queue.KernelTime()
			r.ok(r.queue.Wait())
			if idle := r.queue.KernelTime(); after <= before || idle != after {
				t.Errorf("kernel time went from %v to %v over a launch, then to %v over none", before, after, idle)
			}
		}
	})
}
