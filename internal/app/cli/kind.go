package cli

import "github.com/govde-nlp/govde/internal/format/table"

// inputKind is the format of an input.
type inputKind int

const (
	inputText inputKind = iota
	inputTokens
	inputCoNLLU
	inputCSV
	inputJSONL
)

// kind goes by the extension. Some are tables only to a user who names a field.
func (in input) kind(hasField bool) inputKind {
	switch extension := in.extension(); {
	case extension == ".conllu":
		return inputCoNLLU
	case extension == ".csv", hasField && (extension == ".tsv" || extension == ".tab"):
		return inputCSV
	case in.namedJSONLines(), hasField && extension == ".json":
		return inputJSONL
	}
	return inputText
}

// table is CSV for all but JSON Lines.
func (k inputKind) table() table.Format {
	if k == inputJSONL {
		return table.JSONL
	}
	return table.CSV
}
