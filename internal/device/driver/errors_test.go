package driver_test

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/device/driver"
)

func errOf[T any](_ T, err error) error { return err }

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got error %q, want one line with %q", err, want)
	}
}

func TestMissingDevicesAreAbsent(t *testing.T) {
	for _, info := range append(devicetest.List(t), device.Info{Backend: "metal"}) {
		for _, index := range []int{-1, 1000} {
			if _, err := driver.Open(info.Backend, index); !errors.Is(err, driver.ErrAbsent) {
				t.Errorf("Open(%s, %d): got %v, want ErrAbsent", info.Backend, index, err)
			}
		}
	}
}

func TestErrorsCarryTheDriversName(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		want := map[string]struct{ alloc, kernel, compile string }{
			device.CUDA:   {"CUDA_ERROR_OUT_OF_MEMORY", "CUDA_ERROR_NOT_FOUND", "CUDA_ERROR_INVALID_PTX"},
			device.OpenCL: {"CL_INVALID_BUFFER_SIZE", "CL_INVALID_KERNEL_NAME", "CL_BUILD_PROGRAM_FAILURE"},
		}[d.Info().Backend]
		r := newRig(t, d)
		huge, err := d.NewBuffer(int(min(16*d.Info().Memory, math.MaxInt)))
		if err == nil { // NVIDIA's OpenCL takes the memory at its first use
			err, want.alloc = cmp.Or(r.queue.Zero(huge, 0, 4), r.queue.Wait()), "CL_"
		}
		expectError(t, err, want.alloc)
		expectError(t, errOf(r.program.Kernel("unheard_of")), want.kernel)

		_, err = d.Compile(device.Source{
			Name: "broken.cl",
			C:    "KERNEL void f() { misspelt(); }",
			PTX:  strings.Replace(probePTX, "\tret;", "\tmisspelt;", 1),
		})
		for _, part := range []string{want.compile, "broken.cl", "misspelt"} {
			expectError(t, err, part)
		}

		// None of them spoils the device.
		r.ok(pipeline(d, r.kernel("affine"), 3))
	})
}

func TestMisuseNeverReachesTheDriver(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r, other := newRig(t, d), newRig(t, devicetest.Open(t, d.Info()))
		q, k, b := r.queue, r.kernel("position"), r.zeros(24)
		one := device.Cover(1, 1)
		freed := r.zeros(24)
		freed.Free()
		freed.Free()

		expectError(t, errOf(d.NewBuffer(-1)), "negative")
		expectError(t, errOf(d.NewHostBuffer(-1)), "negative")
		expectError(t, errOf(d.Compile(device.Source{})), "the source has no")
		expectError(t, q.Write(b, 0, make([]byte, 25)), "do not fit")
		expectError(t, q.Write(b, -1, make([]byte, 1)), "do not fit")
		expectError(t, q.Read(make([]byte, 1), b, 24), "do not fit")
		expectError(t, q.Zero(b, math.MaxInt, math.MaxInt), "do not fit")
		expectError(t, q.Zero(b, 4, -1), "do not fit")
		expectError(t, q.Zero(nil, 0, 1), "buffer is missing")
		expectError(t, q.Zero(freed, 0, 1), "buffer has been freed")
		expectError(t, q.Zero(other.zeros(1), 0, 1), "another device")
		expectError(t, q.Launch(nil, one), "kernel is missing")
		expectError(t, q.Launch(k, one), "got 0 arguments, want 1")
		expectError(t, q.Launch(k, one, device.Buf(b), device.U32(1)), "got 2 arguments, want 1")
		expectError(t, q.Launch(k, one, device.Buf(freed)), "buffer has been freed")
		expectError(t, q.Launch(other.kernel("nothing"), one), "another device")
		expectError(t, q.Launch(k, device.Cover(1, 0), device.Buf(b)), "a group of 0 threads")
		expectError(t, q.Launch(k, device.Cover(1, k.Info().MaxGroupSize+1), device.Buf(b)), "a group of")
		expectError(t, q.Launch(k, device.Grid{Groups: 1 << 26, GroupSize: 64}, device.Buf(b)), "do not fit a row")
		expectError(t, q.Launch(k, device.Grid{Groups: 1, GroupSize: 1, Rows: device.MaxRows + 1}, device.Buf(b)), "rows")
		r.expect(b, make([]uint32, 6))

		r.program.Free()
		expectError(t, q.Launch(k, one, device.Buf(b)), "program has been freed")
		q.Free()
		expectError(t, q.Wait(), "queue has been freed")
	})
}

func TestClosedDevice(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		k, b, host := r.kernel("nothing"), r.upload([]byte("gövde")), r.pinned(6)
		r.ok(r.queue.Read(host.Bytes(), b, 0))
		r.ok(d.Close())
		r.ok(d.Close())
		if got := string(host.Bytes()); got != "gövde" {
			t.Errorf("after Close the host buffer holds %q, want the read that was in flight", got)
		}
		for name, err := range map[string]error{
			"Compile":       errOf(d.Compile(probe)),
			"NewBuffer":     errOf(d.NewBuffer(1)),
			"NewHostBuffer": errOf(d.NewHostBuffer(1)),
			"NewQueue":      errOf(d.NewQueue()),
			"Kernel":        errOf(r.program.Kernel("nothing")),
			"Write":         r.queue.Write(b, 0, []byte{1}),
			"Read":          r.queue.Read([]byte{1}, b, 0),
			"Zero":          r.queue.Zero(b, 0, 1),
			"Launch":        r.queue.Launch(k, device.Cover(1, 1)),
			"Wait":          r.queue.Wait(),
		} {
			if !errors.Is(err, device.ErrClosed) {
				t.Errorf("%s: got %v, want ErrClosed", name, err)
			}
		}
		b.Free()
		host.Free()
		r.queue.Free()
		r.program.Free()
	})
}

func TestCloseWhileBusy(t *testing.T) {
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		k := newRig(t, d).kernel("affine")
		var started, done sync.WaitGroup
		for seed := range uint32(4) {
			started.Add(1)
			done.Go(func() {
				err := pipeline(d, k, seed)
				started.Done()
				for err == nil {
					err = pipeline(d, k, seed)
				}
				if !errors.Is(err, device.ErrClosed) {
					t.Errorf("got %v, want ErrClosed", err)
				}
			})
		}
		started.Wait()
		if err := d.Close(); err != nil {
			t.Error(err)
		}
		done.Wait()
	})
}
