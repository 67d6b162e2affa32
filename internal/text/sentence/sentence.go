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

// Breaks says what line breaks do.
type Breaks uint8

// The ways to read line breaks.
const (
	Paragraphs Breaks = iota // a blank line ends a sentence, and a single break is a space
	Lines                    // every break ends one
	OnlyLines                // and nothing else does
)

// Next returns where the first sentence of b lies, without the white space around it.
// If start == end, b has no whole sentence: b[:start] is white space, and unless atEOF
// says that no more text follows, the caller must try again with more.
func Next(b []byte, atEOF bool, breaks Breaks) (start, end int) {
	start = skipSpace(b, atEOF)
	b = b[start:]
	c := cursor{text: b[:min(len(b), Window)], breaks: breaks}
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
		if c.breaks != OnlyLines && s.endsAt(c, t) {
			break
		}
	}
	if c.end == 0 && c.peek().exists() {
		return text.Boundary(c.text, MaxBytes)
	}
	return c.end
}
