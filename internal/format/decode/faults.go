package decode

import (
	"errors"
	"fmt"
)

// maxFaults keeps a file of the wrong kind from filling the memory with messages.
const maxFaults = 10_000

// Faults gathers a file's faulty lines, so that all can be mended at once.
type Faults struct{ list []error }

// Add adds a fault, unless there are enough.
func (f *Faults) Add(name string, line int, cause error) {
	if f.Full() {
		return
	}
	f.list = append(f.list, fmt.Errorf("%s:%d: %w", name, line, cause))
	if f.Full() {
		f.list = append(f.list, fmt.Errorf("%s:%d: stopped after %d faults; this may be another kind of file", name, line, maxFaults))
	}
}

// Full reports whether reading should stop.
func (f *Faults) Full() bool { return len(f.list) >= maxFaults }

// Err returns the faults, one a line, or nil.
func (f *Faults) Err() error { return errors.Join(f.list...) }
