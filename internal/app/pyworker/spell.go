package pyworker

import (
	"context"
	"strings"
	"sync/atomic"

	"github.com/govde-nlp/govde/internal/spell/proofread"
)

// suggest answers with up to n spellings, and with none if the word is right.
func (w *worker) suggest(word string, n uint32) (f frame, err error) {
	speller, err := w.config.Speller()
	if err == nil && !speller.Correct(word) {
		f.strings = speller.Suggest(word, limit(n))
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
	return w.each(ctx, texts, func(ctx context.Context, t *table, text string) error {
		found, err := proofread.Find(ctx, speller, text, limit(n))
		at := offsets{text: text}
		for _, m := range found {
			t.addRow(m.Suggestions, at.of(m.Start), at.of(m.End), uint32(len(m.Suggestions)))
		}
		return err
	})
}

// fix answers with each text, corrected. The texts are one job, so that a mistake
// that they share is looked into once; a correction never adds or removes a line.
func (w *worker) fix(ctx context.Context, texts []string) (f frame, err error) {
	speller, err := w.config.Speller()
	if err != nil {
		return f, err
	}
	p := proofread.Proofreader{Speller: speller, Threads: max(w.config.Threads, 1), Found: new(atomic.Int64)}
	var out strings.Builder
	if err := p.Fix(ctx, &out, strings.NewReader(strings.Join(texts, "\n")+"\n")); err != nil {
		return f, err
	}
	lines := strings.Split(out.String(), "\n")
	for _, text := range texts {
		count := strings.Count(text, "\n") + 1
		f.strings = append(f.strings, strings.Join(lines[:count], "\n"))
		lines = lines[count:]
	}
	return f, nil
}
