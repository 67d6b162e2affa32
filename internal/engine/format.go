package engine

import (
	"slices"
	"strconv"
	"unsafe"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/format/jsonstring"
	"github.com/govde-nlp/govde/internal/text"
)

func (w *streamWorker) appendText(dst, b []byte, spans []text.Span, results []*Result) []byte {
	for i := 0; i < len(results); i++ {
		if w.separate {
			var n int
			dst, n = appendItems(slices.Grow(dst, (len(results)-i)*keySize), results[i:])
			i += n
			if i == len(results) {
				break
			}
		}
		switch r, s := results[i], spans[i]; {
		case s.Kind == text.Newline:
			dst, w.separate = append(dst, '\n'), false
		case !r.kept():
		default:
			if w.separate {
				dst = append(dst, ' ')
			}
			start := len(dst)
			dst, w.separate = w.worker.appendLemma(dst, r, b[s.Start:s.End]), true
			replace(dst[start:], ' ', '_')
		}
	}
	return dst
}

// appendItems appends results up to the first that has no item, and returns
// how many. dst has room for a whole item each: moving a fixed size needs no
// call, and no branch on the length. The last word moved runs past the item.
//
//go:noinline
func appendItems(dst []byte, results []*Result) ([]byte, int) {
	room, n := unsafe.Pointer(unsafe.SliceData(dst)), len(dst)
	for i, r := range results {
		if r.size == noItem {
			return dst[:n], i
		}
		to, from := (*key)(unsafe.Add(room, n)), (*key)(unsafe.Pointer(&r.item))
		to.a, to.b, to.c = from.a, from.b, from.c
		n += int(r.size)
	}
	return dst[:n], len(results)
}

func (w *streamWorker) appendTSV(dst, b []byte, spans []text.Span, results []*Result) []byte {
	for i, s := range spans {
		r, token := results[i], b[s.Start:s.End]
		if s.Kind == text.Newline {
			dst = append(dst, '\n')
		} else if !r.Stop() {
			dst = append(slices.Grow(dst, 2*len(token)+64), token...)
			if r.marks&isPhrase != 0 {
				replace(dst[len(dst)-len(token):], '\t', ' ')
			}
			dst = append(w.worker.appendLemma(append(dst, '\t'), r, token), '\t')
			dst = append(append(dst, r.POS.String()...), '\t')
			dst = append(append(dst, r.Flags.String()...), '\n')
		}
	}
	return dst
}

const jsonOpening = `{"tokens":[`

func (w *streamWorker) appendJSONL(dst, b []byte, spans []text.Span, results []*Result) []byte {
	for i, s := range spans {
		if !w.open {
			dst, w.open = append(dst, jsonOpening...), true
		}
		r, token := results[i], b[s.Start:s.End]
		if s.Kind == text.Newline {
			dst, w.separate, w.open = append(dst, "]}\n"...), false, false
			w.measured, w.offset = int(s.End), 0
			continue
		}
		if r.Stop() {
			continue
		}
		if w.separate {
			dst = append(dst, ',')
		}
		w.separate = true
		lemma := token // a huge token is its own lemma, and is not copied
		if len(token) <= rank.MaxBytes {
			w.worker.scratch = w.worker.appendLemma(w.worker.scratch[:0], r, token)
			lemma = w.worker.scratch
		}
		dst = jsonstring.Append(append(slices.Grow(dst, 2*len(token)+128), `{"text":`...), token)
		dst = jsonstring.Append(append(dst, `,"lemma":`...), lemma)
		dst = strconv.AppendInt(append(dst, `,"start":`...), w.offsetOf(b, int(s.Start)), 10)
		dst = strconv.AppendInt(append(dst, `,"end":`...), w.offsetOf(b, int(s.End)), 10)
		dst = append(append(append(dst, `,"pos":"`...), r.POS.String()...), '"')
		for bit, name := range rank.FlagNames {
			if r.Flags>>bit&1 != 0 {
				dst = append(append(append(dst, `,"`...), name...), `":true`...)
			}
		}
		if w.worker.WantsCandidates() {
			dst = appendCandidates(dst, w.worker.OtherLemmas(r, token))
		}
		dst = w.worker.appendReadingOf(dst, r, token)
		dst = append(dst, '}')
	}
	return dst
}

// appendReading appends the fields that a govde.Token has with features. Neither those nor
// the names of morphemes need quoting.
func appendReading(dst []byte, r *morph.Reading, token []byte) []byte {
	if r.Features != "" {
		dst = append(append(append(dst, `,"features":"`...), r.Features...), '"')
	}
	dst = append(dst, `,"morphemes":[`...)
	for _, m := range r.Morphemes {
		dst = jsonstring.Append(append(dst, `{"text":`...), token[m.Start:m.End])
		dst = append(append(dst, `,"name":"`...), m.Name...)
		dst = strconv.AppendInt(append(dst, `","start":`...), int64(m.Start), 10)
		dst = strconv.AppendInt(append(dst, `,"end":`...), int64(m.End), 10)
		dst = append(dst, '}', ',')
	}
	return append(dst[:len(dst)-1], ']')
}

func appendCandidates(dst []byte, lemmas []string) []byte {
	if len(lemmas) == 0 {
		return dst
	}
	dst = append(dst, `,"candidates":[`...)
	for _, lemma := range lemmas {
		dst = append(jsonstring.Append(dst, Bytes(lemma)), ',')
	}
	return append(dst[:len(dst)-1], ']')
}
