package engine

import (
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

// treebankEngine holds the engine that fills CoNLL-U for one whose convention was left
// to the default. It is made on first use.
type treebankEngine struct {
	mu     sync.Mutex
	engine *Engine
	closed bool
}

func (t *treebankEngine) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	if t.engine != nil {
		t.engine.Close()
	}
}

// forCoNLLU returns e, or its like in the treebank convention if none was chosen.
func (e *Engine) forCoNLLU() (*Engine, error) {
	if e.config.Convention != 0 || e.config.LemmaConvention() == grammar.Treebank {
		return e, nil
	}
	t := &e.treebank
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.engine != nil {
		return t.engine, nil
	}
	config := e.config
	config.Convention = grammar.Treebank
	if config.Fallback != nil {
		config.Fallback = func(err error) { _ = e.deviceError(err) } // so that the user is told once
	}
	made, err := New(config)
	if err != nil {
		return nil, err
	}
	if t.closed {
		made.Close()
	}
	t.engine = made
	return made, nil
}

// FillCoNLLU copies a treebank from r to w, with a new LEMMA for every word, in the
// treebank convention unless another was chosen.
// After a *conllu.Error, the sentences before it have been written.
func (e *Engine) FillCoNLLU(ctx context.Context, w io.Writer, r io.Reader) error {
	filler, err := e.forCoNLLU()
	if err != nil {
		return err
	}
	return stream.Ordered(ctx, w, e.config.Threads, conllu.NewReader(r).Next, func(chunk conllu.Chunk) ([]byte, error) {
		sentences, malformed := chunk.Parse()
		worker := filler.Acquire()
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
