package cli

import (
	"errors"
	"io"

	"github.com/govde-nlp/govde/internal/format/trec"
	"github.com/govde-nlp/govde/internal/search/index"
)

// namedJSONLines reports whether the input's extension is one of JSON Lines.
func (in input) namedJSONLines() bool {
	return in.extension() == ".jsonl" || in.extension() == ".ndjson"
}

// readRecords reads JSON Lines of documents or of queries, which have the same fields.
// An error of use is given the line only if the record is at fault.
func readRecords(in input, bar *progress, use func(index.Document) error) error {
	return in.read(bar, func(r io.Reader) error {
		var failed error
		err := trec.EachRecord(r, in.name(), func(record trec.Record) error {
			failed = use(index.Document(record))
			return failed
		})
		if failed != nil && !errors.As(failed, new(index.Refusal)) {
			return failed
		}
		return err
	})
}
