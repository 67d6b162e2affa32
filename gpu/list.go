package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/driver"
)

// Info holds a device's properties, as its driver reports them.
type Info struct {
	ID      string // the name for Open, such as "cuda:0"
	Backend string // "cuda" or "opencl"
	Name    string
	Vendor  string
	Driver  string // the driver's version; for CUDA, the CUDA version it supports
	GPU     bool   // false for a processor that OpenCL presents as a device

	Memory       int64 // bytes
	MaxAlloc     int64 // bytes in the largest single buffer
	ComputeUnits int
	ClockMHz     int
	MaxGroupSize int // threads in a work group (CUDA's block)
	SharedMemory int // bytes that one group can share
}

// List returns CUDA's devices, then OpenCL's; a card that serves both appears
// twice. Having no driver or no device is not an error. A driver that is
// installed and fails is one, and the other's devices are still returned.
func List() ([]Info, error) {
	var all []Info
	var failure error
	for _, backend := range backends {
		infos, err := driver.List(backend)
		if err != nil && !errors.Is(err, driver.ErrAbsent) {
			failure = cmp.Or(failure, fmt.Errorf("%s: %w", backend, err))
		}
		for _, info := range infos {
			all = append(all, publicInfo(info))
		}
	}
	return all, failure
}

func publicInfo(i device.Info) Info {
	return Info{
		ID:           i.ID(),
		Backend:      i.Backend,
		Name:         i.Name,
		Vendor:       i.Vendor,
		Driver:       i.Driver,
		GPU:          i.GPU,
		Memory:       i.Memory,
		MaxAlloc:     i.MaxAlloc,
		ComputeUnits: i.ComputeUnits,
		ClockMHz:     i.ClockMHz,
		MaxGroupSize: i.MaxGroupSize,
		SharedMemory: i.SharedMemory,
	}
}
