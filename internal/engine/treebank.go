package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/lang/grammar"
)

// treebankEngine holds the engines that write CoNLL-U for one whose own configuration
// does not suit that. They are made on first use.
type treebankEngine struct {
	mu      sync.Mutex
	engines map[bool]*Engine // by whether they have Features
	closed  bool
}

func (t *treebankEngine) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, e := range t.engines {
		e.Close()
	}
}

// forCoNLLU returns e, or its like for CoNLL-U: in the treebank convention if none was
// chosen, with plain lemmas, with a row for each word, and with Features if asked.
func (e *Engine) forCoNLLU(features bool) (*Engine, error) {
	config := e.config
	if features && config.Mode == Greedy {
		return nil, errors.New("the greedy mode reads no suffixes, so it has no features for CoNLL-U; use the context mode or the word mode")
	}
	config.Convention = cmp.Or(config.Convention, grammar.Treebank)
	sameConvention := config.LemmaConvention() == e.config.LemmaConvention()
	joinsWords := features && (config.JoinPhrases || len(config.Phrases) > 0)
	if sameConvention && features == config.Features && !config.KeepNegation && !joinsWords {
		return e, nil
	}
	t := &e.treebank
	t.mu.Lock()
	defer t.mu.Unlock()
	if made := t.engines[features]; made != nil {
		return made, nil
	}
	config.KeepNegation = false
	config.JoinPhrases, config.Phrases = false, nil
	if features {
		config.Features, config.LemmasOnly = true, false
		config.Device = nil
	}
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
	if t.engines == nil {
		t.engines = map[bool]*Engine{}
	}
	t.engines[features] = made
	return made, nil
}

// FillCoNLLU copies a treebank from r to w, with a new LEMMA for every word, in the
// treebank convention unless another was chosen. With Features it fills empty UPOS and FEATS too.
// After a *conllu.Error, the sentences before it have been written.
func (e *Engine) FillCoNLLU(ctx context.Context, w io.Writer, r io.Reader) error {
	filler, err := e.forCoNLLU(e.config.Features)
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
	var annotations []conllu.Annotation
	for _, s := range sentences {
		annotations = annotations[:0]
		for i, t := range s.Tokens {
			annotations, err = w.annotateWords(annotations, t, results[i])
			if err != nil {
				return dst, err
			}
		}
		dst, results = s.AppendWith(dst, annotations), results[len(s.Tokens)+1:]
	}
	return dst, nil
}

// chooseAmong is Choose for separate tokens, on the engine's device if it has one.
func (w *Worker) chooseAmong(tokens []string) ([]*Result, error) {
	b, spans := w.Join(len(tokens), func(i int) string { return tokens[i] })
	if w.engine.config.Features { // a device chooses no whole readings
		return w.Choose(b, spans), nil
	}
	var results []*Result
	_, done, err := w.readOnDevice(b, spans, func(tokens []rank.Token) { results = w.resultsOf(b, tokens) })
	if !done && err == nil {
		results = w.Choose(b, spans)
	}
	return results, err
}
