package stream

import (
	"context"
	"io"
	"sync"
)

// Ordered is Run for input whose records may span lines. It takes items from
// next until io.EOF, processes up to threads of them at once, and writes their
// output to w in order. An item's output is written even if it comes with an
// error, which ends the run.
//
// Ordered waits for calls to process that are under way, but not for next: one
// such call may outlive it.
func Ordered[T any](ctx context.Context, w io.Writer, threads int, next func() (T, error), process func(T) ([]byte, error)) error {
	type job struct {
		item T
		done chan result
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The room in due bounds the items in memory.
	jobs, due := make(chan job), make(chan chan result, 2*threads)
	for range threads {
		workers.Go(func() {
			for j, ok := receive(ctx, jobs); ok; j, ok = receive(ctx, jobs) {
				out, err := process(j.item)
				j.done <- result{out: out, err: unexpectedEOF(err)}
			}
		})
	}
	go func() {
		for ctx.Err() == nil {
			item, err := next()
			done := make(chan result, 1)
			if err != nil {
				done <- result{err: err}
			}
			if !send(ctx, due, done) || err != nil || !send(ctx, jobs, job{item, done}) {
				return
			}
		}
	}()

	out := joiner{w: w}
	for {
		done, _ := receive(ctx, due)
		res, ok := receive(ctx, done)
		if !ok {
			return ctx.Err()
		}
		if err := out.write(res.out, false); err != nil {
			return unexpectedEOF(err)
		}
		if res.err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
			return nil
		} else if res.err != nil {
			return res.err
		}
	}
}

func send[T any](ctx context.Context, c chan<- T, v T) bool {
	select {
	case c <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, c <-chan T) (v T, ok bool) {
	select {
	case v = <-c:
		return v, true
	case <-ctx.Done():
		return v, false
	}
}
