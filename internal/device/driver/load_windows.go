//go:build !nogpu && (amd64 || arm64)

package driver

import (
	"golang.org/x/sys/windows"

	"github.com/govde-nlp/govde/internal/device"
)

func load(backend string) (*library, error) {
	name := "OpenCL.dll"
	if backend == device.CUDA {
		name = "nvcuda.dll"
	}
	// Drivers install there; a DLL in the working directory is not to be trusted.
	handle, err := windows.LoadLibraryEx(name, 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	if err != nil {
		return nil, absent("no driver: " + name + ": " + err.Error())
	}
	return &library{handle: uintptr(handle)}, nil
}

func symbol(library uintptr, name string) uintptr {
	addr, err := windows.GetProcAddress(windows.Handle(library), name)
	if err != nil {
		return 0
	}
	return addr
}
