// Package layouts reruns the experiment of Civriz (2011): the greedy walk over a
// radix trie of the headwords, on the processor and in eight layouts on a
// device, beside the layout that govde ships. Only benchmarks use it.
package layouts

import (
	"context"
	"fmt"
	"time"

	"github.com/govde-nlp/govde/internal/device"
)

// The names of the first row, and of each device's last.
const (
	Pointers = "Pointer trie, one thread"
	Shipped  = "Shipped: bitmap trie"
)

// Processor is the Device of the first row.
const Processor = "cpu"

// Row is one layout's figures on one device.
type Row struct {
	Layout string
	Device string // Processor, or an ID such as "cuda:0"
	GPU    bool   // false for a processor, even through OpenCL

	// Times has an entry for each repeat, after a warm-up. On a device it runs
	// from before the copy in to after the copy out, both of pinned memory.
	// The study's rows start from words already turned into letter numbers;
	// the shipped row decodes UTF-8 as it goes.
	Times []time.Duration

	// KernelTimes is the device's own clock for the same runs, and nil in the
	// first row. The shipped row sums queues that overlap, so it can exceed Times.
	KernelTimes []time.Duration

	// Bytes is one run's input and output, which on a device is what is copied:
	// the words (a byte a letter; UTF-8 in the shipped row), and for each word
	// 4 bytes for its end and 4 for its result. It leaves out the trie, which is
	// uploaded beforehand, and the kernel's reads of it.
	Bytes int64

	Registers    int     // per thread; 0 if unknown
	SharedMemory int     // bytes per group
	Occupancy    float64 // as in [device.KernelInfo], from 0 to 1; 0 if unknown
}

// Run returns the pointer trie's row, then nine for each device: the study's
// eight in its order, and the shipped layout. Every run's results are checked,
// and a wrong one is an error.
func Run(ctx context.Context, devices []device.Device, words []string, repeats int) ([]Row, error) {
	if len(words) == 0 || repeats < 1 {
		return nil, fmt.Errorf("comparing layouts takes at least one word and one repeat, not %d and %d", len(words), repeats)
	}
	j, err := newJob(ctx, words, repeats)
	if err != nil {
		return nil, err
	}
	first, err := j.runPointers(ctx)
	if err != nil {
		return nil, err
	}
	rows := []Row{first}
	for _, d := range devices {
		study, err := j.runStudy(ctx, d)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Info().ID(), err)
		}
		shipped, err := j.runShipped(ctx, d)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", d.Info().ID(), err)
		}
		rows = append(append(rows, study...), shipped)
	}
	return rows, nil
}

func deviceRow(layout string, d device.Device, k device.KernelInfo, in batch) Row {
	return Row{
		Layout: layout, Device: d.Info().ID(), GPU: d.Info().GPU, Bytes: in.moved(),
		Registers: k.Registers, SharedMemory: k.SharedMemory, Occupancy: k.Occupancy,
	}
}
