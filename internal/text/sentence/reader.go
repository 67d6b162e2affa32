package sentence

import (
	"bufio"
	"cmp"
	"io"
	"unicode/utf8"
)

// batchSize is the most text in a batch. It exceeds Window, so a full buffer always holds a sentence.
const batchSize = 64 << 10

// A Sentence is one that a Reader found.
type Sentence struct {
	Text  string
	Glued bool // the next follows it without a space
}

// Reader cuts a stream into batches of sentences, in bounded memory.
type Reader struct {
	breaks  Breaks
	scanner *bufio.Scanner
	batch   []Sentence
}

// NewReader returns a reader of the sentences of r.
func NewReader(r io.Reader, breaks Breaks) *Reader {
	reader := &Reader{breaks: breaks, scanner: bufio.NewScanner(r)}
	reader.scanner.Buffer(make([]byte, batchSize), batchSize)
	reader.scanner.Split(reader.split)
	return reader
}

// Next returns one or more sentences, or io.EOF. It does not wait for more input while
// it holds a sentence whose end is certain.
func (r *Reader) Next() ([]Sentence, error) {
	r.batch = nil
	if !r.scanner.Scan() {
		return nil, cmp.Or(r.scanner.Err(), io.EOF)
	}
	return r.batch, nil
}

// split is a bufio.SplitFunc that gathers every whole sentence of data in r.batch.
func (r *Reader) split(data []byte, atEOF bool) (advance int, batch []byte, err error) {
	for {
		rest := data[advance:]
		start, end := Next(rest, atEOF, r.breaks)
		advance += end
		if start == end {
			return advance, batch, nil
		}
		after := rest[end:min(end+2*utf8.UTFMax, len(rest))]
		r.batch = append(r.batch, Sentence{Text: string(rest[start:end]), Glued: len(after) > 0 && tokenLen(after) > 0})
		batch = data[:advance]
	}
}
