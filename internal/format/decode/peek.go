package decode

import (
	"bytes"
	"io"
	"slices"
)

// longestLook bounds how much of a line is held to judge it.
const longestLook = 64 << 10

// lookahead is a reader that can peek. Once its peeked bytes are used, reads go straight
// to the caller's buffer. It repeats its first error, since a terminal reports its end only once.
type lookahead struct {
	r     io.Reader
	ahead []byte
	err   error
}

func (l *lookahead) Read(p []byte) (n int, err error) {
	if len(l.ahead) > 0 {
		n = copy(p, l.ahead)
		l.ahead = l.ahead[n:]
		return n, nil
	}
	if l.err == nil {
		n, l.err = l.r.Read(p)
	}
	if n > 0 {
		return n, nil
	}
	return 0, l.err
}

func (l *lookahead) unread(b []byte) { l.ahead = slices.Concat(b, l.ahead) }

// peek returns all that is at hand, after waiting for n bytes or the end.
func (l *lookahead) peek(n int) []byte {
	const step, mostEmptyReads = 16 << 10, 100
	for empty := 0; len(l.ahead) < n && l.err == nil; {
		if len(l.ahead) == cap(l.ahead) {
			l.ahead = slices.Grow(l.ahead, step)
		}
		var got int
		got, l.err = l.r.Read(l.ahead[len(l.ahead):cap(l.ahead)])
		if l.ahead = l.ahead[:len(l.ahead)+got]; got == 0 && l.err == nil {
			if empty++; empty == mostEmptyReads {
				l.err = io.ErrNoProgress
			}
		}
	}
	return l.ahead
}

// peekLine is peek up to a line feed. It returns at most longestLook bytes.
func (l *lookahead) peekLine() []byte {
	for seen := 0; l.err == nil && seen < longestLook && bytes.IndexByte(l.ahead[seen:], '\n') < 0; {
		seen = len(l.ahead)
		l.peek(seen + 1)
	}
	return l.ahead[:min(len(l.ahead), longestLook)]
}
