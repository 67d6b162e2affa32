// Package proofread runs a speller over text that is mostly right. It finds the
// prose among the markup, weighs each correction against the chance that the word
// is a name or a term, and writes a report, the corrected text or a diff.
package proofread

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/govde-nlp/govde/internal/spell"
)

// A Proofreader holds the settings of a run. It is safe to share between goroutines.
type Proofreader struct {
	Speller       *spell.Speller
	Suggestions   int
	Threads       int  // below 2, the work is done on the calling goroutine
	All           bool // report the words that look like names and terms too
	IndentedProse bool // an indented paragraph is prose, and not Markdown's code

	found       atomic.Int64
	corrections memo[spell.Correction]
	suggestions memo[[]string]
}

// Found returns the number of misspelled words so far.
func (p *Proofreader) Found() int64 { return p.found.Load() }

// read calls use with each part of a text, and the misspelled words in it.
func (p *Proofreader) read(ctx context.Context, r io.Reader, use func(part, []finding) error) error {
	m := markup{parser: markdownParser}
	if p.IndentedProse {
		m.parser = plainParser
	}
	return eachPart(r, func(piece part) error {
		tokens := tokenize(piece.text, m.prose(piece))
		if err := p.inParallel(ctx, len(tokens), func(i int) { p.lookUp(&tokens[i]) }); err != nil {
			return err
		}
		found := judge(tokens, p.All)
		p.found.Add(int64(len(found)))
		return use(piece, found)
	})
}

// lookUp asks the speller about a token by itself.
func (p *Proofreader) lookUp(t *token) {
	if !t.checkable() || p.Speller.Correct(t.text) || t.suffix != "" && p.Speller.Correct(t.text+t.suffix) {
		return
	}
	t.unknown = true
	t.best = p.corrections.get(t.text, p.correct)
	t.plainStem = hasApostrophe(t.text) && p.Speller.Correct(stemOf(t.text))
	t.change = changeOf(t)
}

func (p *Proofreader) correct(word string) spell.Correction {
	best, _ := p.Speller.Best(word)
	return best
}

func (p *Proofreader) suggest(word string) []string {
	return p.suggestions.get(word, func(word string) []string {
		suggestions, _ := p.Speller.Suggest(word, p.Suggestions)
		return append([]string{}, suggestions...)
	})
}

// inParallel calls do with each number below n, until ctx ends.
func (p *Proofreader) inParallel(ctx context.Context, n int, do func(i int)) error {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var others sync.WaitGroup
	for range min(p.Threads, n) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return ctx.Err()
}
