package pyworker

import (
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/govde-nlp/govde/internal/spell/proofread"
)

// suggest answers with up to n spellings, and with none if the word is right.
func (w *worker) suggest(word string, n uint32) (f frame, err error) {
	speller, err := w.config.Speller()
	if err == nil && !speller.Correct(word) {
		f.strings, _ = speller.Suggest(word, limit(n))
	}
	return f, err
}

// check gives a row for each misspelling: up to n suggestions, and the numbers start,
// end and count of suggestions.
func (w *worker) check(ctx context.Context, texts []string, n uint32) (frame, error) {
	speller, err := w.config.Speller()
	if err != nil {
		return frame{}, err
	}
	p := proofread.Proofreader{Speller: speller, Suggestions: limit(n)}
	return w.each(ctx, texts, func(ctx context.Context, t *table, text string) error {
		found, err := p.Find(ctx, text)
		at := offsets{text: text}
		for _, m := range found {
			t.addRow(m.Suggestions, at.of(m.Start), at.of(m.End), uint32(len(m.Suggestions)))
		}
		return err
	})
}

// fix answers with each text, corrected. No text is evidence about another, but a
// mistake that they share is looked into once.
func (w *worker) fix(ctx context.Context, texts []string) (f frame, err error) {
	speller, err := w.config.Speller()
	if err != nil {
		return f, err
	}
	threads := max(w.config.Threads, 1)
	p := proofread.Proofreader{Speller: speller, Threads: threads / max(len(texts), 1)}
	fixed := make([]string, len(texts))
	var group errgroup.Group
	group.SetLimit(threads)
	for i, text := range texts {
		group.Go(func() error {
			var out strings.Builder
			err := p.Fix(ctx, &out, strings.NewReader(text))
			fixed[i] = out.String()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return f, err
	}
	return frame{strings: fixed}, nil
}
