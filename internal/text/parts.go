package text

import (
	"bytes"
	"slices"
)

// Parts returns the spans of b without the rules for hashtags, handles and emoji sequences.
// So a search for etiket finds #etiket, and stored indexes keep their terms.
// It overwrites spans, which are those of [AppendSpans].
func Parts(spans []Span, b []byte) []Span {
	mayHaveParts := func(s Span) bool {
		return startsTag(b[s.Start]) || (s.Kind == Symbol || s.Kind == Punct) && int(s.End-s.Start) > len("...")
	}
	if !slices.ContainsFunc(spans, mayHaveParts) {
		return spans
	}
	// The marks of a keycap become ordinary ones of the same length.
	plain := bytes.ReplaceAll(b, []byte("\u20e3"), []byte("\u20e2"))
	plain = bytes.ReplaceAll(plain, []byte("\ufe0f"), []byte("\ufe0e"))
	spans = spans[:0]
	for i := 0; i < len(plain); {
		spans, i = appendPart(spans, plain, i)
	}
	for i, s := range spans {
		spans[i].Kind = KindOf(b[s.Start:s.End])
	}
	return spans
}

// appendPart appends the part that starts at i, if any, and returns where to go on from.
func appendPart(dst []Span, b []byte, i int) ([]Span, int) {
	if startsTag(b[i]) {
		return append(dst, span(i, i+1, Punct)), i + 1
	}
	c, size := classAt(b, i)
	if c != symbol {
		return appendByRules(dst, b, i, i+1)
	}
	end := clip(b, i, skipMarks(window(b, i), i+size))
	visible := bytes.TrimRightFunc(b[i:end], IsInvisible)
	return append(dst, span(i, i+len(visible), Symbol)), end
}
