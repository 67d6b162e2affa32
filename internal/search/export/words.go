package export

import (
	"slices"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/text"
)

// parts splits a token where all the engines do, as at the hyphen of e-postalar,
// and returns the parts that have a letter before any apostrophe.
func parts(token string) []string {
	all := strings.FieldsFunc(token, func(r rune) bool {
		const zeroWidthSpace = '\u200b' // the one invisible character that ends a word for them
		return r == zeroWidthSpace ||
			!unicode.In(r, unicode.L, unicode.Nd, unicode.M) && !text.IsApostrophe(r) && !text.IsInvisible(r)
	})
	return slices.DeleteFunc(all, func(part string) bool { return !strings.ContainsFunc(stem(part), unicode.IsLetter) })
}

// stem returns a word up to its first apostrophe.
func stem(word string) string {
	if i := strings.IndexFunc(word, text.IsApostrophe); i >= 0 {
		return word[:i]
	}
	return word
}

// lowerTurkish is Lucene's Turkish lower case, which composes no accent but the dot of İ.
func lowerTurkish(word string) string {
	return strings.ToLowerSpecial(unicode.TurkishCase, strings.ReplaceAll(word, "I\u0307", "i"))
}

// plain returns a word as a query would have it: in lower case, with accents composed.
func plain(word string) string {
	return string(text.AppendFolded(nil, []byte(word)))
}

var withoutCircumflexes = strings.NewReplacer("â", "a", "î", "i", "û", "u")

// spellings returns ways to type a lemma, some of which may be other words.
func spellings(lemma string) (all []string) {
	for _, word := range []string{lemma, withoutCircumflexes.Replace(lemma)} {
		letters := []rune(word)
		first, rest := letters[0], string(letters[1:])
		all = append(all, word, strings.ToUpperSpecial(unicode.TurkishCase, word),
			string(unicode.TurkishCase.ToUpper(first))+rest,
			string(unicode.ToUpper(first))+rest) // as in Intel
	}
	slices.Sort(all)
	return slices.Compact(all)
}
