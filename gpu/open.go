package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/driver"
)

// In order of preference: CUDA starts sooner, having no C to compile.
var backends = []string{device.CUDA, device.OpenCL}

// Open opens the device with that name:
//
//	gpu        the best real GPU, through CUDA if possible
//	cuda:N     CUDA's device N, counting from 0
//	opencl:N   OpenCL's device N; GPUs are numbered first
//	cuda       cuda:0
//	opencl     opencl:0, which is a CPU device such as PoCL's if there is no GPU
//
// Every error matches either [ErrBadName] or [ErrUnavailable].
func Open(name string) (*Device, error) {
	var dev device.Device
	var err error
	if name == "gpu" {
		dev, err = openBest()
	} else if backend, index, ok := parseName(name); ok {
		dev, err = driver.Open(backend, index)
	} else {
		return nil, fmt.Errorf("%w %q: want gpu, cuda[:N] or opencl[:N]", ErrBadName, name)
	}
	if err != nil {
		return nil, fmt.Errorf("device %s is %w: %w", name, ErrUnavailable, err)
	}
	return &Device{device.NewHandle(dev)}, nil
}

func parseName(name string) (backend string, index int, ok bool) {
	backend, number, numbered := strings.Cut(name, ":")
	if !numbered {
		number = "0"
	}
	n, err := strconv.ParseUint(number, 10, 31)
	return backend, int(n), err == nil && slices.Contains(backends, backend)
}

// openBest loads OpenCL only if CUDA has nothing to give.
func openBest() (device.Device, error) {
	var causes []string
	for _, backend := range backends {
		dev, err := openBestOf(backend)
		if err == nil {
			return dev, nil
		}
		causes = append(causes, backend+": "+err.Error())
	}
	return nil, errors.New(strings.Join(causes, "; "))
}

func openBestOf(backend string) (device.Device, error) {
	infos, err := driver.List(backend)
	if err != nil {
		return nil, err
	}
	// A card may refuse, being full or held exclusively, while the next is free.
	for _, info := range bestFirst(infos) {
		dev, openErr := driver.Open(backend, info.Index)
		if openErr == nil {
			return dev, nil
		}
		err = cmp.Or(err, openErr)
	}
	return nil, cmp.Or(err, errors.New("no device is a GPU"))
}

// bestFirst returns the real GPUs among infos, discrete before integrated and
// then by compute units times clock. That product alone would mislead, since
// vendors mean different things by a unit.
func bestFirst(infos []device.Info) []device.Info {
	gpus := slices.DeleteFunc(slices.Clone(infos), func(i device.Info) bool { return !i.GPU })
	slices.SortStableFunc(gpus, func(a, b device.Info) int {
		switch {
		case a.Integrated == b.Integrated:
			return cmp.Compare(b.ComputeUnits*b.ClockMHz, a.ComputeUnits*a.ClockMHz)
		case a.Integrated:
			return 1
		}
		return -1
	})
	return gpus
}
