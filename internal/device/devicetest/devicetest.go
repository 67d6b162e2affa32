// Package devicetest runs a test or benchmark on every device of the machine:
// real GPUs through both back ends, and CPU devices such as PoCL's.
package devicetest

import (
	"errors"
	"os"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/driver"
)

// A Runner is a *testing.T or a *testing.B.
type Runner[T any] interface {
	testing.TB
	Run(name string, f func(T)) bool
}

// Run calls f in a subtest for each device, named like "opencl:0". The device is
// opened for that subtest and closed after it. With no device, t is skipped.
func Run[T Runner[T]](t T, f func(t T, d device.Device)) {
	t.Helper()
	for _, info := range List(t) {
		t.Run(info.ID(), func(t T) { f(t, Open(t, info)) })
	}
}

// RunNamed is [Run] for tests of the public API, which pass the name to gpu.Open
// or to --device.
func RunNamed[T Runner[T]](t T, f func(t T, name string)) {
	t.Helper()
	for _, info := range List(t) {
		t.Run(info.ID(), func(t T) { f(t, info.ID()) })
	}
}

// Open opens a device until the end of the test.
func Open(t testing.TB, info device.Info) device.Device {
	t.Helper()
	d, err := driver.Open(info.Backend, info.Index)
	if err != nil {
		t.Fatalf("opening %s: %v", info.ID(), err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Errorf("closing %s: %v", info.ID(), err)
		}
	})
	return d
}

// List returns every device, and skips t if there is none. Under GOVDE_CI=1 it
// fails t unless OpenCL has one, so that a broken installation of PoCL cannot
// pass for working kernels.
func List(t testing.TB) []device.Info {
	t.Helper()
	cuda, cudaErr := driver.List(device.CUDA)
	opencl, openclErr := driver.List(device.OpenCL)
	if openclErr != nil && os.Getenv("GOVDE_CI") == "1" {
		t.Fatalf("GOVDE_CI=1 requires an OpenCL device: %v", openclErr)
	}
	if cudaErr != nil && openclErr != nil {
		t.Skipf("needs a CUDA or OpenCL device, such as PoCL's (cuda: %v; opencl: %v)", cudaErr, openclErr)
	}
	for _, err := range []error{cudaErr, openclErr} {
		if err != nil && !errors.Is(err, driver.ErrAbsent) {
			t.Logf("leaving out a driver that fails: %v", err)
		}
	}
	return append(cuda, opencl...)
}

// NeedGPU skips t unless info is a real GPU's, in the words that CI accepts.
func NeedGPU(t testing.TB, info device.Info) {
	t.Helper()
	if !info.GPU {
		t.Skip("needs a real GPU")
	}
}
