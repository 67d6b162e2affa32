package export

import (
	"bytes"
	"strings"

	"golang.org/x/text/cases"
)

// Typesense is a stemming dictionary in JSON Lines, for a field whose locale is tr.
var Typesense = &Format{
	keys:        typesenseKeys,
	keepsSuffix: true,
	holds:       func(string) bool { return true },
	write: func(rules []rule) []byte {
		var b bytes.Buffer
		out := newEncoder(&b)
		for _, r := range rules {
			_ = out.Encode(struct { // strings always encode, and a buffer always takes them
				Word string `json:"word"`
				Root string `json:"root"`
			}{r.key, r.lemma})
		}
		return b.Bytes()
	},
}

// typesenseKeys follows its tokenizer, which folds case with no regard to the locale:
// I is i, and İ is i with a combining dot. It drops ASCII's apostrophe from the
// middle of a word, and keeps the others.
func typesenseKeys(word string) []string {
	key := func(word string) string { return strings.ReplaceAll(cases.Fold().String(word), "'", "") }
	return []string{key(word), key(strings.ReplaceAll(word, "’", "'")), key(plain(word))}
}
