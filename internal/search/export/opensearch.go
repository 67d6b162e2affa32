package export

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

// OpenSearch is the body of a request that creates an index, in Elasticsearch too.
// Its stemmer_override rules have no escape for their two separators.
var OpenSearch = &Format{
	keys:  luceneKeys,
	holds: func(lemma string) bool { return !strings.Contains(lemma, ",") && !strings.Contains(lemma, "=>") },
	write: func(rules []rule) []byte {
		var b bytes.Buffer
		out := newEncoder(&b)
		out.SetIndent("", " ")
		_ = out.Encode(object{"settings": indexSettings(rules)}) // strings always encode, and a buffer always takes them
		return b.Bytes()
	},
}

type object = map[string]any

// newEncoder leaves => readable.
func newEncoder(b *bytes.Buffer) *json.Encoder {
	out := json.NewEncoder(b)
	out.SetEscapeHTML(false)
	return out
}

func indexSettings(rules []rule) object {
	analyzer := func(last ...string) object {
		return object{
			"type":        "custom",
			"char_filter": []string{"govde_apostrophes", "govde_number_suffixes", "govde_run_ons"},
			"tokenizer":   "standard",
			"filter":      append([]string{"apostrophe", "govde_lowercase", "govde_stop"}, last...),
		}
	}
	replace := func(pattern, replacement string) object {
		return object{"type": "pattern_replace", "pattern": pattern, "replacement": replacement}
	}
	overrides := make([]string, len(rules))
	for i, r := range rules {
		overrides[i] = r.key + " => " + r.lemma
	}
	hybrid, lemma := analyzer("govde_lemma_and_prefix"), analyzer("govde_rules", "govde_snowball")

	return object{
		// BM25 would count both terms of a word in the average length, but only one in
		// a document's own, and so take every document for a short one.
		"similarity": object{"default": object{"type": "BM25", "discount_overlaps": false}},
		"analysis": object{
			"analyzer": object{"default": hybrid, "govde_hybrid": hybrid, "govde_lemma": lemma},
			"char_filter": object{
				"govde_apostrophes": replace("["+apostrophes()+"]", "'"),
				// The tokenizer makes two tokens of 2010'da, and one of geldi.Sonra.
				"govde_number_suffixes": replace(`(?<=\d)'\p{L}+`, ""),
				"govde_run_ons":         replace(`(?<=\p{Ll}{2})[.:](?=\p{Lu})`, " "),
			},
			"filter": object{
				"govde_lowercase": object{"type": "lowercase", "language": "turkish"},
				"govde_stop":      object{"type": "stop", "stopwords": stopWords(rules)},
				"govde_rules":     object{"type": "stemmer_override", "rules": overrides},
				"govde_snowball":  object{"type": "stemmer", "language": "turkish"}, // for words without a rule
				"govde_five":      object{"type": "truncate", "length": 5},
				"govde_star":      replace("$", "*"), // keeps a prefix apart from a lemma of five letters
				"govde_lemma_and_prefix": object{
					"type": "multiplexer", "preserve_original": false,
					"filters": []string{"govde_rules, govde_snowball", "govde_five, asciifolding, govde_star"},
				},
			},
		},
	}
}

// apostrophes returns the characters that stand for one. All have 16 bits.
func apostrophes() string {
	var all []rune
	for r := range rune(1 << 16) {
		if text.IsApostrophe(r) {
			all = append(all, r)
		}
	}
	return string(all)
}

// stopWords has inflected forms too, since they must go before a prefix is made of them.
func stopWords(rules []rule) (words []string) {
	for _, fields := range lexicon.Lines(turkish.StopWords) {
		words = append(words, fields[0])
	}
	for _, r := range rules {
		if r.stop {
			words = append(words, r.key)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
