package driver

import (
	"fmt"
	"sync"

	"github.com/govde-nlp/govde/internal/device"
)

// openDevice tracks what has been made on a device, so that nothing reaches the
// driver after it has been freed.
type openDevice struct {
	info device.Info
	ctx  context

	// life is held for reading during every use of a handle, and for writing
	// to free one. It guards closed and each resource's freed.
	life   sync.RWMutex
	closed bool

	// mu orders the additions made by readers of life. A writer needs no more.
	mu        sync.Mutex
	resources map[*resource]struct{}

	pinning sync.RWMutex
	pinned  []*hostBuffer
}

// A resource is something of a device that must be given back exactly once.
type resource struct {
	dev     *openDevice
	release func()
	stream  stream // set for a queue
	lasting bool   // outlives the device's Close, and keeps the context alive
	freed   bool
}

func newDevice(info device.Info, ctx context) *openDevice {
	return &openDevice{info: info, ctx: ctx, resources: map[*resource]struct{}{}}
}

func (d *openDevice) Info() device.Info { return d.info }

// create calls build, which must set r.release, and adopts r if that succeeds.
func (d *openDevice) create(r *resource, build func() error) error {
	d.life.RLock()
	defer d.life.RUnlock()
	if d.closed {
		return device.ErrClosed
	}
	if err := build(); err != nil {
		return err
	}
	r.dev = d
	d.mu.Lock()
	defer d.mu.Unlock()
	d.resources[r] = struct{}{}
	return nil
}

// usable is called with life held.
func (d *openDevice) usable(r *resource, what string) error {
	switch {
	case d.closed:
		return device.ErrClosed
	case r.dev != d:
		return fmt.Errorf("the %s belongs to another device", what)
	case r.freed:
		return freedError(what)
	}
	return nil
}

type freedError string

func (e freedError) Error() string      { return "the " + string(e) + " has been freed" }
func (freedError) Is(target error) bool { return target == device.ErrClosed }

func (r *resource) Free() {
	d := r.dev
	d.life.Lock()
	defer d.life.Unlock()
	if r.freed {
		return
	}
	// A command in flight may still use r. A failure here is left for the
	// queue's own Wait to report.
	_ = d.drain()
	d.drop(r)
	d.releaseIfUnused()
}

func (d *openDevice) Close() error {
	d.life.Lock()
	defer d.life.Unlock()
	if d.closed {
		return nil
	}
	d.closed = true
	err := d.drain()
	for r := range d.resources {
		if !r.lasting {
			d.drop(r)
		}
	}
	d.releaseIfUnused()
	return err
}

// drain waits for every queue and returns the first failure.
func (d *openDevice) drain() error {
	var first error
	for r := range d.resources {
		if r.stream == nil {
			continue
		}
		if err := r.stream.wait(); first == nil {
			first = err
		}
	}
	return first
}

func (d *openDevice) drop(r *resource) {
	r.release()
	r.freed = true
	delete(d.resources, r)
}

func (d *openDevice) releaseIfUnused() {
	if d.closed && len(d.resources) == 0 {
		d.ctx.release()
	}
}
