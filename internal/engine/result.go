package engine

import (
	"slices"
	"unsafe"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/text"
)

// Result is one reading of a token, ready to write out. A token's options lie
// next to each other, best first. A Result fills one cache line, and may be
// shared: never write to one that a Worker returns.
type Result struct {
	key  key
	item [itemSize]byte // what the text format writes: a space and the lemma, or nothing
	rank.Option
	size  uint8 // of item; or notSpelled
	marks marks
	shape rank.Shape
	place uint8 // the number of options, times 16, plus this one's index
}

const itemSize = 20

// notSpelled is the size of an item that does not fit, or is a line's end.
const notSpelled = 0xff

type marks uint8

const (
	isStopWord marks = 1 << iota // and those are dropped
	isPunctuation
	endsSentence
	hasOptions
	hasOtherLemma // or an option that is dropped, where this one is not
	isPhrase      // and the ID is its number
)

// Stop reports whether the token is a stop word that is to be dropped.
func (r *Result) Stop() bool { return r.marks&isStopWord != 0 }

// Punctuation reports whether the token is left out where only lemmas are wanted.
func (r *Result) Punctuation() bool { return r.marks&isPunctuation != 0 }

// Options returns all the options of r's token, best first by itself.
func (r *Result) Options() []Result {
	first := (*Result)(unsafe.Add(unsafe.Pointer(r), -int(r.place%16)*int(unsafe.Sizeof(*r))))
	return unsafe.Slice(first, r.place/16)
}

func (r *Result) neighbourInfo() rank.NeighbourInfo {
	return rank.NeighbourInfo{Key: r.Key, Class: r.Class, Shape: r.shape, Flags: r.Flags}
}

// describe fills in one result for each option of a settled word.
func (e *Engine) describe(results []Result, word *rank.Word, kind text.Kind, token []byte) {
	var common marks
	if text.IsPunctuation(kind, token) {
		if common = isPunctuation; kind != text.Symbol && rank.Ends(token) {
			common |= endsSentence
		}
	}
	if common&isPunctuation != 0 && word.Options[0].ID&rank.Outside == 0 && e.Image.Base != 0 {
		common &^= isPunctuation // the user lists it, as in "% => yüzde"
	}
	for i := range results {
		r := &results[i]
		r.Option, r.size, r.marks, r.shape, r.place = word.Options[i], notSpelled, common, word.Shape, uint8(len(results)*16+i)
		// No verb is a stop word, so that de, "too", goes and de, "say", stays.
		if uint(r.ID) < uint(len(e.stop)) && e.stop[r.ID] && r.POS != lexicon.Verb {
			r.marks |= isStopWord
		}
		if first := &results[0]; i > 0 && (r.ID != first.ID || r.Stop() != first.Stop()) {
			first.marks |= hasOptions | hasOtherLemma
		} else if i > 0 {
			first.marks |= hasOptions
		}
	}
}

// spell fills in the item of a result that will be used again.
func (w *Worker) spell(r *Result, kind text.Kind, token []byte) {
	if kind == text.Newline {
		return
	} else if r.marks&(isStopWord|isPunctuation) != 0 {
		r.size = 0
	} else if w.scratch = rank.AppendLemma(w.scratch[:0], w.readers.Readers[0].Image, r.ID, token); len(w.scratch) < len(r.item) &&
		(w.Image.Base == 0 || !slices.Contains(w.scratch, ' ')) {
		r.item[0], r.size = ' ', uint8(1+copy(r.item[1:], w.scratch))
	}
}

// appendLemma appends the lemma of a token.
func (w *Worker) appendLemma(dst []byte, r *Result, token []byte) []byte {
	if r.size != 0 && r.size != notSpelled {
		return append(dst, r.item[1:r.size]...)
	}
	if r.Punctuation() {
		return append(dst, token...)
	} else if r.marks&isPhrase != 0 {
		return append(dst, w.phrases.Phrases[r.ID].Lemma...)
	}
	return rank.AppendLemma(dst, w.Image, r.ID, token)
}
