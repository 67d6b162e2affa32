package proofread

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// A Misspelling is the word at the bytes [Start, End) of a text.
type Misspelling struct {
	Text        string   `json:"text"`
	Start       int      `json:"start"`
	End         int      `json:"end"`
	Suggestions []string `json:"suggestions"` // best first, and never nil
}

// Find returns the words that Report would write about a text.
func (p *Proofreader) Find(ctx context.Context, text string) ([]Misspelling, error) {
	all := []Misspelling{}
	err := p.read(ctx, strings.NewReader(text), func(piece part, found []finding) error {
		suggestions, err := p.suggestAll(ctx, found)
		for i, f := range found {
			all = append(all, Misspelling{f.text, piece.offset + f.start, piece.offset + f.end, suggestions[i]})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return all, nil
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
	return p.read(ctx, r, func(piece part, found []finding) error {
		suggestions, err := p.suggestAll(ctx, found)
		if err != nil {
			return err
		}
		var out []byte
		at := 0
		for i, f := range found {
			advance(piece.text[at:f.start])
			out = fmt.Appendf(out, "%s:%d:%d: %s: %s\n", name, line, column, f.text, strings.Join(suggestions[i], ", "))
			at = f.start
		}
		advance(piece.text[at:])
		_, err = w.Write(out)
		return err
	})
}

func (p *Proofreader) suggestAll(ctx context.Context, found []finding) ([][]string, error) {
	suggestions := make([][]string, len(found))
	return suggestions, p.inParallel(ctx, len(found), func(i int) { suggestions[i] = p.suggest(found[i].text) })
}
