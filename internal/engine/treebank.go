package engine

import (
	"cmp"
	"context"
	"io"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/format/stream"
)

// FillCoNLLU copies a treebank from r to w, with a new LEMMA for every word.
// After a *conllu.Error, the sentences before it have been written.
func (e *Engine) FillCoNLLU(ctx context.Context, w io.Writer, r io.Reader) error {
	return stream.Ordered(ctx, w, e.config.Threads, conllu.NewReader(r).Next, func(chunk conllu.Chunk) ([]byte, error) {
		sentences, malformed := chunk.Parse()
		worker := e.Acquire()
		defer worker.Release()
		out, err := worker.appendFilled(make([]byte, 0, len(chunk.Text)*9/8), sentences)
		return out, cmp.Or(err, malformed)
	})
}

func (w *Worker) appendFilled(dst []byte, sentences []*conllu.Sentence) ([]byte, error) {
	var forms []string
	for _, s := range sentences {
		for _, t := range s.Tokens {
			forms = append(forms, t.Form)
		}
		forms = append(forms, "\n")
	}
	results, err := w.chooseAmong(forms)
	if err != nil {
		return dst, err
	}
	var lemmas []string
	for _, s := range sentences {
		lemmas = lemmas[:0]
		for i, t := range s.Tokens {
			if lemmas, err = w.appendWordLemmas(lemmas, t, results[i]); err != nil {
				return dst, err
			}
		}
		dst, results = s.AppendWith(dst, lemmas), results[len(s.Tokens)+1:]
	}
	return dst, nil
}

// chooseAmong is Choose for separate tokens, on the engine's device if it has one.
func (w *Worker) chooseAmong(tokens []string) ([]*Result, error) {
	b, spans := w.Join(len(tokens), func(i int) string { return tokens[i] })
	var results []*Result
	_, done, err := w.readOnDevice(b, spans, func(tokens []rank.Token) { results = w.resultsOf(b, tokens) })
	if !done && err == nil {
		results = w.Choose(b, spans)
	}
	return results, err
}

// appendWordLemmas appends a lemma for each word of a token; the first has the token's.
func (w *Worker) appendWordLemmas(lemmas []string, t conllu.Token, r *Result) ([]string, error) {
	lemmas = append(lemmas, morph.Capitalize(w.Lemma(r, t.Form), t.Form, r.Choice))
	if len(t.Words) == 1 {
		return lemmas, nil
	}
	language, err := w.engine.language()
	if err != nil {
		return nil, err
	}
	var parts []string
	for _, word := range t.Words[1:] {
		parts = append(parts, word.Form)
	}
	return append(lemmas, language.PartLemmas(&w.readers.Readers[0], t.Form, parts)...), nil
}
