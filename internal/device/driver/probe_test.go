package driver_test

import (
	_ "embed"
	"encoding/binary"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
)

//go:generate go run -C ../../../tools ./ptx $PWD/testdata/probe.cl

var (
	//go:embed testdata/probe.cl
	probeC string
	//go:embed testdata/probe.ptx
	probePTX string

	probe = device.Source{Name: "probe.cl", C: probeC, PTX: probePTX}
)

// A rig is a device with the test kernels and one queue. Its methods fail the
// test on any error.
type rig struct {
	t       testing.TB
	dev     device.Device
	program device.Program
	queue   device.Queue
}

func newRig(t testing.TB, d device.Device) *rig {
	t.Helper()
	r := &rig{t: t, dev: d}
	var err error
	r.program, err = d.Compile(probe)
	r.ok(err)
	r.queue, err = d.NewQueue()
	r.ok(err)
	return r
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) kernel(name string) device.Kernel {
	r.t.Helper()
	k, err := r.program.Kernel(name)
	r.ok(err)
	return k
}

func (r *rig) zeros(size int) device.Buffer {
	r.t.Helper()
	b, err := r.dev.NewBuffer(size)
	r.ok(err)
	r.ok(r.queue.Zero(b, 0, size))
	return b
}

func (r *rig) pinned(size int) device.HostBuffer {
	r.t.Helper()
	b, err := r.dev.NewHostBuffer(size)
	r.ok(err)
	r.t.Cleanup(b.Free)
	return b
}

// upload takes a slice of fixed-size integers.
func (r *rig) upload(values any) device.Buffer {
	r.t.Helper()
	data, err := binary.Append(nil, binary.LittleEndian, values)
	r.ok(err)
	b := r.zeros(len(data))
	r.ok(r.queue.Write(b, 0, data))
	return b
}

func (r *rig) bytes(b device.Buffer) []byte {
	r.t.Helper()
	data := make([]byte, b.Size())
	r.ok(r.queue.Read(data, b, 0))
	r.ok(r.queue.Wait())
	return data
}

func (r *rig) words(b device.Buffer) []uint32 {
	r.t.Helper()
	words := make([]uint32, b.Size()/4)
	_, err := binary.Decode(r.bytes(b), binary.LittleEndian, words)
	r.ok(err)
	return words
}

func (r *rig) launch(name string, grid device.Grid, args ...device.Arg) {
	r.t.Helper()
	r.ok(r.queue.Launch(r.kernel(name), grid, args...))
}

func (r *rig) expect(b device.Buffer, want []uint32) {
	r.t.Helper()
	got := r.words(b)
	if len(got) != len(want) {
		r.t.Fatalf("got %d words, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			r.t.Fatalf("word %d is %d, want %d", i, got[i], want[i])
		}
	}
}
