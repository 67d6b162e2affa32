//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/govde-nlp/govde/gpu"
)

// A handle is a number and not a pointer, so that a stale one is an error and not a crash.
type handle uint64

type object struct {
	using  sync.RWMutex
	engine io.Closer   // nil once closed
	device *gpu.Device // nil on the processor
}

var (
	objects    sync.Map
	lastHandle atomic.Uint64
)

// open builds an engine on the named device; build gets nil for the processor.
func open[E io.Closer](device string, build func(*gpu.Device) (E, error)) (h handle, err error) {
	o := new(object)
	if device != "cpu" {
		o.device, err = gpu.Open(device)
		if errors.Is(err, gpu.ErrBadName) {
			return 0, err
		} else if err != nil {
			return 0, deviceFailure(err)
		}
	}
	if o.engine, err = build(o.device); err != nil {
		return 0, errors.Join(o.blame(err), o.device.Close())
	}
	h = handle(lastHandle.Add(1))
	objects.Store(h, o)
	return h, nil
}

// blame gives an engine's error to its device: the arguments are checked beforehand.
func (o *object) blame(err error) error {
	if err != nil && o.device != nil {
		return deviceFailure(err)
	}
	return err
}

// use calls f with the engine, which stays open meanwhile.
func use[E io.Closer](h handle, kind string, f func(E) error) error {
	if value, ok := objects.Load(h); ok {
		o := value.(*object)
		o.using.RLock()
		defer o.using.RUnlock()
		if engine, ok := o.engine.(E); ok {
			return o.blame(f(engine))
		}
	}
	return fmt.Errorf("handle %d is not an open %s", h, kind)
}

func (h handle) close() error {
	value, ok := objects.LoadAndDelete(h)
	if !ok {
		return fmt.Errorf("handle %d is not open", h)
	}
	o := value.(*object)
	o.using.Lock()
	defer o.using.Unlock()
	err := errors.Join(o.engine.Close(), o.device.Close())
	o.engine = nil
	return o.blame(err)
}
