package stream

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
)

// maxEmptyReads is how often a reader may return neither bytes nor an error.
const maxEmptyReads = 100

// terminated is a reader whose last line has a '\n', unless ctx ends first. Each
// read gives either bytes or an error.
type terminated struct {
	ctx  context.Context
	r    io.Reader
	open bool // a line has begun and not ended
	err  error
}

func (t *terminated) Read(p []byte) (int, error) {
	for range maxEmptyReads {
		if t.err != nil || t.ctx.Err() != nil {
			break
		}
		var n int
		n, t.err = t.r.Read(p)
		if n > 0 {
			t.open = p[n-1] != '\n'
			return n, nil
		}
	}
	// An abandoned read may still be filling p.
	if err := t.ctx.Err(); err != nil {
		return 0, err
	}
	if t.err == nil {
		t.err = io.ErrNoProgress
	}
	if t.open {
		t.open, p[0] = false, '\n'
		return 1, nil
	}
	return 0, t.err
}

// interruptible is a reader that gives up when ctx ends. The abandoned read then
// keeps its buffer, which the caller must not use again.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i *interruptible) Read(p []byte) (int, error) {
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = i.r.Read(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-i.ctx.Done():
		return 0, i.ctx.Err()
	}
}

// mayBlock reports whether a read of r might wait without end.
func mayBlock(r io.Reader) bool {
	switch r := r.(type) {
	case *bytes.Reader, *bytes.Buffer, *strings.Reader:
		return false
	case *os.File:
		info, err := r.Stat()
		return err != nil || !info.Mode().IsRegular()
	}
	return true
}
