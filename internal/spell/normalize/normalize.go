// Package normalize turns informal or ASCII-typed text into standard Turkish.
//
// Each token is read once, by itself, into the few forms that it may stand for.
// Then the tokens around it, which show how the line was typed, choose among those.
package normalize

import (
	"context"
	"hash/maphash"
	"io"
	"sync"

	"github.com/govde-nlp/govde/internal/analysis/inflect"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

// Normalizer is safe to share between goroutines.
type Normalizer struct {
	*alphabet
	*rules
	model     *rank.Model
	inflector *inflect.Inflector
	fix       func(word string) string
	forms     *formList
	letters   func() *letterModel
	cache     *cache
	readers   sync.Pool
}

// New returns a normalizer. fix returns a speller's correction of a word, or
// the word. It is asked only about unknown words in informal text.
func New(image *automaton.Image, model *rank.Model, fix func(word string) string) (*Normalizer, error) {
	a := newAlphabet(image)
	rules, err := parseRules(a, turkish.Informal)
	if err != nil {
		return nil, err
	}
	inflector, err := inflect.New(image)
	if err != nil {
		return nil, err
	}
	n := &Normalizer{alphabet: a, rules: rules, model: model, inflector: inflector, fix: fix, forms: newFormList(a)}
	n.cache = &cache{seed: maphash.MakeSeed()}
	n.letters = sync.OnceValue(func() *letterModel { return newLetterModel(n.forms.forms) })
	n.readers.New = func() any {
		return &reader{Normalizer: n, batch: rank.NewBatchReader(rank.Reader{Image: image, Model: model})}
	}
	return n, nil
}

// Append appends the standard form of a text of less than 4 GiB.
func (n *Normalizer) Append(dst, text []byte) []byte {
	dst, _ = worker{n, context.Background()}.Process(dst, stream.Piece{Text: text, To: len(text)}) // only a context's end fails it
	return dst
}

// Stream writes a line for each line of r.
func (n *Normalizer) Stream(ctx context.Context, w io.Writer, r io.Reader, config stream.Config) error {
	return stream.Run(ctx, w, r, config, func() stream.Worker { return worker{n, ctx} })
}

// A worker heeds the end of its context within a piece, since the speller may make one slow.
type worker struct {
	normalizer *Normalizer
	ctx        context.Context
}

func (w worker) Process(dst []byte, p stream.Piece) ([]byte, error) {
	r := w.normalizer.readers.Get().(*reader)
	defer w.normalizer.readers.Put(r)
	return r.normalize(w.ctx, dst, p)
}
