package stream

import (
	"cmp"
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
	produce := func(submit func(T) error) error {
		for {
			item, err := next()
			if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
				return nil
			} else if err != nil {
				return err
			}
			if err := submit(item); err != nil {
				return err
			}
		}
	}
	out := joiner{w: w}
	return Map(ctx, threads, produce, func(item T) (res result) {
		res.out, res.err = process(item)
		return res
	}, func(res result) error {
		return unexpectedEOF(cmp.Or(out.write(res.out, false), res.err))
	})
}

// Map processes the items that produce submits on up to threads goroutines, and
// hands the results to consume in order, on the calling goroutine. An error from
// produce is returned after the results before it have been consumed.
//
// If consume fails or ctx ends, Map waits for calls to process that are under way,
// but not for produce, which may be blocked in a read. Its next submit fails.
func Map[T, R any](ctx context.Context, threads int, produce func(submit func(T) error) error, process func(T) R, consume func(R) error) error {
	type job struct {
		item T
		done chan R
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The room in due bounds the items in memory.
	jobs, due := make(chan job), make(chan chan R, 2*threads)
	for range threads {
		workers.Go(func() {
			for j, ok := receive(ctx, jobs); ok; j, ok = receive(ctx, jobs) {
				j.done <- process(j.item)
			}
		})
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	produced := make(chan error, 1)
	go func() {
		defer close(due)
		produced <- produce(func(item T) error {
			done := make(chan R, 1)
			if send(ctx, due, done) {
				send(ctx, jobs, job{item, done})
			}
			return ctx.Err()
		})
	}()

	for done, ok := receive(ctx, due); ok; done, ok = receive(ctx, due) {
		res, ok := receive(ctx, done)
		if !ok {
			break
		}
		if err := consume(res); err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return <-produced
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
	case v, ok = <-c:
		return v, ok
	case <-ctx.Done():
		return v, false
	}
}
