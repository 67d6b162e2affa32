package driver

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

func findOpenCL() ([]candidate, error) {
	defer guardSignals()()
	cl, err := loadOpenCL()
	if err != nil {
		return nil, err
	}
	platforms, err := clList(cl.getPlatformIDs, clPlatformNotFound, func(room uint32, ids *uintptr, n *uint32) uintptr {
		return cl.getPlatformIDs.call(uintptr(room), uintptr(unsafe.Pointer(ids)), uintptr(unsafe.Pointer(n)))
	})
	if err != nil {
		return nil, err
	}

	// One vendor's broken driver must not hide another's devices.
	var found []candidate
	var failure error
	for _, platform := range platforms {
		devices, err := clList(cl.getDeviceIDs, clDeviceNotFound, func(room uint32, ids *uintptr, n *uint32) uintptr {
			return cl.getDeviceIDs.call(platform, clDeviceTypeAll, uintptr(room), uintptr(unsafe.Pointer(ids)), uintptr(unsafe.Pointer(n)))
		})
		failure = cmp.Or(failure, err)
		for _, dev := range devices {
			if cl.usable(dev) {
				found = append(found, candidate{cl.describe(dev), func() (context, error) { return cl.open(platform, dev) }})
			}
		}
	}
	if len(found) == 0 {
		return nil, cmp.Or(failure, error(absent("the OpenCL library reports no device")))
	}

	// The platforms come in no useful order: PoCL's may be ahead of a GPU's.
	slices.SortStableFunc(found, func(a, b candidate) int { return rank(a.info) - rank(b.info) })
	for i := range found {
		found[i].info.Index = i
	}
	return found, nil
}

func rank(i device.Info) int {
	switch {
	case !i.GPU:
		return 2
	case i.Integrated:
		return 1
	}
	return 0
}

// clList asks get for the length of a list, then for the list. The status none
// is how p reports an empty one.
func clList(p proc, none int32, get func(room uint32, ids *uintptr, n *uint32) uintptr) ([]uintptr, error) {
	var n uint32
	code := int32(get(0, nil, &n))
	if code == none {
		return nil, nil
	}
	if code != 0 || n == 0 {
		return nil, clCheck(p, code)
	}
	ids := make([]uintptr, n)
	if err := clCheck(p, int32(get(n, &ids[0], nil))); err != nil {
		return nil, err
	}
	return ids, nil
}

// usable reports whether dev can compile kernels and share tables with the host.
func (cl *openclAPI) usable(dev uintptr) bool {
	return cl.number(dev, clDeviceAvailable) != 0 &&
		cl.number(dev, clDeviceCompilerAvailable) != 0 &&
		cl.number(dev, clDeviceEndianLittle) != 0
}

func (cl *openclAPI) describe(dev uintptr) device.Info {
	return device.Info{
		Backend:      device.OpenCL,
		Name:         cl.text(dev, clDeviceName),
		Vendor:       cl.text(dev, clDeviceVendor),
		Driver:       cl.text(dev, clDriverVersion),
		GPU:          cl.number(dev, clDeviceType)&clDeviceTypeGPU != 0,
		Integrated:   cl.number(dev, clDeviceHostUnifiedMemory) != 0,
		Memory:       cl.number(dev, clDeviceGlobalMemSize),
		MaxAlloc:     cl.number(dev, clDeviceMaxMemAllocSize),
		ComputeUnits: int(cl.number(dev, clDeviceMaxComputeUnits)),
		ClockMHz:     int(cl.number(dev, clDeviceMaxClockFrequency)),
		MaxGroupSize: int(cl.number(dev, clDeviceMaxWorkGroupSize)),
		SharedMemory: int(cl.number(dev, clDeviceLocalMemSize)),
	}
}

// number reads a property of 32 or 64 bits, which on a little-endian host need
// not be told apart. One that the driver lacks reads as zero.
func (cl *openclAPI) number(dev, property uintptr) int64 {
	var v int64
	cl.getDeviceInfo.call(dev, property, unsafe.Sizeof(v), uintptr(unsafe.Pointer(&v)), 0)
	return v
}

func (cl *openclAPI) text(dev, property uintptr) string {
	var v [1024]byte
	cl.getDeviceInfo.call(dev, property, uintptr(len(v)), uintptr(unsafe.Pointer(&v)), 0)
	return goString(v[:])
}
