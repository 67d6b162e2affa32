package govde

import (
	"context"
	"io"
	"strings"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/format/stream"
	"github.com/govde-nlp/govde/internal/spell"
	"github.com/govde-nlp/govde/internal/spell/normalize"
)

// A Normalizer turns informal or ASCII-typed text into standard Turkish. It keeps
// letter case, emoji, tags, addresses, spacing and lines. It is safe to share
// between goroutines.
type Normalizer struct {
	normalizer *normalize.Normalizer
	threads    int
}

// NewNormalizer returns a normalizer. Of the options, it heeds [WithThreads] and
// those that change the dictionary, the model or the convention.
func NewNormalizer(options ...Option) (*Normalizer, error) {
	s, err := apply(options)
	if err != nil {
		return nil, err
	}
	e, err := engine.New(s.Language())
	if err != nil {
		return nil, err
	}
	speller, err := spell.New(e.Image, e.Model)
	if err != nil {
		return nil, err
	}
	n, err := normalize.New(e.Image, e.Model, speller.Likely)
	if err != nil {
		return nil, err
	}
	return &Normalizer{n, s.Threads}, nil
}

// Normalize returns the standard form of a text.
func (n *Normalizer) Normalize(text string) string {
	if len(text) <= stream.DefaultPieceSize {
		return string(n.normalizer.Append(nil, []byte(text)))
	}
	var out strings.Builder
	_ = n.Stream(context.Background(), &out, strings.NewReader(text+"\n")) // neither end can fail
	return strings.TrimSuffix(out.String(), "\n")
}

// Stream normalizes the UTF-8 text of r on all threads, and writes a line to w for
// each line. It takes bounded memory however long the input or its lines are.
func (n *Normalizer) Stream(ctx context.Context, w io.Writer, r io.Reader) error {
	return n.normalizer.Stream(ctx, w, r, stream.Config{Threads: n.threads})
}
