package driver

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

type buffer struct {
	resource
	mem  uintptr
	size int
}

func (d *openDevice) NewBuffer(size int) (device.Buffer, error) {
	b := &buffer{size: size}
	b.release = func() { d.ctx.free(b.mem) }
	err := d.allocate(&b.resource, size, func(size int) (err error) {
		b.mem, err = d.ctx.alloc(size)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: allocating %d bytes: %w", d.info.ID(), size, err)
	}
	return b, nil
}

func (b *buffer) Size() int { return b.size }

type hostBuffer struct {
	resource
	mem  hostMemory
	size int
}

func (d *openDevice) NewHostBuffer(size int) (device.HostBuffer, error) {
	b := &hostBuffer{size: size}
	b.lasting = true
	b.release = func() {
		d.changePinned(func(all []*hostBuffer) []*hostBuffer {
			return slices.DeleteFunc(all, func(o *hostBuffer) bool { return o == b })
		})
		d.ctx.freeHost(b.mem)
	}
	err := d.allocate(&b.resource, size, func(size int) (err error) {
		b.mem, err = d.ctx.allocHost(size)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: pinning %d bytes: %w", d.info.ID(), size, err)
	}
	d.changePinned(func(all []*hostBuffer) []*hostBuffer { return append(all, b) })
	return b, nil
}

func (d *openDevice) changePinned(change func([]*hostBuffer) []*hostBuffer) {
	d.pinning.Lock()
	defer d.pinning.Unlock()
	d.pinned = change(d.pinned)
}

func (d *openDevice) Pinned(b []byte) bool {
	d.pinning.RLock()
	defer d.pinning.RUnlock()
	return slices.ContainsFunc(d.pinned, func(h *hostBuffer) bool {
		offset := uintptr(unsafe.Pointer(unsafe.SliceData(b))) - uintptr(h.mem.data)
		return offset < uintptr(h.size) && len(b) <= h.size-int(offset)
	})
}

func (b *hostBuffer) Bytes() []byte { return unsafe.Slice((*byte)(b.mem.data), b.size) }

func (d *openDevice) allocate(r *resource, size int, alloc func(size int) error) error {
	if size < 0 {
		return errors.New("the size is negative")
	}
	// Both drivers refuse to allocate nothing.
	return d.create(r, func() error { return alloc(max(size, 1)) })
}

// span returns the driver's handle for b, having checked that it is a live
// buffer of d that holds the range. It is called with life held.
func (d *openDevice) span(b device.Buffer, offset, size int) (uintptr, error) {
	own, ok := b.(*buffer)
	if !ok {
		return 0, errors.New("the buffer is missing")
	}
	if err := d.usable(&own.resource, "buffer"); err != nil {
		return 0, err
	}
	if offset < 0 || size < 0 || size > own.size-offset {
		return 0, fmt.Errorf("%d bytes at offset %d do not fit a buffer of %d", size, offset, own.size)
	}
	return own.mem, nil
}
