package export

import (
	"strings"
	"unicode"
)

// Postgres is a file for the synonym template. It has no escapes: white space ends
// a lemma, and a * after one asks for a prefix search.
var Postgres = &Format{
	keys: postgresKeys,
	holds: func(lemma string) bool {
		return !strings.ContainsFunc(lemma, unicode.IsSpace) && !strings.HasSuffix(lemma, "*")
	},
	write: func(rules []rule) []byte { return columns(rules, " ") },
}

// postgresKeys adds what locales other than Turkish make of a word: there I is i,
// like İ. The parser ends a word at an apostrophe.
func postgresKeys(word string) []string {
	return append(luceneKeys(word), strings.ToLower(stem(word)))
}
