//go:build !linux

package driver

// guardSignals has nothing to do: Windows has no such handlers, and Apple's
// OpenCL compiles in another process.
func guardSignals() (restore func()) { return func() {} }
