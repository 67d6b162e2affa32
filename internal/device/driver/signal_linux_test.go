package driver_test

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"testing"

	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
)

var nowhere *int

// With LLVM's handlers in place of Go's, SIGUSR1 is lost and this never ends.
func TestGoKeepsItsSignals(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	defer signal.Stop(signals)

	devicetest.Run(t, func(t *testing.T, d device.Device) {
		r := newRig(t, d)
		r.ok(pipeline(d, r.kernel("affine"), 1))

		r.ok(syscall.Kill(os.Getpid(), syscall.SIGUSR1))
		<-signals

		defer func() {
			if _, ok := recover().(runtime.Error); !ok {
				t.Error("a nil dereference did not panic")
			}
		}()
		*nowhere++
	})
}
