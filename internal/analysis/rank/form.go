package rank

import (
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/automaton"
)

// These bounds keep the time for one word small. A word beyond them is not in
// the dictionary, though one within MaxBytes still loses the suffix after an
// apostrophe.
//
//kernel:export
const (
	MaxBytes = 1024
	maxKey   = 96
)

// Shape is how a word is capitalized.
type Shape uint8

// The shapes. A word's suffix after an apostrophe does not count.
//
//kernel:export SHAPE_
const (
	Lower Shape = iota
	Title
	Upper
	Numeric // starts with a digit
)

// HasNative is added to the shape of a Word that has a Turkish letter, and so was not typed in ASCII.
//
//kernel:export SHAPE_
const HasNative Shape = 4

// Case returns a shape without HasNative.
func (s Shape) Case() Shape { return s &^ HasNative }

// wordShape returns the shape that a Word has.
func (f *form) wordShape() Shape {
	return f.shape | Shape(bit(f.stemChars&automaton.CharNative != 0))*HasNative
}

// form is a word as the image spells it.
type form struct {
	key        [maxKey]uint8
	n          int
	apostrophe int            // where the last one stood in key, or 0
	limit      int            // how long a stem can be: up to the apostrophe, or n
	native     int            // where the first Turkish letter is, if there is one and an I too
	afterOther int            // where the last character outside the alphabet ends in key
	stemChars  automaton.Char // the flags of the characters before the apostrophe
	dotless    uint32         // which of the first letters were typed as I
	shape      Shape
	clipped    bool // key holds only the word's end
}

// foldPlain is fold for the common word: letters of the alphabet only, and no I.
func (f *form) foldPlain(m *automaton.Image, word []byte) bool {
	if len(word) == 0 || len(word) > 64 {
		return false
	}
	var n, row uint
	var chars automaton.Char
	for _, b := range word {
		c := m.Bytes[(row|uint(b))%uint(len(m.Bytes))]
		f.key[n%64] = c.Letter()
		n += uint(c / automaton.CharEnds & 1)
		chars, row = chars|c, uint(automaton.ByteRows[b])
	}
	if row != 0 || chars&(automaton.CharOther|automaton.CharDotless) != 0 {
		return false
	}
	f.n, f.limit, f.apostrophe, f.clipped, f.dotless = int(n), int(n), 0, false, 0
	f.afterOther, f.stemChars, f.shape = 0, chars, Lower
	first := m.Bytes[word[0]]
	if row := automaton.ByteRows[word[0]]; row != 0 {
		first = m.Bytes[row|uint16(word[1])]
	}
	if first&automaton.CharUpper != 0 {
		f.shape = Title
		if n > 1 && chars&automaton.CharLower == 0 {
			f.shape = Upper
		}
	}
	return true
}

// fold reads word into f. It gives up on a word that first needs cleaning,
// unless told that it is clean.
func (f *form) fold(m *automaton.Image, word []byte, clean bool) bool {
	n, apostrophe, afterOther, clipped := 0, 0, 0, false
	var first, last, later, stemLater automaton.Char
	var dotless uint32
	for i := 0; i < len(word); {
		r, size := rune(word[i]), 1
		if r >= utf8.RuneSelf {
			if r&0xe0 == 0xc0 && r >= 0xc2 && i+1 < len(word) && word[i+1]&0xc0 == 0x80 {
				r, size = r&0x1f<<6|rune(word[i+1]&0x3f), 2
			} else {
				r, size = utf8.DecodeRune(word[i:])
			}
			if r == '’' {
				r = '\''
			}
		}
		var c automaton.Char
		if r < automaton.NumChars {
			c = m.Chars[r]
		} else if clean {
			c, r = automaton.CharOther, unicode.ToLower(r)
		} else {
			return false
		}
		if n > maxKey-automaton.EscapeLen {
			n, apostrophe, clipped = 0, 0, true
		}
		if c&automaton.CharOther == 0 {
			if c&automaton.CharDotless != 0 && n < 32 {
				dotless |= 1 << n
			}
			if c&automaton.CharNative != 0 && (first|later)&automaton.CharNative == 0 {
				f.native = n
			}
			f.key[n] = c.Letter()
			n++
		} else {
			if c&automaton.CharUnclean != 0 && !clean {
				return false
			} else if c&automaton.CharApostrophe != 0 {
				r = '\''
				if last&automaton.CharSymbol == 0 {
					apostrophe, stemLater = n, later
				}
			} else if r < automaton.NumChars {
				r = rune(c >> automaton.CharLowerShift)
			}
			*(*[automaton.EscapeLen]uint8)(f.key[n:]) = automaton.Escape(r)
			n += automaton.EscapeLen
			afterOther = n
		}
		if i == 0 {
			first = c
		} else {
			later |= c
		}
		i, last = i+size, c
	}
	f.n, f.limit, f.apostrophe, f.clipped, f.dotless = n, n, 0, clipped, dotless
	f.afterOther, f.stemChars = afterOther, first|later
	if apostrophe > 0 && f.splitAt(m, apostrophe) {
		later, f.stemChars = stemLater, first|stemLater
	}
	switch {
	case len(word) > 0 && word[0]-'0' < 10:
		f.shape = Numeric
	case first&automaton.CharUpper == 0:
		f.shape = Lower
	case later&(automaton.CharLower|automaton.CharUpper) == automaton.CharUpper:
		f.shape = Upper
	default:
		f.shape = Title
	}
	return true
}

// splitAt takes the apostrophe out of the key if suffixes follow it, as in
// Ankara'ya. Otherwise it is part of the word, as in O'Brien.
func (f *form) splitAt(m *automaton.Image, at int) bool {
	tail := f.key[at+automaton.EscapeLen : f.n]
	dotless := f.dotless >> min(at+automaton.EscapeLen, 31)
	if m.Payload(m.Walk(m.Name, tail)) == 0 {
		var found [maxSpellings]uint32
		if respell(m, m.Name, tail, dotless|twins(m, tail), &found) == 0 {
			return false
		}
		applySpelling(m, tail, found[0])
	}
	f.n, f.limit, f.apostrophe = at+copy(f.key[at:], tail), at, at
	f.dotless &= 1<<min(at, 31) - 1
	return true
}
