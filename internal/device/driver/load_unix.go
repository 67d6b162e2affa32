//go:build !nogpu && (amd64 || arm64) && (linux || darwin) && !android && !ios

package driver

import (
	"runtime"

	"github.com/ebitengine/purego"

	"github.com/govde-nlp/govde/internal/device"
)

func load(backend string) (*library, error) {
	var name string
	switch {
	case runtime.GOOS == "darwin" && backend == device.CUDA:
		return nil, absent("macOS has no CUDA")
	case runtime.GOOS == "darwin":
		name = "/System/Library/Frameworks/OpenCL.framework/OpenCL"
	case backend == device.CUDA:
		name = "libcuda.so.1"
	default:
		name = "libOpenCL.so.1"
	}
	// The loader keeps its reason for failing per thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, absent("no driver: " + err.Error())
	}
	return &library{handle: handle}, nil
}

func symbol(library uintptr, name string) uintptr {
	addr, err := purego.Dlsym(library, name)
	if err != nil {
		return 0
	}
	return addr
}
