package layouts

import (
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/sys/flat"
)

// A batch is words end to end. Word i ends at ends[i], where the next begins.
type batch struct {
	bytes []byte
	ends  []uint32
}

// add takes the batch's bytes with one more word appended.
func (b *batch) add(bytes []byte) { b.bytes, b.ends = bytes, append(b.ends, uint32(len(bytes))) }

// moved is the size of the batch and its results.
func (b batch) moved() int64 { return int64(len(b.bytes)) + 8*int64(len(b.ends)) }

// pinned is a batch and room for its results, in memory that a device reaches directly.
type pinned struct {
	device.HostBuffer
	batch
	ids []rank.ID
}

func (b batch) pin(d device.Device) (*pinned, error) {
	host, err := d.NewHostBuffer(int(b.moved()))
	if err != nil {
		return nil, err
	}
	memory, n := host.Bytes(), 4*len(b.ends)
	p := &pinned{host, batch{memory[2*n:][:len(b.bytes)], flat.Records[uint32](memory[:n])}, flat.Records[rank.ID](memory[n : 2*n])}
	copy(p.bytes, b.bytes)
	copy(p.ends, b.ends)
	return p, nil
}
