package pyworker

import (
	"bytes"
	"context"
	"strings"
	"sync"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/format/stream"
)

// lemmatize answers with a pickle of each text's lemmas. The batches of one call
// share a number, and the client reads their answers in order with one unpickler.
func (w *worker) lemmatize(ctx context.Context, call uint32, texts []string) (frame, error) {
	// Context never crosses a line, so the texts can be one job.
	w.text = w.text[:0]
	for _, text := range texts {
		w.text = append(append(w.text, text...), '\n')
	}
	w.memo.resume(call)
	w.pickler.begin()
	write := w.writeSpans
	if w.config.BeyondIDs {
		write = w.writeStream
	}
	if err := write(ctx, texts); err != nil {
		return frame{}, err
	}
	return frame{kind: kindPickle, strings: []string{w.pickler.end()}}, nil
}

// writeSpans works in parts, and writes the lemmas of one while it finds those of the next.
func (w *worker) writeSpans(ctx context.Context, texts []string) (err error) {
	var writing sync.WaitGroup
	defer writing.Wait()
	rest := w.text
	for turn := 0; len(texts) > 0; turn ^= 1 {
		count, size := 0, 0
		for count < len(texts) && size < max(w.config.Threads, 1)*stream.DefaultPieceSize {
			size += len(texts[count]) + 1
			count++
		}
		part := texts[:count]
		w.spans[turn], err = w.config.Lemmatizer.AppendSpans(ctx, w.spans[turn][:0], rest[:size])
		if err != nil {
			return err
		}
		texts, rest = texts[count:], rest[size:]
		writing.Wait()
		if len(texts) == 0 {
			w.writePart(part, w.spans[turn])
		} else {
			writing.Go(func() { w.writePart(part, w.spans[turn]) })
		}
	}
	return nil
}

func (w *worker) writePart(texts []string, spans []govde.Span) {
	m := &w.memo
	var start uint32
	for _, text := range texts {
		end := start + uint32(len(text))
		w.pickler.openList()
		for ; len(spans) > 0 && spans[0].Start < end; spans = spans[1:] {
			span := spans[0]
			if uint(span.ID) < uint(len(m.byID)) && m.byID[span.ID] != 0 {
				w.pickler.get(m.byID[span.ID])
				continue
			}
			lemma := w.config.Lemmatizer.LemmaOf(span.ID, text[span.Start-start:span.End-start])
			w.pickler.add(strings.ReplaceAll(lemma, " ", "_")) // as govde lemma writes it
			// Other lemmas are cheaper to send again than to look for.
			if span.ID.Known() {
				w.pickler.put(m.addID(span.ID))
			}
		}
		w.pickler.closeList()
		start = end + 1
	}
}

// writeStream takes the lemmas from the text format, which has a line for each line.
func (w *worker) writeStream(ctx context.Context, texts []string) error {
	var out bytes.Buffer
	if err := w.config.Lemmatizer.Stream(ctx, &out, bytes.NewReader(w.text), govde.StreamOptions{}); err != nil {
		return err
	}
	rest := out.Bytes()
	for _, text := range texts {
		w.pickler.openList()
		for range strings.Count(text, "\n") + 1 {
			var line []byte
			line, rest, _ = bytes.Cut(rest, []byte("\n"))
			for lemma := range bytes.SplitSeq(line, []byte(" ")) {
				if len(lemma) > 0 {
					w.writeLemma(lemma)
				}
			}
		}
		w.pickler.closeList()
	}
	return nil
}

func (w *worker) writeLemma(lemma []byte) {
	place, sent := w.memo.byText[string(lemma)]
	if sent {
		w.pickler.get(place)
		return
	}
	text := string(lemma)
	w.pickler.add(text)
	w.pickler.put(w.memo.addText(text))
}
