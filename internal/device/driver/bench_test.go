package driver_test

import (
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
)

func BenchmarkLaunchAndWait(b *testing.B) {
	devicetest.Run(b, func(b *testing.B, d device.Device) {
		r := newRig(b, d)
		k, grid := r.kernel("affine"), device.Cover(64, 64)
		args := []device.Arg{device.Buf(r.zeros(256)), device.Buf(r.zeros(256)), device.U32(64), device.U32(1), device.U32(1)}
		// Some drivers finish compiling at the first launch.
		r.ok(r.queue.Launch(k, grid, args...))
		r.ok(r.queue.Wait())
		b.ReportAllocs()
		for b.Loop() {
			if err := r.queue.Launch(k, grid, args...); err != nil {
				b.Fatal(err)
			}
			if err := r.queue.Wait(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkCopy(b *testing.B) {
	const size = 16 << 20
	devicetest.Run(b, func(b *testing.B, d device.Device) {
		r := newRig(b, d)
		buffer := r.zeros(size)
		pinned, ordinary := r.pinned(size).Bytes(), r.bytes(buffer)
		for _, c := range []struct {
			name string
			copy func() error
		}{
			{"write/pinned", func() error { return r.queue.Write(buffer, 0, pinned) }},
			{"read/pinned", func() error { return r.queue.Read(pinned, buffer, 0) }},
			{"write/ordinary", func() error { return r.queue.Write(buffer, 0, ordinary) }},
			{"read/ordinary", func() error { return r.queue.Read(ordinary, buffer, 0) }},
		} {
			b.Run(c.name, func(b *testing.B) {
				b.SetBytes(size)
				for b.Loop() {
					if err := c.copy(); err != nil {
						b.Fatal(err)
					}
					if err := r.queue.Wait(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	})
}
