package driver

import (
	"cmp"
	"errors"
	"runtime"
	"strings"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

// cudaContext is a device's primary context: the one that every CUDA library in
// the process shares, so opening a device twice costs little.
type cudaContext struct {
	cu     *cudaAPI
	device uintptr
	handle uintptr
}

func (cu *cudaAPI) open(dev uintptr) (context, error) {
	c := &cudaContext{cu: cu, device: dev}
	if err := cu.do(cu.ctxRetain, uintptr(unsafe.Pointer(&c.handle)), dev); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *cudaContext) release() { c.cu.ctxRelease.call(c.device) }

// do makes a call within the context. The current context is a property of the
// OS thread, so the goroutine stays on one meanwhile; and the thread is left as
// it was found, since it may belong to a host program with a context of its own.
//
//go:uintptrescapes
func (c *cudaContext) do(p proc, args ...uintptr) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := c.cu.do(c.cu.ctxPush, c.handle); err != nil {
		return err
	}
	err := c.cu.do(p, args...)
	c.cu.ctxPop.call(0)
	return err
}

func (c *cudaContext) compile(src device.Source) (uintptr, error) {
	if src.PTX == "" {
		return 0, errors.New("the source has no PTX")
	}
	var module uintptr
	log := new([4096]byte)
	options := &[2]int32{cuJITErrorLogBuffer, cuJITErrorLogBufferSizeBytes}
	values := &struct {
		log  *byte
		size uintptr
	}{&log[0], uintptr(len(log))}
	err := c.do(c.cu.moduleLoad, uintptr(unsafe.Pointer(&module)), uintptr(unsafe.Pointer(cString(src.PTX))),
		uintptr(len(options)), uintptr(unsafe.Pointer(options)), uintptr(unsafe.Pointer(values)))
	if err != nil {
		return 0, withLog(err, goString(log[:]))
	}
	return module, nil
}

func (c *cudaContext) freeProgram(module uintptr) { _ = c.do(c.cu.moduleUnload, module) }

func (c *cudaContext) function(module uintptr, src device.Source, name string) (*function, error) {
	f := &function{params: ptxParams(src.PTX, name)}
	err := c.do(c.cu.moduleGetFunction, uintptr(unsafe.Pointer(&f.handle)), module, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return nil, err
	}
	attribute := func(id uintptr) int {
		var v int32
		err = cmp.Or(err, c.do(c.cu.funcGetAttribute, uintptr(unsafe.Pointer(&v)), id, f.handle))
		return int(v)
	}
	f.info = device.KernelInfo{
		Name:         name,
		MaxGroupSize: attribute(cuFuncMaxThreadsPerBlock),
		SharedMemory: attribute(cuFuncSharedSizeBytes),
		Registers:    attribute(cuFuncNumRegs),
	}
	f.info.Occupancy = c.occupancy(f.handle, min(device.OccupancyGroupSize, f.info.MaxGroupSize))
	return f, err
}

// occupancy is only ever reported, so a failure gives zero and leaves the kernel usable.
func (c *cudaContext) occupancy(function uintptr, groupSize int) float64 {
	const dynamicSharedBytes = 0
	var groups, threads int32
	err := cmp.Or(
		c.do(c.cu.occupancy, uintptr(unsafe.Pointer(&groups)), function, uintptr(groupSize), dynamicSharedBytes),
		c.cu.do(c.cu.deviceGetAttribute, uintptr(unsafe.Pointer(&threads)), cuDeviceMaxThreadsPerMultiprocessor, c.device))
	if err != nil || threads <= 0 {
		return 0
	}
	return float64(int(groups)*groupSize) / float64(threads)
}

// ptxParams counts a kernel's parameters from its declaration, since only
// recent drivers can be asked.
func ptxParams(ptx, name string) int {
	_, rest, _ := strings.Cut(ptx, ".entry "+name+"(")
	list, _, _ := strings.Cut(rest, ")")
	return strings.Count(list, ".param ")
}

// A function goes with its module.
func (*cudaContext) freeFunction(*function) {}

func (c *cudaContext) alloc(size int) (uintptr, error) {
	var mem uintptr
	err := c.do(c.cu.memAlloc, uintptr(unsafe.Pointer(&mem)), uintptr(size))
	return mem, err
}

func (c *cudaContext) free(mem uintptr) { _ = c.do(c.cu.memFree, mem) }

func (c *cudaContext) allocHost(size int) (hostMemory, error) {
	var m hostMemory
	err := c.do(c.cu.memHostAlloc, uintptr(unsafe.Pointer(&m.data)), uintptr(size), 0)
	return m, err
}

func (c *cudaContext) freeHost(m hostMemory) { _ = c.do(c.cu.memFreeHost, uintptr(m.data)) }
