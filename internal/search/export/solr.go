package export

import "strings"

// Solr is a dictionary for StemmerOverrideFilterFactory: a key, a tab and the rest of the line.
var Solr = &Format{
	keys:  luceneKeys,
	holds: func(lemma string) bool { return !strings.ContainsAny(lemma, "\r\n") },
	write: func(rules []rule) []byte { return columns(rules, "\t") },
}

// luceneKeys is a word after the apostrophe filter and the Turkish lower-case filter.
func luceneKeys(word string) []string {
	word = stem(word)
	return []string{lowerTurkish(word), plain(word)}
}

// columns writes a rule on each line.
func columns(rules []rule, separator string) (b []byte) {
	for _, r := range rules {
		b = append(b, r.key+separator+r.lemma+"\n"...)
	}
	return b
}
