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
	// [WithFeatures] fills empty UPOS and FEATS too.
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

	// FormatCoNLLU is a block for each of the [Sentences], or for each line of [InputTokens],
	// with sent_id, text, LEMMA, UPOS, FEATS and SpaceAfter=No. Every word has a row, stop
	// words too. Its lemmas are in [ConventionTreebank], unless [WithConvention] was given.
	FormatCoNLLU
)

// StreamOptions configures [Lemmatizer.Stream]. The zero value reads running
// text and writes [FormatText].
type StreamOptions struct {
	Input Input

	// Format must be zero or [FormatCoNLLU] for [InputCoNLLU].
	Format Format

	// SplitLines makes every line break end a sentence of [FormatCoNLLU], for text with
	// a headline or a message a line. Otherwise a single line break counts as a space.
	SplitLines bool
}

// Stream lemmatizes the UTF-8 text of r on all threads and writes the results to w in order. It
// takes little memory however long the input or its lines are, and answers each
// line, or sentence of a treebank, as soon as it has been read. A sentence of running text
// waits for the word after it, or for a line break that ends it.
func (l *Lemmatizer) Stream(ctx context.Context, w io.Writer, r io.Reader, options StreamOptions) error {
	if options.Format < 0 || options.Format > FormatCoNLLU {
		return fmt.Errorf("there is no format %d", options.Format)
	}
	if options.SplitLines && (options.Format != FormatCoNLLU || options.Input == InputCoNLLU) {
		return errors.New("SplitLines is for text that is written as FormatCoNLLU")
	}
	switch options.Input {
	case InputText, InputTokens:
		return l.engine.Stream(ctx, w, r, engine.StreamConfig{
			Format: engine.Format(options.Format), Fields: options.Input == InputTokens, SplitLines: options.SplitLines,
		})
	case InputCoNLLU:
		if options.Format != FormatText && options.Format != FormatCoNLLU {
			return errors.New("CoNLL-U is written back as CoNLL-U, and takes no other format")
		}
		return l.engine.FillCoNLLU(ctx, w, r)
	}
	return fmt.Errorf("there is no input format %d", options.Input)
}
