package conllu

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
)

// MaxSentence bounds a sentence's bytes, comments included.
const MaxSentence = 16 << 20

// chunkSize is about how much a chunk holds when the input does not keep it waiting.
const chunkSize = 128 << 10

// Chunk is whole sentences that are not parsed yet, so that other threads can do that.
type Chunk struct {
	Text string
	Line int // the number of its first line
}

// Reader cuts its input into chunks.
type Reader struct {
	in    *bufio.Reader
	lines int // read so far
	buf   []byte
	err   error
}

// NewReader returns a reader of r.
func NewReader(r io.Reader) *Reader { return &Reader{in: bufio.NewReaderSize(r, chunkSize)} }

// Next returns the next chunk, or io.EOF. It does not wait for more input while
// it holds a whole sentence.
func (r *Reader) Next() (Chunk, error) {
	first := r.lines + 1
	for r.buf = r.buf[:0]; r.err == nil && len(r.buf) < chunkSize && (len(r.buf) == 0 || r.ready()); {
		r.err = r.readSentence()
	}
	if len(r.buf) == 0 {
		return Chunk{}, r.err
	}
	return Chunk{string(r.buf), first}, nil
}

// ready reports whether another sentence is sure to be in the buffer.
func (r *Reader) ready() bool {
	rest, _ := r.in.Peek(r.in.Buffered())
	for line := range bytes.Lines(rest) {
		if line[len(line)-1] == '\n' && len(bytes.TrimSpace(line)) == 0 {
			return true
		}
	}
	return false
}

// readSentence appends a sentence to buf; after an error but io.EOF, none of it.
func (r *Reader) readSentence() error {
	start, first := len(r.buf), r.lines+1
	for line := start; ; {
		part, err := r.in.ReadSlice('\n')
		r.buf = append(r.buf, part...)
		if len(r.buf)-start > MaxSentence {
			err = &Error{first, fmt.Sprintf("the sentence is longer than %d MiB; end each with a blank line", MaxSentence>>20)}
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case errors.Is(err, io.EOF):
			return io.EOF
		case err != nil:
			r.buf = r.buf[:start]
			return err
		}
		r.lines++
		if len(bytes.TrimSpace(r.buf[line:])) == 0 {
			return nil
		}
		line = len(r.buf)
	}
}

// Read yields the sentences of r, and ends after the first error.
func Read(r io.Reader) iter.Seq2[*Sentence, error] {
	return func(yield func(*Sentence, error) bool) {
		for chunks := NewReader(r); ; {
			var sentences []*Sentence
			chunk, err := chunks.Next()
			if err == nil {
				sentences, err = chunk.Parse()
			}
			for _, s := range sentences {
				if !yield(s, nil) {
					return
				}
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(nil, err)
				}
				return
			}
		}
	}
}
