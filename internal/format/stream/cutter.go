package stream

import (
	"bytes"
	"io"

	"github.com/govde-nlp/govde/internal/text"
)

const (
	// margin is how much must follow a token for its neighbours to be certain.
	margin = text.Reach + text.Lookahead

	// maxPiece holds the longest token with its context.
	maxPiece = text.Reach + text.MaxToken + margin

	// modestPiece is a first size for the large buffer, enough for most outsize
	// tokens in real text, such as inline images.
	modestPiece = 1 << 20
)

// A cutter cuts its input into pieces. It reads straight into the caller's
// buffer, and copies only what the previous piece left over.
type cutter struct {
	r        io.Reader // ends in '\n', and never gives bytes with an error
	split    func([]text.Span, []byte) []text.Span
	tokenLen func([]byte) int
	source   Source // or nil

	// rest has been read but not given out. It starts at a token boundary, and
	// lies in large or in the buffer of the last call. That is safe, because a
	// buffer is written only by a later call, which moves rest first.
	rest               []byte
	from               int   // rest[:from] is context
	offset             int64 // of rest[0] in its line
	started, continued bool

	large []byte // holds a token that outgrew the caller's buffer
	spans []text.Span
}

func newCutter(r io.Reader, cfg Config) *cutter {
	c := &cutter{r: r, split: text.AppendSpans, tokenLen: text.TokenLen, source: cfg.Source}
	if cfg.Fields {
		c.split, c.tokenLen = text.AppendFields, text.FieldLen
	}
	return c
}

func newBuffer(size int) []byte { return make([]byte, size, size+Padding) }

// next returns the next piece, in buf if it fits. Otherwise it reports large, and
// must not be called again until that piece is done with.
func (c *cutter) next(buf []byte) (p Piece, large bool, err error) {
	b, err := c.fill(buf)
	if err != nil {
		return Piece{}, false, err
	}
	if !c.started && c.source != nil {
		c.offset, c.started = int64(c.source.MarkWidth()), true
	}
	if end := bytes.LastIndexByte(b, '\n') + 1; end > 0 {
		p = c.take(b[:end], end, end)
		c.offset, c.continued = 0, false
		return p, false, nil
	}
	if to, restart := c.findCut(b); to > c.from {
		return c.take(b[:to+margin], to, restart), false, nil
	}
	p, err = c.nextLarge(len(buf))
	return p, true, err
}

// fill returns the start of the remaining input in buf. It reads only until it
// has a whole line, since the next read might block.
func (c *cutter) fill(buf []byte) ([]byte, error) {
	n := copy(buf, c.rest)
	if n < len(c.rest) {
		return buf, nil
	}
	for seen := 0; n < len(buf) && bytes.IndexByte(buf[seen:n], '\n') < 0; {
		m, err := c.r.Read(buf[n:])
		if err != nil {
			return nil, err
		}
		seen, n = n, n+m
	}
	c.rest = buf[:n]
	return c.rest, nil
}

// take gives out b, whose own tokens end by to. The next piece starts at restart.
func (c *cutter) take(b []byte, to, restart int) Piece {
	p := Piece{Text: b, From: c.from, To: to, Offset: c.offset, Continued: c.continued}
	c.rest, c.from = c.rest[restart:], to-restart
	if c.source != nil {
		restart = c.source.Width(b[:restart])
	}
	c.offset += int64(restart)
	c.continued = true
	return p
}

// findCut returns the last token boundary in b, a part of a line, that leaves a
// margin, and the start of the context that the tokens after it need.
func (c *cutter) findCut(b []byte) (to, restart int) {
	to = text.Boundary(b, len(b)-margin)

	// No token holds a space, so splitting can start at one. The cut falls after
	// the last space; its context needs one that is Reach earlier still.
	base := bytes.LastIndexByte(b[:to], ' ')
	base = bytes.LastIndexByte(b[:max(0, base-text.Reach)], ' ') + 1
	c.spans = c.split(c.spans[:0], b[base:])

	i := len(c.spans) - 1
	for ; i >= 0 && base+int(c.spans[i].End) > to; i-- {
		to = min(to, base+int(c.spans[i].Start))
	}
	for restart = to; i >= 0 && base+int(c.spans[i].Start) >= to-text.Reach; i-- {
		restart = base + int(c.spans[i].Start)
	}
	return to, restart
}

// nextLarge returns a piece whose only own token is the one at c.from, which
// size bytes could not hold. That token is too long to be context for the next.
// The size doubles, so that searching anew for its end stays linear.
func (c *cutter) nextLarge(size int) (Piece, error) {
	for {
		size = min(2*size, maxPiece)
		if len(c.large) < size {
			if size <= modestPiece {
				c.large = newBuffer(modestPiece)
			} else {
				c.large = newBuffer(maxPiece)
			}
		}
		// What an earlier large piece left over is used where it lies.
		if len(c.rest) < size {
			if _, err := c.fill(c.large[:size]); err != nil {
				return Piece{}, err
			}
		}
		b, _, whole := bytes.Cut(c.rest[:min(size, len(c.rest))], []byte("\n"))
		if to := c.from + c.tokenLen(b[c.from:]); whole || to+margin <= len(b) {
			return c.take(b[:min(to+margin, len(b))], to, to), nil
		}
	}
}
