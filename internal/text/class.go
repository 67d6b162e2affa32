package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// A class is the part that a character plays in splitting.
type class uint8

// The order matters: classes up to digit start a word, and those up to
// invisible continue one.
//
//kernel:export
const (
	letter class = iota
	digit
	mark
	invisible
	apostrophe
	punct
	symbol
	space
	newline
)

// IsApostrophe reports whether r is an apostrophe or is commonly typed for one.
func IsApostrophe(r rune) bool {
	switch r {
	case '\'', '`', '´', 'ʹ', 'ʻ', 'ʼ', 'ʽ', '‘', '’', '‛', '′', '‵', '＇', '｀', '❛', '❜':
		return true
	case 'ʾ', 'ʿ', 'ˈ', 'ˊ', 'ˋ', '\u0374', '΄', '՚', '׳', '᾽', '᾿', '\u1fef', '\u1ffd', 'Ꞌ', 'ꞌ': // other scripts' and phonetic signs
		return true
	case 0x91, 0x92: // ‘ and ’ of a Windows code page read as Latin-1, common in web text
		return true
	}
	return false
}

// IsInvisible reports whether r is a formatting character, such as a soft
// hyphen or a zero-width joiner. These stay in the word that they follow.
func IsInvisible(r rune) bool {
	return r >= 0xAD && unicode.Is(unicode.Cf, r)
}

func classify(r rune) class {
	switch r {
	case '\n':
		return newline
	case '%', '‰', 0x80, 0x99: // the last two are € and ™, misread like the apostrophes
		return symbol
	case 0x82, 0x84, 0x8B, 0x93, 0x94, 0x95, 0x96, 0x97, 0x9B: // quotes, bullet and dashes, likewise
		return punct
	case utf8.RuneError: // a damaged letter must not break its word
		return letter
	}
	switch {
	case IsApostrophe(r):
		return apostrophe
	case unicode.IsLetter(r):
		return letter
	case unicode.IsPunct(r):
		return punct
	case unicode.IsDigit(r):
		return digit
	case unicode.IsMark(r):
		return mark
	case unicode.IsSpace(r), unicode.IsControl(r):
		return space
	case IsInvisible(r):
		return invisible
	}
	return symbol
}

// latinEnd is the first combining mark: all text below it is in NFC already.
const latinEnd = 0x300

var latinClass = func() (t [latinEnd]class) {
	for r := range t {
		t[r] = classify(rune(r))
	}
	return t
}()

// classAt returns the class and size of the character at b[i]. The end of the
// text counts as a space, a garbled character as the one that was meant, and a
// keycap emoji as one symbol.
func classAt(b []byte, i int) (class, int) {
	if i >= len(b) {
		return space, 0
	}
	if c := b[i]; c < utf8.RuneSelf {
		if c <= '9' && byteAt(b, i+1) >= utf8.RuneSelf {
			if size := keycapLen(b, i); size > 0 {
				return symbol, size
			}
		}
		return latinClass[c], 1
	}
	r, size := utf8.DecodeRune(b[i:])
	if mojibake.Leads(b, i) {
		if meant, n := mojibake.Rune(b, i); n > 0 {
			r, size = meant, n
		}
	}
	if r < latinEnd {
		return latinClass[r], size
	}
	return classify(r), size
}

func is(b []byte, i int, want class) bool {
	c, _ := classAt(b, i)
	return c == want
}

func isAlnum(b []byte, i int) bool {
	c, _ := classAt(b, i)
	return c <= digit
}

// byteAt returns b[i], or a space past the end.
func byteAt(b []byte, i int) byte {
	if i >= len(b) {
		return ' '
	}
	return b[i]
}

// stop is 0 for the bytes that can only spell letters, whatever their order,
// and 1 for the rest. The first are ASCII letters, the lead bytes of U+00C0 to
// U+017F, and continuation bytes, which are invalid and so letters when stray.
// The only other characters in that range are × and ÷, caught by their second
// byte.
var stop = func() (t [256]uint8) {
	for c := range t {
		switch {
		case c == 0x97, c == 0xB7:
			t[c] = 1
		case 'a' <= c|0x20 && c|0x20 <= 'z', 0x80 <= c && c <= 0xBF, 0xC3 <= c && c <= 0xC5:
		default:
			t[c] = 1
		}
	}
	return t
}()
