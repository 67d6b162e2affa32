package server

import (
	"context"
	"sync/atomic"
	"time"
)

// A lane lets a few requests work and a few more wait briefly, and refuses the rest.
type lane struct {
	slots   chan struct{}
	waiting atomic.Int64
}

func newLane(slots int) *lane { return &lane{slots: make(chan struct{}, slots)} }

// enter takes a slot, which leave gives back.
func (l *lane) enter(ctx context.Context) error {
	select {
	case l.slots <- struct{}{}:
		return nil
	default:
	}
	defer l.waiting.Add(-1)
	if l.waiting.Add(1) > maxWaiting {
		return errBusy
	}
	select {
	case l.slots <- struct{}{}:
		return nil
	case <-time.After(maxWait):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *lane) leave() { <-l.slots }

// close takes every slot for good.
func (l *lane) close() {
	for range cap(l.slots) {
		l.slots <- struct{}{}
	}
}

// A budget bounds the bytes that clients can make the service hold by sending or
// reading slowly, which they do outside any lane.
type budget struct {
	limit int64
	used  atomic.Int64
}

// A share is one request's part of a budget.
type share struct {
	budget *budget
	size   int64
}

// resize makes the share fit a buffer of so many bytes, if there is room.
func (s *share) resize(bytes int) error {
	size := int64(max(bytes-smallBuffer, 0))
	more := size - s.size
	if more == 0 {
		return nil
	}
	used := s.budget.used.Add(more)
	if more > 0 && used > s.budget.limit {
		s.budget.used.Add(-more)
		return errBusy
	}
	s.size = size
	return nil
}

func (s *share) release() { _ = s.resize(0) } // shrinking never fails
