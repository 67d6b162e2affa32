// Package driver implements [device.Device] over the CUDA driver API and
// OpenCL 1.2, without cgo. A vendor's library is loaded the first time that its
// back end is asked for, never on import. The tag nogpu leaves the loader out,
// so that the binary can be static.
//
// The package has two layers. The lower one, [context] and [stream], is a plain
// translation into each vendor's calls. The upper one checks bounds, ownership
// and lifetimes once for both, since a driver given a stale handle may crash.
package driver

import (
	"errors"
	"fmt"
	"sync"

	"github.com/govde-nlp/govde/internal/device"
)

// ErrAbsent matches the errors that mean "there is no such thing here", as
// opposed to a driver that is installed and fails.
var ErrAbsent = errors.New("no such device")

// absent is an ErrAbsent whose message is just the cause.
type absent string

func (a absent) Error() string      { return string(a) }
func (absent) Is(target error) bool { return target == ErrAbsent }

// A candidate is a device that has been found but not opened.
type candidate struct {
	info device.Info
	open func() (context, error)
}

// Each back end searches once, so that an index keeps its meaning for the life
// of the process. A search returns at least one device, or an error.
var backends = map[string]func() ([]candidate, error){
	device.CUDA:   sync.OnceValues(findCUDA),
	device.OpenCL: sync.OnceValues(findOpenCL),
}

func find(backend string) ([]candidate, error) {
	search, ok := backends[backend]
	if !ok {
		return nil, absent(fmt.Sprintf("no back end is called %q", backend))
	}
	return search()
}

// List returns a back end's devices in index order, or the reason why it has
// none. OpenCL's order is discrete GPUs, integrated GPUs, then the rest.
func List(backend string) ([]device.Info, error) {
	found, err := find(backend)
	if err != nil {
		return nil, err
	}
	infos := make([]device.Info, len(found))
	for i, c := range found {
		infos[i] = c.info
	}
	return infos, nil
}

// Open opens the device at that index of [List].
func Open(backend string, index int) (device.Device, error) {
	found, err := find(backend)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= len(found) {
		return nil, absent("the last device is " + found[len(found)-1].info.ID())
	}
	ctx, err := found[index].open()
	if err != nil {
		return nil, err
	}
	return newDevice(found[index].info, ctx), nil
}
