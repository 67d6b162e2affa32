package driver_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
)

// These tests hold both halves of kernel.h to the same meaning.

func TestBitsAndTypes(t *testing.T) {
	in := []uint64{0, math.MaxUint64}
	for i := range 64 {
		in = append(in, 1<<i)
	}
	for random := rand.New(rand.NewPCG(1, 1)); len(in) < 256; {
		in = append(in, random.Uint64())
	}
	primes := []int{2, 3, 5, 7, 11, 13, 17, 19}
	var want []uint32
	for _, x := range in {
		for _, n := range []int{
			bits.OnesCount32(uint32(x)), bits.OnesCount64(x),
			bits.LeadingZeros32(uint32(x)), bits.LeadingZeros64(x),
			bits.TrailingZeros32(uint32(x)), bits.TrailingZeros64(x),
			int(int8(x)) + int(int16(x)) + int(uint8(x)) + int(uint16(x)) + int(int64(x)>>40) + primes[x&7],
		} {
			want = append(want, uint32(n))
		}
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		out := r.zeros(4 * len(want))
		r.launch("bits", device.Cover(len(in), 64), device.Buf(out), device.Buf(r.upload(in)))
		r.expect(out, want)
	})
}

func TestPositionInGrid(t *testing.T) {
	const rows, groups, size = 3, 5, 32
	var want []uint32
	for i := range uint32(rows * groups * size) {
		want = append(want, i%size, size, i/size%groups, groups, i/size/groups, rows)
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		out := r.zeros(4 * len(want))
		r.launch("position", device.Grid{Groups: groups, GroupSize: size, Rows: rows}, device.Buf(out))
		r.expect(out, want)
	})
}

func TestSharedMemoryAndBarriers(t *testing.T) {
	in := make([]byte, 100_003)
	want := make([]uint32, 256)
	random := rand.New(rand.NewPCG(2, 2))
	for i := range in {
		in[i] = byte(random.Uint32())
		want[in[i]]++
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		out := r.zeros(4 * len(want))
		r.launch("histogram", device.Grid{Groups: 7, GroupSize: 128}, device.Buf(out), device.Buf(r.upload(in)), device.U32(uint32(len(in))))
		r.expect(out, want)
		// Some versions of PoCL count no shared memory.
		if info := r.kernel("histogram").Info(); d.Info().GPU && info.SharedMemory < 1024 || info.MaxGroupSize < 128 {
			t.Errorf("a kernel with 1,024 shared bytes, run in groups of 128, reports %+v", info)
		}
	})
}

func TestAtomics(t *testing.T) {
	in := make([]uint32, 1024)
	for i := range in {
		in[i] = uint32(i)<<22 | 5 // half have the top bit, so signed comparisons would show
	}
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		out := r.upload([]uint32{math.MaxUint32, 0, math.MaxUint32, 0, 0, 0, 0, 0})
		r.launch("atomics", device.Cover(len(in), 64), device.Buf(out), device.Buf(r.upload(in)))
		r.expect(out, []uint32{5, in[1023], 5, in[1023], 7, 1, 9, 1})
	})
}
