// Package phrase finds headwords of several tokens in text. Only the last word of
// a phrase inflects.
package phrase

import (
	"fmt"
	"strings"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// MaxBytes bounds a phrase as it stands in the text. Twice that is within
// text.Reach, so a long line gives the same phrases wherever it is cut.
const MaxBytes = text.Reach / 2

// Phrase is a headword of several tokens.
type Phrase struct {
	Text  string // in lower case, a verb without -mak
	Lemma string
	POS   lexicon.POS
	Exact bool // it does not inflect
}

// Of returns the phrase of a headword as dictionaries write it.
func Of(headword string) Phrase {
	lemma, verb := CutInfinitive(strings.Join(strings.Fields(string(text.AppendFolded(nil, []byte(headword)))), " "))
	if verb {
		return Phrase{Text: lemma, Lemma: lemma, POS: lexicon.Verb}
	}
	return Phrase{Text: lemma, Lemma: lemma, POS: lexicon.Noun}
}

// Format writes phrases as an image stores them.
func Format(phrases []Phrase) string {
	var b strings.Builder
	for _, p := range phrases {
		fmt.Fprintf(&b, "%s\t%s\t%s\t%t\n", p.Text, p.Lemma, p.POS, p.Exact)
	}
	return b.String()
}

// Parse reverses Format, and passes over what Format cannot have written.
func Parse(s string) (phrases []Phrase) {
	for line := range strings.Lines(s) {
		if f := strings.Split(line, "\t"); len(f) == 4 && lexicon.ParsePOS(f[2]) != lexicon.None {
			phrases = append(phrases, Phrase{f[0], f[1], lexicon.ParsePOS(f[2]), f[3] == "true\n"})
		}
	}
	return phrases
}
