// Package text splits UTF-8 text into tokens and folds their case. It holds no
// grammar: the only words it knows are in the lists that it embeds.
//
// Splitting has four properties, which let a long line be cut and its parts be
// handled apart:
//
//   - It takes linear time on any input.
//   - It never looks behind: starting again at a token's start, or at any
//     character between tokens, gives the same tokens from there on.
//   - It looks at most [Lookahead] bytes past a token's end.
//   - No token is longer than [MaxToken].
//
// Offsets have 32 bits, so a caller cuts text of 4 GiB or more into parts.
package text

import "unicode/utf8"

// The bounds of splitting.
//
//kernel:export
const (
	// MaxToken is the greatest length of a token in bytes. A longer one is cut
	// at the last character boundary within it, and the rest starts afresh.
	MaxToken = 12 << 20

	// Lookahead bounds the bytes after a token that can decide its end or kind.
	Lookahead = maxAddress + 2*utf8.UTFMax

	// Reach is how far, in bytes, a neighbour may extend from a token and still
	// count as its context.
	Reach = 256
)

// Kind is the sort of a token.
type Kind uint8

// The kinds of token.
//
//kernel:export KIND_
const (
	Word    Kind = iota // letters of any script, perhaps with digits; also invalid UTF-8
	Number              // starts with a digit and has no letter before its apostrophe
	Punct               // punctuation, quotes included
	Symbol              // %, currency and mathematical signs, emoji
	URL                 // a web address, an e-mail address, a bare domain, a hashtag or a handle
	Newline             // '\n'
)

var kindNames = [...]string{"word", "number", "punct", "symbol", "url", "newline"}

// String returns the kind's name in lower case.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return "invalid"
	}
	return kindNames[k]
}

// A Span is the token at bytes [Start, End) of a text.
type Span struct {
	Start, End uint32
	Kind       Kind
}

func span(start, end int, kind Kind) Span {
	return Span{uint32(start), uint32(end), kind}
}

// clip returns end, or the place to cut if the token would exceed MaxToken.
func clip(b []byte, start, end int) int {
	if end-start <= MaxToken {
		return end
	}
	return Boundary(b, start+MaxToken)
}

// Boundary returns the start of the character that holds b[i], or len(b) for
// i == len(b). An invalid byte is a character of its own.
func Boundary(b []byte, i int) int {
	for j := i - 1; j >= 0 && j > i-utf8.UTFMax; j-- {
		if _, size := utf8.DecodeRune(b[j:]); j+size > i {
			return j
		}
	}
	return i
}
