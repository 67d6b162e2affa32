package govde

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/govde-nlp/govde/internal/engine"
)

// Input is the input format of [Lemmatizer.Stream].
type Input int

const (
	// InputText is running text.
	InputText Input = iota

	// InputTokens is a sentence a line, split at ASCII white space only.
	InputTokens

	// InputCoNLLU is a treebank. It is written back with a new LEMMA for every
	// word, stop words too, and with every other byte kept. A proper noun's lemma
	// keeps its capitals. Malformed input is an error with its line number.
	// Its lemmas are in [ConventionTreebank], unless [WithConvention] was given.
	InputCoNLLU
)

// Format is the output format of [Lemmatizer.Stream].
type Format int

const (
	// FormatText is a line for each input line: its lemmas joined by a space,
	// without punctuation.
	FormatText Format = iota

	// FormatTSV is a row for each token (text, lemma, part of speech, flags), and
	// a blank line after each input line.
	FormatTSV

	// FormatJSONL is {"tokens": [...]} for each input line, with each [Token] as
	// encoding/json writes it. Offsets count from the start of the line.
	FormatJSONL
)

// StreamOptions configures [Lemmatizer.Stream]. The zero value reads running
// text and writes [FormatText].
type StreamOptions struct {
	Input Input

	// Format must be left zero for an input that is written back in its own format.
	Format Format
}

// Stream lemmatizes the UTF-8 text of r on all threads and writes the results to w in order. It
// takes little memory however long the input or its lines are, and answers each
// line, or sentence of a treebank, as soon as it has been read.
func (l *Lemmatizer) Stream(ctx context.Context, w io.Writer, r io.Reader, options StreamOptions) error {
	if options.Format < 0 || options.Format > FormatJSONL {
		return fmt.Errorf("there is no format %d", options.Format)
	}
	switch options.Input {
	case InputText, InputTokens:
		return l.engine.Stream(ctx, w, r, engine.StreamConfig{Format: engine.Format(options.Format), Fields: options.Input == InputTokens})
	case InputCoNLLU:
		if options.Format != FormatText {
			return errors.New("CoNLL-U is written back as CoNLL-U, and takes no format")
		}
		return l.engine.FillCoNLLU(ctx, w, r)
	}
	return fmt.Errorf("there is no input format %d", options.Input)
}
