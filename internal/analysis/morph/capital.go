package morph

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// Capitalize gives a proper noun's lemma the capitals of the word that it came
// from: Ankara, ABD, iPhone. Any other lemma comes back as it is.
func Capitalize(lemma, word string, c rank.Choice) string {
	if c.POS != lexicon.Propn || len(word) > rank.MaxBytes {
		return lemma
	}
	typed := []rune(string(text.AppendClean(nil, []byte(word))))
	var out strings.Builder
	for len(lemma) > 0 {
		r, size := utf8.DecodeRuneInString(lemma)
		switch {
		case len(typed) == 0 || !unicode.IsUpper(typed[0]):
			out.WriteString(lemma[:size])
		case typed[0] == 'I' && r == 'i' && c.Flags&rank.ASCII == 0:
			out.WriteByte('I') // Intel has no dot
		default:
			out.WriteRune(unicode.TurkishCase.ToUpper(r))
		}
		lemma, typed = lemma[size:], typed[min(1, len(typed)):]
	}
	return out.String()
}
