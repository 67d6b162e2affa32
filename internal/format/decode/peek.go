package decode

import (
	"bufio"
	"bytes"
	"io"
)

const (
	// longestLook bounds how much of a line is held to judge it.
	longestLook = 64 << 10

	// shortLook is the buffer of a reader that peeks at a few bytes.
	shortLook = 16 << 10
)

// sticky repeats its reader's first error. A terminal reports its end only once,
// and bufio forgets an error that Peek has returned.
type sticky struct {
	r   io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	if n > 0 {
		return n, nil
	}
	return 0, s.err
}

func buffered(r io.Reader, size int) *bufio.Reader { return bufio.NewReaderSize(&sticky{r: r}, size) }

// peek returns all that is at hand, after waiting for n bytes or the end.
func peek(in *bufio.Reader, n int) []byte {
	_, _ = in.Peek(n) // an error comes again with Read
	b, _ := in.Peek(in.Buffered())
	return b
}

// peekLine is peek up to a line feed, or until the buffer is full.
func peekLine(in *bufio.Reader) []byte {
	for seen := 0; ; {
		b := peek(in, seen+1)
		if len(b) == seen || bytes.IndexByte(b[seen:], '\n') >= 0 {
			return b
		}
		seen = len(b)
	}
}
