package driver

import (
	"cmp"
	"errors"
	"sync"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

type openclContext struct {
	cl     *openclAPI
	device uintptr
	handle uintptr
	mapper uintptr // a queue for mapping host buffers, which belong to no stream

	// alone is set on a processor, whose kernels run one at a time. Each fills
	// every core anyway, and PoCL 5 aborts the process when two overlap.
	alone *sync.Mutex
}

func (cl *openclAPI) open(platform, dev uintptr) (context, error) {
	defer guardSignals()()
	properties := &[...]uintptr{clContextPlatform, platform, 0}
	handle, err := clMake(cl.createContext, uintptr(unsafe.Pointer(properties)), 1, uintptr(unsafe.Pointer(&dev)), 0, 0)
	if err != nil {
		return nil, err
	}
	mapper, err := clMake(cl.createQueue, handle, dev, 0)
	if err != nil {
		cl.releaseContext.call(handle)
		return nil, err
	}
	c := &openclContext{cl: cl, device: dev, handle: handle, mapper: mapper}
	if !cl.describe(dev).GPU {
		c.alone = new(sync.Mutex)
	}
	return c, nil
}

func (c *openclContext) release() {
	c.cl.releaseQueue.call(c.mapper)
	c.cl.releaseContext.call(c.handle)
}

// Warnings are off because some compilers count them on standard error.
const buildOptions = "-cl-std=CL1.2 -w"

func (c *openclContext) compile(src device.Source) (uintptr, error) {
	if src.C == "" {
		return 0, errors.New("the source has no C text")
	}
	defer guardSignals()()
	text := cString(src.Text())
	program, err := clMake(c.cl.createProgram, c.handle, 1, uintptr(unsafe.Pointer(&text)), 0)
	if err != nil {
		return 0, err
	}
	err = clDo(c.cl.buildProgram, program, 1, uintptr(unsafe.Pointer(&c.device)), uintptr(unsafe.Pointer(cString(buildOptions))), 0, 0)
	if err != nil {
		defer c.freeProgram(program)
		return 0, withLog(err, c.buildLog(program))
	}
	return program, nil
}

func (c *openclContext) buildLog(program uintptr) string {
	var size uintptr
	c.cl.getProgramBuildInfo.call(program, c.device, clProgramBuildLog, 0, 0, uintptr(unsafe.Pointer(&size)))
	log := make([]byte, size+1)
	c.cl.getProgramBuildInfo.call(program, c.device, clProgramBuildLog, size, uintptr(unsafe.Pointer(&log[0])), 0)
	return goString(log)
}

func (c *openclContext) freeProgram(program uintptr) { c.cl.releaseProgram.call(program) }

func (c *openclContext) function(program uintptr, _ device.Source, name string) (*function, error) {
	k, err := clMake(c.cl.createKernel, program, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return nil, err
	}
	var params uint32
	var groupSize, shared uint64
	if err := cmp.Or(
		clDo(c.cl.getKernelInfo, k, clKernelNumArgs, 4, uintptr(unsafe.Pointer(&params)), 0),
		clDo(c.cl.getKernelWorkGroupInfo, k, c.device, clKernelWorkGroupSize, 8, uintptr(unsafe.Pointer(&groupSize)), 0),
		clDo(c.cl.getKernelWorkGroupInfo, k, c.device, clKernelLocalMemSize, 8, uintptr(unsafe.Pointer(&shared)), 0),
	); err != nil {
		c.cl.releaseKernel.call(k)
		return nil, err
	}
	info := device.KernelInfo{Name: name, MaxGroupSize: int(groupSize), SharedMemory: int(shared)}
	return &function{handle: k, params: int(params), info: info}, nil
}

func (c *openclContext) freeFunction(f *function) { c.cl.releaseKernel.call(f.handle) }

func (c *openclContext) alloc(size int) (uintptr, error) {
	return clMake(c.cl.createBuffer, c.handle, clMemReadWrite, uintptr(size), 0)
}

func (c *openclContext) free(mem uintptr) { c.cl.releaseBuffer.call(mem) }

// allocHost keeps a host-allocated buffer mapped for its whole life. OpenCL has
// no call that pins memory, but drivers pin such a mapping and recognize
// addresses within it.
func (c *openclContext) allocHost(size int) (hostMemory, error) {
	mem, err := clMake(c.cl.createBuffer, c.handle, clMemReadWrite|clMemAllocHostPtr, uintptr(size), 0)
	if err != nil {
		return hostMemory{}, err
	}
	addr, err := clMake(c.cl.mapBuffer, c.mapper, mem, clBlocking, clMapRead|clMapWrite, 0, uintptr(size), 0, 0, 0)
	if err != nil {
		c.free(mem)
		return hostMemory{}, err
	}
	// The address is the driver's, so no collector can have moved it.
	return hostMemory{mem, *(*unsafe.Pointer)(unsafe.Pointer(&addr))}, nil
}

func (c *openclContext) freeHost(m hostMemory) {
	c.cl.unmapBuffer.call(c.mapper, m.handle, uintptr(m.data), 0, 0, 0)
	c.cl.finish.call(c.mapper)
	c.free(m.handle)
}
