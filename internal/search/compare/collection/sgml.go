package collection

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"
)

const (
	maxTag     = 1 << 10
	maxElement = 64 << 20 // keeps a file without end tags from filling the memory
	pieceSize  = 64       // what a tag counts for
)

// A piece is a tag in lower case, such as "text" or "/text", and the text up to the next.
type piece struct{ tag, text string }

// readElements calls visit with the pieces of each element called root. TREC's
// files are not XML: tags may stay open, and a bare < or & is text.
func readElements(r io.Reader, name, root string, visit func([]piece) error) error {
	in := bufio.NewReaderSize(r, 64<<10)
	var pieces []piece // empty between elements
	var text []byte
	line, start, size := 1, 0, 0
	fail := func(line int, err error) error { return fmt.Errorf("%s:%d: %w", name, line, err) }
	unclosed := fmt.Errorf("<%s> is not closed", strings.ToUpper(root))
	for {
		chunk, err := in.ReadSlice('<')
		line += bytes.Count(chunk, []byte{'\n'})
		if len(pieces) > 0 {
			text, size = append(text, chunk...), size+len(chunk)
		}
		switch {
		case len(pieces) > 0 && errors.Is(err, io.EOF):
			return fail(start, unclosed)
		case len(pieces) > 0 && size > maxElement:
			return fail(start, fmt.Errorf("%w within %d MiB", unclosed, maxElement>>20))
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil:
			return err
		}
		tag := readTag(in)
		switch {
		case tag == "":
		case tag == root && len(pieces) > 0:
			return fail(start, unclosed)
		case tag == root:
			pieces, start, size = append(pieces, piece{tag: tag}), line, 0
		case len(pieces) > 0:
			pieces[len(pieces)-1].text = html.UnescapeString(string(text[:len(text)-1]))
			pieces, text, size = append(pieces, piece{tag: tag}), text[:0], size+len(tag)+pieceSize
			if tag == "/"+root {
				if err := visit(pieces); err != nil {
					return fail(start, err)
				}
				pieces = pieces[:0]
			}
		case tag == "/"+root:
			return fail(line, fmt.Errorf("</%s> closes nothing", strings.ToUpper(root)))
		}
	}
}

// readTag consumes the rest of a tag after its <, if one follows on this line.
func readTag(in *bufio.Reader) string {
	ahead, _ := in.Peek(maxTag) // the caller's next read meets any error again
	end := bytes.IndexAny(ahead, "<>\n")
	if end < 1 || ahead[end] != '>' {
		return ""
	}
	tag, _, _ := strings.Cut(strings.ToLower(string(ahead[:end])), " ")
	if letters := strings.TrimPrefix(tag, "/"); letters == "" || letters[0] < 'a' || letters[0] > 'z' {
		return ""
	}
	_, _ = in.Discard(end + 1) // they are in the buffer
	return tag
}
