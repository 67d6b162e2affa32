package driver

import (
	"sync"
	"time"
	"unsafe"

	"github.com/govde-nlp/govde/internal/device"
)

// A context is a vendor's side of an open device. Its callers have checked
// every handle and size. Releasing reports no error, since nothing could be
// done about one.
type context interface {
	compile(src device.Source) (program uintptr, err error)
	freeProgram(program uintptr)
	function(program uintptr, src device.Source, name string) (*function, error)
	freeFunction(f *function)
	alloc(size int) (mem uintptr, err error)
	free(mem uintptr)
	allocHost(size int) (hostMemory, error)
	freeHost(m hostMemory)
	newStream(timed bool) (stream, error)
	release()
}

// A stream is a vendor's side of a queue. No range given to it is empty.
type stream interface {
	write(dst uintptr, offset int, src []byte) error
	read(dst []byte, src uintptr, offset int) error
	zero(dst uintptr, offset, size int) error
	launch(f *function, grid device.Grid, args []argument) error
	wait() error
	// elapsed follows a wait. It returns the time spent in the kernels that
	// were launched since it was last called.
	elapsed() (time.Duration, error)
	release()
}

// A function is a vendor's side of a kernel.
type function struct {
	handle uintptr
	params int
	info   device.KernelInfo

	// OpenCL keeps the arguments in the kernel object, so setting them and
	// launching must be one step.
	mu sync.Mutex
}

type hostMemory struct {
	handle uintptr // OpenCL only: the buffer of which data is a mapping
	data   unsafe.Pointer
}

// An argument is the first size bytes of value: every supported host is
// little-endian.
type argument struct {
	value uintptr
	size  uintptr
}
