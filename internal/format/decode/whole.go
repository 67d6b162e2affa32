package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

const blockSize = 1 << 20

// ErrTooLarge is the cause of a refusal for size.
var ErrTooLarge = errors.New("the file is too large")

// A Held file is in memory as blocks, each of which is let go once it has been read.
type Held struct{ blocks [][]byte }

// Hold reads all of r, unless that is more than limit bytes. What is parsed from a file
// takes many times its size, so this refuses one that is too large before the memory fills.
func Hold(r io.Reader, limit int) (*Held, error) {
	h, total := new(Held), 0
	for size := 4 << 10; ; size = min(4*size, blockSize) {
		block := make([]byte, size)
		n, err := io.ReadFull(r, block)
		h.blocks, total = append(h.blocks, block[:n]), total+n
		if total > limit {
			return nil, TooLarge(limit)
		} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return h, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func (h *Held) Read(p []byte) (int, error) {
	for len(h.blocks) > 0 && len(h.blocks[0]) == 0 {
		h.blocks[0], h.blocks = nil, h.blocks[1:]
	}
	if len(h.blocks) == 0 {
		return 0, io.EOF
	}
	n := copy(p, h.blocks[0])
	h.blocks[0] = h.blocks[0][n:]
	return n, nil
}

// TooLarge returns the error for a file of more than limit bytes.
func TooLarge(limit int) error {
	return fmt.Errorf("%w: the limit for its kind is %d MiB", ErrTooLarge, limit>>20)
}

// ReadAll returns r's contents, gzipped or not. A file that is not compiled is
// text, and comes back in UTF-8. Its size is held to a limit in bytes.
func ReadAll(r io.Reader, limit int, compiled func(head []byte) bool, o Options) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, TooLarge(limit)
		}
	}
	r, err := Gunzip(r)
	if err != nil {
		return nil, err
	}
	in := buffered(r, shortLook)
	r = in
	if !compiled(peek(in, sniffed)) {
		r = NewReader(in, o)
	}
	h, err := Hold(r, limit)
	if err != nil {
		return nil, err
	}
	return bytes.Join(h.blocks, nil), nil
}
