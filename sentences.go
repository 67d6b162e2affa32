package govde

import (
	"iter"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/text/sentence"
)

// A Sentence is the bytes [Start, End) of a text, without the white space around them.
type Sentence struct {
	Text       string
	Start, End int
}

// Sentences yields the sentences of running text. It knows abbreviations, initials,
// ordinals, quotations, brackets and ellipses. A blank line always ends a sentence, and a
// single line break counts as a space. A sentence of more than 8 KiB is cut.
func Sentences(text string) iter.Seq[Sentence] {
	return func(yield func(Sentence) bool) {
		for at := 0; ; {
			start, end := sentence.Next(engine.Bytes(text[at:]), true, sentence.Paragraphs)
			s := Sentence{Text: text[at+start : at+end], Start: at + start, End: at + end}
			if s.Text == "" || !yield(s) {
				return
			}
			at = s.End
		}
	}
}
