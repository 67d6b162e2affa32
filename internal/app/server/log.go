package server

import (
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxPendingLog = 1 << 20 // bytes
	logInterval   = 20 * time.Millisecond
)

// A logWriter passes lines on in batches, from a goroutine of its own. So a request
// costs no system call, and a log that nobody reads loses lines but stops nothing.
type logWriter struct {
	mu      sync.Mutex
	pending []byte
	dropped atomic.Int64

	wake, closing, closed chan struct{}
}

func newLogWriter(w io.Writer) *logWriter {
	l := &logWriter{wake: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go l.run(w)
	return l
}

func (l *logWriter) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.pending) > maxPendingLog {
		l.dropped.Add(1)
		return len(line), nil
	}
	if len(l.pending) == 0 {
		select {
		case l.wake <- struct{}{}:
		default:
		}
	}
	l.pending = append(l.pending, line...)
	return len(line), nil
}

func (l *logWriter) run(w io.Writer) {
	defer close(l.closed)
	var lines []byte
	for last := false; !last; {
		select {
		case <-l.wake:
		case <-l.closing:
			last = true
		}
		l.mu.Lock()
		lines, l.pending = l.pending, lines[:0]
		l.mu.Unlock()
		if len(lines) > 0 {
			_, _ = w.Write(lines) // there is nowhere else to report a failure
		}
		select {
		case <-time.After(logInterval):
		case <-l.closing:
		}
	}
}

// close writes what is pending, unless the log is stuck.
func (l *logWriter) close() {
	close(l.closing)
	select {
	case <-l.closed:
	case <-time.After(2 * time.Second):
	}
}
