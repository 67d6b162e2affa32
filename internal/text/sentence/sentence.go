// Package sentence finds the sentences of running text. docs/sentences.md gives the rules.
//
// A sentence is decided from its own tokens and the few after it, never from an earlier
// sentence. So the result is the same however a stream's reads fall, and the time is linear.
package sentence

import (
	"bytes"

	"github.com/govde-nlp/govde/internal/text"
)

const (
	// MaxBytes is the greatest length of a sentence. A longer one ends with the last
	// token that fits, and a longer token is cut between two characters.
	MaxBytes = 8 << 10

	// Window is the most bytes, from a sentence's start, that Next needs to find its end.
	Window = MaxBytes + 1<<10
)

// Splitter says what ends a sentence. For its zero value a single line break is a space.
type Splitter struct {
	Lines bool // every line break ends one
}

// Next returns where the first sentence of b lies, without the white space around it.
// If start == end, b has no whole sentence: b[:start] is white space, and unless atEOF
// says that no more text follows, the caller must try again with more.
func (s Splitter) Next(b []byte, atEOF bool) (start, end int) {
	start = skipSpace(b, atEOF)
	b = b[start:]
	c := cursor{text: b[:min(len(b), Window)], lines: s.Lines}
	complete := atEOF || len(b) >= Window
	if !complete {
		// No token holds white space, so more text cannot change those before it.
		c.text = b[:bytes.LastIndexAny(b, " \t\n")+1]
	}
	length := c.findEnd()
	if c.exhausted && !complete {
		return start, start
	}
	return start, start + length
}

// findEnd returns the length of the sentence that the text starts with.
func (c *cursor) findEnd() int {
	var s state
	for c.peek().exists() {
		if c.peek().end > MaxBytes {
			break
		}
		t := c.take()
		if s.endsAt(c, t) {
			break
		}
	}
	if c.end == 0 && c.peek().exists() {
		return text.Boundary(c.text, MaxBytes)
	}
	return c.end
}
