package driver

import (
	"sync"
	"syscall"
	"unsafe"
)

var signalMu sync.Mutex

// guardSignals records the process's signal handlers, and returns a function
// that puts them back. OpenCL drivers built on LLVM, such as PoCL, install its
// crash handlers over Go's when they start, and those swallow signals that the
// program has asked for.
func guardSignals() (restore func()) {
	const anyLibrary = 0 // RTLD_DEFAULT
	sigaction := proc{"sigaction", symbol(anyLibrary, "sigaction")}
	if sigaction.addr == 0 {
		return func() {}
	}

	// Held throughout, or a second caller could record the driver's handlers.
	signalMu.Lock()
	// struct sigaction is never looked into, and takes 152 bytes.
	saved := map[syscall.Signal]*[32]uint64{}
	for sig := syscall.SIGHUP; sig <= syscall.SIGSYS; sig++ {
		// PoCL needs its SIGFPE to survive a kernel's division by zero. Go
		// checks divisors itself.
		if sig == syscall.SIGFPE || sig == syscall.SIGKILL || sig == syscall.SIGSTOP {
			continue
		}
		action := new([32]uint64)
		if int32(sigaction.call(uintptr(sig), 0, uintptr(unsafe.Pointer(action)))) == 0 {
			saved[sig] = action
		}
	}
	return func() {
		defer signalMu.Unlock()
		for sig, action := range saved {
			sigaction.call(uintptr(sig), uintptr(unsafe.Pointer(action)), 0)
		}
	}
}
