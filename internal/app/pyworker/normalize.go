package pyworker

import (
	"context"
	"strings"
)

// normalize answers with each text in standard Turkish. Context never crosses a line,
// and no line is added or removed, so the texts can be one job.
func (w *worker) normalize(ctx context.Context, texts []string) (f frame, err error) {
	normalizer, err := w.config.Normalizer()
	if err != nil {
		return f, err
	}
	var out strings.Builder
	if err := normalizer.Stream(ctx, &out, strings.NewReader(strings.Join(texts, "\n")+"\n")); err != nil {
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
