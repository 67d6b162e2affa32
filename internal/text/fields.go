package text

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// AppendFields appends the tokens of text that is split already: the fields
// between ASCII white space, each with its [KindOf], and a Newline for each
// '\n'. It allocates only to grow dst.
func AppendFields(dst []Span, b []byte) []Span {
	start := 0 // of the next field; up to the next stop it has only letters
	for base := 0; base < len(b); base = max(base+blockSize, start) {
		for stops := findStops(b[base:]); stops != 0; stops &= stops - 1 {
			end := base + bits.TrailingZeros64(stops)
			if b[end] == ' ' && uint(end-start-1) < MaxToken {
				dst = append(dst, span(start, end, Word))
				start = end + 1
			} else if start <= end {
				dst, start = appendFieldsIn(dst, b, start, end+1)
			}
		}
	}
	dst, _ = appendFieldsIn(dst, b, start, len(b))
	return dst
}

// appendFieldsIn appends the fields that start in b[i:limit], and returns where
// to go on from.
func appendFieldsIn(dst []Span, b []byte, i, limit int) ([]Span, int) {
	for i < limit {
		if isASCIISpace(b[i]) {
			if b[i] == '\n' {
				dst = append(dst, span(i, i+1, Newline))
			}
			i++
			continue
		}
		end := i + FieldLen(b[i:])
		dst = append(dst, span(i, end, KindOf(b[i:end])))
		i = end
	}
	return dst, i
}

// FieldLen returns the length of the field that b starts with, or 0 if it starts
// with white space.
func FieldLen(b []byte) int {
	end := 0
	for w := window(b, 0); end < len(w) && !isASCIISpace(w[end]); {
		end++
	}
	return clip(b, 0, end)
}

func isASCIISpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

// KindOf returns the kind of a token that was split elsewhere. It agrees with
// [AppendSpans] on that function's tokens. Any other with a letter or a digit
// is a Word or a Number.
func KindOf(token []byte) Kind {
	kind := Punct
	for i := 0; i < len(token); {
		c, size := classAt(token, i)
		switch {
		case c <= digit, c == mark && i == 0:
			return kindOfWord(token)
		case c == symbol:
			kind = Symbol
		case c == newline && len(token) == 1:
			kind = Newline
		}
		i += size
	}
	return kind
}

// IsPunctuation reports whether a token is left out where only lemmas are wanted.
// Unicode counts % and & as punctuation, but not ₺ or an emoji.
func IsPunctuation(kind Kind, token []byte) bool {
	if kind != Symbol {
		return kind == Punct || kind == Newline
	}
	first, _ := utf8.DecodeRune(token)
	return unicode.IsPunct(first) && keycapLen(token, 0) == 0
}

func kindOfWord(token []byte) Kind {
	if IsTag(token) {
		return URL
	}
	if i := skipRun(token, 0); 0 < i && i < len(token) {
		if end := scanAddress(token, 0, i); end > 0 && skipSuffix(token, end) == len(token) {
			return URL
		}
	}
	if isNumber(token) {
		return Number
	}
	return Word
}
