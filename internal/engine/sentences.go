package engine

import (
	"context"
	"io"

	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/text/sentence"
)

// sentenceBatch is sentences that one thread turns into CoNLL-U.
type sentenceBatch struct {
	sentences []sentence.Sentence
	firstID   int64
}

// streamSentences is Stream for the CoNLLU format. One goroutine finds and numbers the
// sentences, and each is read by itself, so the threads cannot change the output.
func (e *Engine) streamSentences(ctx context.Context, w io.Writer, r io.Reader, c StreamConfig) error {
	tagger, err := e.forCoNLLU(true)
	if err != nil {
		return err
	}
	if c.Sentences == nil {
		c.Sentences = new(int64)
	}
	reader := sentence.NewReader(r, c.breaks())
	next := func() (sentenceBatch, error) {
		sentences, err := reader.Next()
		batch := sentenceBatch{sentences, *c.Sentences + 1}
		*c.Sentences += int64(len(sentences))
		return batch, err
	}
	return stream.Ordered(ctx, w, e.config.Threads, next, func(batch sentenceBatch) ([]byte, error) {
		worker := tagger.Acquire()
		defer worker.Release()
		var out []byte
		var rows []conllu.Row
		for i, s := range batch.sentences {
			rows = worker.appendRows(rows[:0], s, c.Fields)
			out = conllu.AppendSentence(out, batch.firstID+int64(i), rows)
		}
		return out, nil
	})
}

func (c StreamConfig) breaks() sentence.Breaks {
	switch {
	case c.Fields:
		return sentence.OnlyLines
	case c.SplitLines:
		return sentence.Lines
	}
	return sentence.Paragraphs
}

// appendRows appends a row for each token of a sentence.
func (w *Worker) appendRows(rows []conllu.Row, s sentence.Sentence, fields bool) []conllu.Row {
	b := []byte(s.Text)
	replace(b, '\n', ' ') // or a line break would hide a word's neighbours
	spans := w.Split(b, fields)
	w.FindPhrases(b, spans)
	spans, results := w.Joined(spans, 0, w.Choose(b, spans))
	for i, span := range spans {
		form := s.Text[span.Start:span.End]
		glued := s.Glued
		if i+1 < len(spans) {
			glued = span.End == spans[i+1].Start
		}
		rows = append(rows, conllu.Row{Form: form, Annotation: w.annotate(results[i], form), Glued: glued})
	}
	return rows
}
