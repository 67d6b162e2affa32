package proofread

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/govde-nlp/govde/internal/text"
)

// window bounds a part: the text that is held at once, and in which a word's other uses count.
const window = 64 << 10

// A part is a stretch of a text. Its ends depend only on the bytes of the text,
// and never on how they arrive.
type part struct {
	text   []byte
	offset int // of its first byte in the whole text
	last   bool
}

// eachPart calls use with the parts of a text, each valid until use returns.
func eachPart(r io.Reader, use func(part) error) error {
	in := bufio.NewReaderSize(r, window)
	for offset := 0; ; {
		b, readErr := in.Peek(window)
		if readErr == nil {
			b = b[:cut(b)]
		}
		last := readErr != nil
		if err := use(part{text: b, offset: offset, last: last}); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if last {
			return readErr
		}
		_, _ = in.Discard(len(b)) // it is in the buffer
		offset += len(b)
	}
}

// cut returns where a full window ends best: after a paragraph, a line, a word or
// a character. It leaves a byte over, so that the last part is never empty.
func cut(b []byte) int {
	half := len(b) / 2
	tail := b[half : len(b)-1]
	for _, end := range []string{"\n\n", "\n\r\n", "\n", " "} {
		if i := bytes.LastIndex(tail, []byte(end)); i >= 0 {
			return half + i + len(end)
		}
	}
	return text.Boundary(b, len(b)-1)
}
