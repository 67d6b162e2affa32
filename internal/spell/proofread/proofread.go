// Package proofread runs a speller over text: it decides which tokens are words
// to check, and writes reports or the corrected text, on many cores.
package proofread

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// Speller is what a govde.Speller does.
type Speller interface {
	Correct(word string) bool
	Suggest(word string, n int) []string
	Fix(word string) string
}

// Proofreader holds the settings of a run.
type Proofreader struct {
	Speller     Speller
	Suggestions int
	Threads     int
	Found       *atomic.Int64 // counts the misspelled words
}

// Report writes name:line:column: word: suggestions for each misspelled word.
func (p *Proofreader) Report(ctx context.Context, w io.Writer, r io.Reader, name string) error {
	line, column := 1, 1
	advance := func(b []byte) {
		if i := bytes.LastIndexByte(b, '\n'); i >= 0 {
			line, column, b = line+bytes.Count(b, []byte("\n")), 1, b[i+1:]
		}
		column += utf8.RuneCount(b)
	}
	return p.run(ctx, w, r, prose, p.joined(", "), func(dst, b []byte, words []word) []byte {
		at := 0
		for _, x := range words {
			if x.bad {
				advance(b[at:x.start])
				dst, at = fmt.Appendf(dst, "%s:%d:%d: %s: %s\n", name, line, column, b[x.start:x.end], x.answer), x.start
			}
		}
		advance(b[at:])
		return dst
	})
}

// Fix writes the text with the corrections that are sure.
func (p *Proofreader) Fix(ctx context.Context, w io.Writer, r io.Reader) error {
	return p.run(ctx, w, r, prose, p.Speller.Fix, func(dst, b []byte, words []word) []byte {
		at := 0
		for _, x := range words {
			if x.bad {
				dst, at = append(append(dst, b[at:x.start]...), x.answer...), x.end
			}
		}
		return append(dst, b[at:]...)
	})
}

// Words reads a word a line, and writes a row for each.
func (p *Proofreader) Words(ctx context.Context, w io.Writer, r io.Reader) error {
	return p.run(ctx, w, r, lines, p.joined("\t"), func(dst, b []byte, words []word) []byte {
		for _, x := range words {
			dst = append(dst, b[x.start:x.end]...)
			switch {
			case !x.bad:
				dst = append(dst, "\tok\n"...)
			case x.answer == "":
				dst = append(dst, "\tbad\n"...)
			default:
				dst = append(append(append(dst, "\tbad\t"...), x.answer...), '\n')
			}
		}
		return dst
	})
}

func (p *Proofreader) joined(separator string) func(string) string {
	return func(word string) string { return strings.Join(p.Speller.Suggest(word, p.Suggestions), separator) }
}

type word struct {
	start, end int
	exempt     bool
	bad        bool
	answer     string
}

// maxRemembered bounds the answers that are kept, since texts repeat their mistakes.
const maxRemembered = 1 << 16

func (p *Proofreader) run(ctx context.Context, w io.Writer, r io.Reader,
	split func([]byte) []word, answer func(string) string, write func(dst, b []byte, words []word) []byte,
) error {
	in, answers := bufio.NewReaderSize(r, 1<<20), map[string]*string{}
	var out []byte
	for {
		b, err := nextPart(in)
		if len(b) == 0 {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		if len(answers) > maxRemembered {
			clear(answers)
		}
		var group errgroup.Group
		group.SetLimit(p.Threads)
		words := split(b)
		for i, x := range words {
			token := string(b[x.start:x.end])
			words[i].bad = !x.exempt && !p.Speller.Correct(token)
			if words[i].bad && answers[token] == nil && ctx.Err() == nil {
				result := new(string)
				answers[token] = result
				group.Go(func() error { *result = answer(token); return nil })
			}
		}
		_ = group.Wait() // no task fails
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for i, x := range words {
			if x.bad {
				words[i].answer = *answers[string(b[x.start:x.end])]
				p.Found.Add(1)
			}
		}
		out = write(out[:0], b, words)
		if _, err := w.Write(out); err != nil {
			return err
		}
		_, _ = in.Discard(len(b)) // it is in the buffer
	}
}

// nextPart returns the whole lines that are at hand, waiting only for the first.
// A line longer than the buffer is cut at a space.
func nextPart(in *bufio.Reader) ([]byte, error) {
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

// prose returns the words of running text that are not code.
func prose(b []byte) (words []word) {
	var quoted, code bool
	var from, to int
	for _, s := range text.AppendSpans(nil, b) {
		start, end := int(s.Start), int(s.End)
		if start >= to {
			// What stands between two spaces is code or prose as a whole.
			from, to = start, len(b)
			if i := bytes.IndexAny(b[from:], " \t\r\n"); i >= 0 {
				to = from + max(i, 1)
			}
			code = isCode(b[from:to])
		}
		if token := b[start:end]; s.Kind == text.Newline {
			quoted = false
		} else if string(token) == "`" {
			quoted = !quoted
		} else if s.Kind == text.Word && !code && !quoted && isPlainWord(mojibake.Mend(token)) {
			words = append(words, word{start: start, end: end})
		}
	}
	return words
}

// isCode knows paths, options, tags, identifiers, calls and mentions.
func isCode(field []byte) bool {
	if bytes.ContainsAny(field, "_=\\<>{}$@#&|~^") || bytes.HasPrefix(field, []byte("--")) || bytes.Contains(field, []byte("()")) {
		return true
	}
	if field[0] == '/' || bytes.Count(field, []byte("/")) > 1 {
		return true
	}
	for i := 0; i+1 < len(field); i++ {
		if next, _ := utf8.DecodeRune(field[i+1:]); field[i] == '.' && unicode.IsLower(next) && (i == 0 || field[i-1] != '.') {
			return true
		}
	}
	return false
}

// isPlainWord leaves out initials, abbreviations, words with digits, and camelCase.
func isPlainWord(token []byte) bool {
	capitals, letters, last := 0, 0, 'A'
	for _, r := range string(token) {
		if text.IsApostrophe(r) {
			break
		} else if unicode.IsDigit(r) || r == '.' || unicode.IsUpper(r) && unicode.IsLower(last) {
			return false
		} else if unicode.IsUpper(r) {
			capitals++
		}
		letters, last = letters+1, r
	}
	const longestAbbreviation = 4
	return letters > 1 && (capitals < letters || letters > longestAbbreviation)
}
