package driver

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

// Values from CL/cl.h.
const (
	clDeviceTypeGPU = 1 << 2
	clDeviceTypeAll = 0xFFFFFFFF

	clDeviceType              = 0x1000
	clDeviceMaxComputeUnits   = 0x1002
	clDeviceMaxWorkGroupSize  = 0x1004
	clDeviceMaxClockFrequency = 0x100C
	clDeviceMaxMemAllocSize   = 0x1010
	clDeviceGlobalMemSize     = 0x101F
	clDeviceLocalMemSize      = 0x1023
	clDeviceEndianLittle      = 0x1026
	clDeviceAvailable         = 0x1027
	clDeviceCompilerAvailable = 0x1028
	clDeviceName              = 0x102B
	clDeviceVendor            = 0x102C
	clDriverVersion           = 0x102D
	clDeviceHostUnifiedMemory = 0x1035

	clContextPlatform = 0x1084

	clQueueProfilingEnable = 1 << 1

	clMemReadWrite    = 1 << 0
	clMemAllocHostPtr = 1 << 4
	clMapRead         = 1 << 0
	clMapWrite        = 1 << 1

	clProgramBuildLog     = 0x1183
	clKernelNumArgs       = 0x1191
	clKernelWorkGroupSize = 0x11B0
	clKernelLocalMemSize  = 0x11B2

	clProfilingCommandStart = 0x1282
	clProfilingCommandEnd   = 0x1283

	clNonBlocking = 0
	clBlocking    = 1
)

// openclAPI is the part of OpenCL 1.2 that is used.
type openclAPI struct {
	getPlatformIDs, getDeviceIDs, getDeviceInfo proc

	createContext, releaseContext proc

	createProgram, buildProgram, getProgramBuildInfo, releaseProgram proc

	createKernel, getKernelInfo, getKernelWorkGroupInfo, setKernelArg, releaseKernel proc

	createBuffer, mapBuffer, unmapBuffer, releaseBuffer proc

	createQueue, flush, finish, releaseQueue           proc
	writeBuffer, readBuffer, fillBuffer, enqueueKernel proc

	getEventProfilingInfo, releaseEvent proc
}

func loadOpenCL() (*openclAPI, error) {
	lib, err := load(device.OpenCL)
	if err != nil {
		return nil, err
	}
	cl := &openclAPI{
		getPlatformIDs:         lib.proc("clGetPlatformIDs"),
		getDeviceIDs:           lib.proc("clGetDeviceIDs"),
		getDeviceInfo:          lib.proc("clGetDeviceInfo"),
		createContext:          lib.proc("clCreateContext"),
		releaseContext:         lib.proc("clReleaseContext"),
		createProgram:          lib.proc("clCreateProgramWithSource"),
		buildProgram:           lib.proc("clBuildProgram"),
		getProgramBuildInfo:    lib.proc("clGetProgramBuildInfo"),
		releaseProgram:         lib.proc("clReleaseProgram"),
		createKernel:           lib.proc("clCreateKernel"),
		getKernelInfo:          lib.proc("clGetKernelInfo"),
		getKernelWorkGroupInfo: lib.proc("clGetKernelWorkGroupInfo"),
		setKernelArg:           lib.proc("clSetKernelArg"),
		releaseKernel:          lib.proc("clReleaseKernel"),
		createBuffer:           lib.proc("clCreateBuffer"),
		mapBuffer:              lib.proc("clEnqueueMapBuffer"),
		unmapBuffer:            lib.proc("clEnqueueUnmapMemObject"),
		releaseBuffer:          lib.proc("clReleaseMemObject"),
		createQueue:            lib.proc("clCreateCommandQueue"),
		flush:                  lib.proc("clFlush"),
		finish:                 lib.proc("clFinish"),
		releaseQueue:           lib.proc("clReleaseCommandQueue"),
		writeBuffer:            lib.proc("clEnqueueWriteBuffer"),
		readBuffer:             lib.proc("clEnqueueReadBuffer"),
		fillBuffer:             lib.proc("clEnqueueFillBuffer"),
		enqueueKernel:          lib.proc("clEnqueueNDRangeKernel"),
		getEventProfilingInfo:  lib.proc("clGetEventProfilingInfo"),
		releaseEvent:           lib.proc("clReleaseEvent"),
	}
	if lib.missing != "" {
		return nil, errors.New("the OpenCL library is too old: it lacks " + lib.missing)
	}
	return cl, nil
}

// clDo calls a function that returns its status.
//
//go:uintptrescapes
func clDo(p proc, args ...uintptr) error {
	return clCheck(p, int32(p.call(args...)))
}

// clMake calls a function that returns an object, and takes a last argument,
// left out of args, for its status.
//
//go:uintptrescapes
func clMake(p proc, args ...uintptr) (uintptr, error) {
	// The address is taken outside a call, so it must be pinned by hand.
	status := new(int32)
	var pin runtime.Pinner
	pin.Pin(status)
	defer pin.Unpin()
	object := p.call(append(args, uintptr(unsafe.Pointer(status)))...)
	return object, clCheck(p, *status)
}
