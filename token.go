package govde

import (
	"iter"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/text"
)

// A Token is a word, a number, an address or a mark of punctuation.
type Token struct {
	Text  string `json:"text"` // as written
	Lemma string `json:"lemma"`

	// Text is the bytes [Start, End) of the input.
	Start int `json:"start"`
	End   int `json:"end"`

	// POS is the Universal Dependencies part of speech, such as NOUN or PUNCT.
	// ModeGreedy does not know it, and gives words X.
	POS string `json:"pos"`

	// Unknown says that the dictionary has neither the lemma nor a root that forms it.
	Unknown bool `json:"unknown,omitempty"`

	// Guess says that suffixes were taken off an unknown word.
	Guess bool `json:"guess,omitempty"`

	// ASCII says that the word was read as typed without Turkish letters.
	ASCII bool `json:"ascii,omitempty"`

	// Corrected says that the lemma is that of the word's correction; see [WithTypoFixing].
	Corrected bool `json:"corrected,omitempty"`

	// Candidates are the word's other possible lemmas, best first. Only a
	// lemmatizer made [WithCandidates] fills them in.
	Candidates []string `json:"candidates,omitempty"`

	// Features and Morphemes are as in [Reading], and are those of the word's reading in its
	// sentence. Only a lemmatizer made [WithFeatures] fills them in.
	Features  string     `json:"features,omitempty"`
	Morphemes []Morpheme `json:"morphemes,omitempty"`
}

func newToken(w *engine.Worker, s string, start, end int, c *engine.Result) Token {
	var candidates []string
	if w.WantsCandidates() {
		candidates = w.OtherLemmas(c, engine.Bytes(s[start:end]))
	}
	t := Token{
		Text: s[start:end], Lemma: w.Lemma(c, s[start:end]), Start: start, End: end,
		POS: c.POS.String(), Unknown: c.Flags&rank.Unknown != 0, Guess: c.Flags&rank.Guess != 0, ASCII: c.Flags&rank.ASCII != 0,
		Corrected:  c.Flags&rank.Corrected != 0,
		Candidates: candidates,
	}
	if reading := w.Reading(c, engine.Bytes(t.Text)); reading != nil {
		t.Features, t.Morphemes = reading.Features, newMorphemes(t.Text, reading.Morphemes)
	}
	return t
}

// Lemma returns the lemma of one word. An unknown word comes back in lower case.
func (l *Lemmatizer) Lemma(word string) string { return l.Word(word).Lemma }

// Word returns its argument as one token, with no neighbours.
func (l *Lemmatizer) Word(word string) Token {
	if word == "" || len(word) > text.MaxToken {
		return Token{Text: word, Lemma: word, End: len(word), POS: "X", Unknown: true}
	}
	w := l.engine.Acquire()
	defer w.Release()
	b := engine.Bytes(word)
	return newToken(w, word, 0, len(word), w.Choose(b, []text.Span{{End: uint32(len(b)), Kind: text.KindOf(b)}})[0])
}

// Tokens yields the tokens of a text, punctuation included. It allocates
// nothing for each, unless [WithCandidates] was given.
func (l *Lemmatizer) Tokens(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		w := l.engine.Acquire()
		defer w.Release()
		for at := 0; at < len(s); {
			b := engine.Bytes(s[at : at+partSize(s[at:])])
			spans := w.Split(b, false)
			w.FindPhrases(b, spans)
			spans, results := w.Joined(spans, 0, w.Choose(b, spans))
			for i, c := range results {
				span := spans[i]
				if span.Kind != text.Newline && !c.Stop() && !yield(newToken(w, s, at+int(span.Start), at+int(span.End), c)) {
					return
				}
			}
			at += len(b)
		}
	}
}

// partSize returns how much of s to split at once: some whole lines, or else as
// much of one as 32-bit offsets allow.
func partSize(s string) int {
	const least, most = 32 << 10, 1 << 30
	if len(s) <= least {
		return len(s)
	}
	if i := strings.IndexByte(s[least:min(len(s), most)], '\n'); i >= 0 {
		return least + i + 1
	}
	if len(s) <= most {
		return len(s)
	}
	if i := strings.LastIndexByte(s[:most], ' '); i > 0 {
		return i
	}
	return text.Boundary(engine.Bytes(s), most)
}
