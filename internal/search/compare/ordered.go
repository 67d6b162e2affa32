package compare

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// inOrder runs the jobs that produce submits on up to threads goroutines, and hands
// their results to consume in the order of submission. Few results wait at a time.
func inOrder[T any](ctx context.Context, threads int, produce func(submit func(job func() T) error) error, consume func(T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	pending := make(chan chan T, 2*threads)
	running := make(chan struct{}, threads)
	group.Go(func() error {
		defer close(pending)
		return produce(func(job func() T) error {
			result := make(chan T, 1)
			select {
			case pending <- result:
			case <-ctx.Done():
				return ctx.Err()
			}
			running <- struct{}{}
			group.Go(func() error {
				result <- job()
				<-running
				return nil
			})
			return nil
		})
	})
	group.Go(func() error {
		for result := range pending {
			if err := consume(<-result); err != nil {
				return err
			}
		}
		return nil
	})
	return group.Wait()
}
