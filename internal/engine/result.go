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
	size  uint8 // of item; or noItem
	marks marks
	shape rank.Shape
	place place
}

const itemSize = 20

// place says which of its token's options a result is, and how many there are.
// They share a byte so that a Result fits its cache line.
type place uint8

const placeIndexBits = 4

func placeOf(index, count int) place { return place(count<<placeIndexBits | index) }

func (p place) index() int { return int(p & (1<<placeIndexBits - 1)) }
func (p place) count() int { return int(p >> placeIndexBits) }

// noItem is the size where the item does not fit, or the token is a line's end.
const noItem = 0xff

type marks uint8

const (
	isStopWord marks = 1 << iota // and those are dropped
	isPunctuation
	endsSentence
	hasOptions
	hasOtherLemma // or an option that is dropped, where this one is not
	isPhrase      // and the ID is its number
	isTagged      // and key.a is its place among the tagger's choices
	isNegated
)

// Stop reports whether the token is a stop word that is to be dropped.
func (r *Result) Stop() bool { return r.marks&isStopWord != 0 }

// Punctuation reports whether the token is left out where only lemmas are wanted.
func (r *Result) Punctuation() bool { return r.marks&isPunctuation != 0 }

// kept reports whether the token is written where only lemmas are wanted.
func (r *Result) kept() bool { return r.marks&(isStopWord|isPunctuation) == 0 }

// Options returns all the options of r's token, best first by itself.
func (r *Result) Options() []Result {
	first := (*Result)(unsafe.Add(unsafe.Pointer(r), -r.place.index()*int(unsafe.Sizeof(*r))))
	return unsafe.Slice(first, r.place.count())
}

func (r *Result) neighbourInfo() rank.NeighbourInfo {
	return rank.NeighbourInfo{Key: r.Key, Class: r.Class, Shape: r.shape, Flags: r.Flags}
}

// describe fills in one result for each option of a finished word.
func (e *Engine) describe(results []Result, word *rank.Word, kind text.Kind, token []byte) {
	var common marks
	if text.IsPunctuation(kind, token) {
		common = isPunctuation
		if kind != text.Symbol && rank.Ends(token) {
			common |= endsSentence
		}
	}
	if common&isPunctuation != 0 && word.Options[0].ID&rank.Outside == 0 && e.Image.Base != 0 {
		common &^= isPunctuation // the user lists it, as in "% => yüzde"
	}
	for i := range results {
		r := &results[i]
		r.Option, r.shape = word.Options[i], word.Shape
		r.size = noItem
		r.marks = common
		r.place = placeOf(i, len(results))
		// No verb is a stop word, so that de, "too", goes and de, "say", stays.
		if uint(r.ID) < uint(len(e.stop)) && e.stop[r.ID] && r.POS != lexicon.Verb {
			r.marks |= isStopWord
		}
		first := &results[0]
		if i > 0 {
			first.marks |= hasOptions
		}
		if r.ID != first.ID || r.Stop() != first.Stop() {
			first.marks |= hasOtherLemma
		}
	}
}

// fillItem fills in the item of a result that will be used again.
func (w *Worker) fillItem(r *Result, kind text.Kind, token []byte) {
	if kind == text.Newline {
		return
	}
	if !r.kept() {
		r.size = 0
		return
	}
	w.scratch = rank.AppendLemma(w.scratch[:0], w.readers.Readers[0].Image, r.ID, w.spelled(r, token))
	hasSpace := w.engine.Image.Base != 0 && slices.Contains(w.scratch, ' ') // only a user's lemma can
	if len(w.scratch) < len(r.item) && !hasSpace {
		r.item[0] = ' '
		r.size = uint8(1 + copy(r.item[1:], w.scratch))
	}
}

// appendLemma appends the lemma of a token.
func (w *Worker) appendLemma(dst []byte, r *Result, token []byte) []byte {
	if r.size != 0 && r.size != noItem {
		return append(dst, r.item[1:r.size]...)
	}
	dst = w.appendUnmarked(dst, r, token)
	if r.marks&isNegated != 0 {
		dst = append(dst, negationMark...)
	}
	return dst
}

// appendUnmarked appends a lemma without the mark of negation.
func (w *Worker) appendUnmarked(dst []byte, r *Result, token []byte) []byte {
	if r.Punctuation() {
		return append(dst, token...)
	} else if r.marks&isPhrase != 0 {
		return append(dst, w.engine.phrases.Phrases[r.ID].Lemma...)
	}
	return rank.AppendLemma(dst, w.engine.Image, r.ID, w.spelled(r, token))
}
