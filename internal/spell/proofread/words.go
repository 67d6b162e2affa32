package proofread

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/text"
)

// A word is a line of a list, at the bytes [start, end) of what was read.
type word struct {
	start, end int
	exempt     bool
}

// enclosed matches a word in quotes or brackets, with a suffix after them.
var enclosed = regexp.MustCompile(`^["“‘«(\[](.+)["”’»)\]]['’]?\p{Ll}+$`)

// Words reads a word a line, and writes a row for each. A row depends on no other
// line, so it is written as soon as its line is there.
func (p *Proofreader) Words(ctx context.Context, w io.Writer, r io.Reader) error {
	in := bufio.NewReaderSize(r, 1<<20)
	for {
		b, err := linesAtHand(in)
		if len(b) == 0 {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		words := lines(b)
		rows := make([]string, len(words))
		err = p.inParallel(ctx, len(words), func(i int) { rows[i] = p.row(string(b[words[i].start:words[i].end]), words[i].exempt) })
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, strings.Join(rows, "")); err != nil {
			return err
		}
		_, _ = in.Discard(len(b)) // it is in the buffer
	}
}

func (p *Proofreader) row(line string, exempt bool) string {
	checked := enclosed.ReplaceAllString(line, "$1")
	if exempt || p.Speller.Correct(checked) {
		return line + "\tok\n"
	}
	p.found.Add(1)
	return strings.Join(append([]string{line, "bad"}, p.suggest(checked)...), "\t") + "\n"
}

// linesAtHand returns the whole lines that are at hand, waiting only for the first.
// A line longer than the buffer is cut at a space.
func linesAtHand(in *bufio.Reader) ([]byte, error) {
	for seen := 0; ; {
		_, err := in.Peek(seen + 1)
		b, _ := in.Peek(in.Buffered())
		if i := bytes.LastIndexByte(b[seen:], '\n'); i >= 0 {
			return b[:seen+i+1], nil
		}
		if i := bytes.LastIndexByte(b, ' '); errors.Is(err, bufio.ErrBufferFull) && i >= 0 {
			return b[:i+1], nil
		}
		if err != nil {
			return b, err
		}
		seen = len(b)
	}
}

// lines makes a word of each line.
func lines(b []byte) (words []word) {
	at := 0
	for line := range bytes.Lines(b) {
		trimmed := bytes.TrimSpace(line)
		start := at + len(line) - len(bytes.TrimLeftFunc(line, unicode.IsSpace))
		plain := text.KindOf(trimmed) == text.Word && !bytes.ContainsFunc(trimmed, unicode.IsDigit)
		digits := bytes.TrimRightFunc(trimmed, unicode.IsLetter)
		suffixed := len(digits) < len(trimmed) && len(bytes.Trim(digits, "0123456789%.,:/-'’")) == 0
		words = append(words, word{start: start, end: start + len(trimmed), exempt: !plain && !suffixed})
		at += len(line)
	}
	return words
}
