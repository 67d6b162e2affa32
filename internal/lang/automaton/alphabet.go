package automaton

import (
	"errors"
	"slices"
	"unicode"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// A word is looked up by its key: one number below NumLetters for each letter.
// Any other character is spelled out in EscapeLen numbers, so that e-posta and
// ₺ need no table of their own.
//
//kernel:export
const (
	NumLetters = 32
	LetterMask = NumLetters - 1
	NumChars   = 0x180 // Chars covers ASCII, Latin-1 and Latin Extended-A
	EscapeLen  = 5

	// An escape opens with q and x, which no word has together.
	EscapeFirst  = 20
	EscapeSecond = 29
)

// Char describes a character: its letter in the low 5 bits, the flags below,
// and its lower-case form in the high 16 bits.
type Char uint32

// The fields of a Char, beside its flags.
//
//kernel:export
const (
	letterBits     = 5
	CharLowerShift = 16
)

// Letter returns the character's number in the alphabet, unless it has CharOther.
func (c Char) Letter() uint8 { return uint8(c & LetterMask) }

// Flags of a Char.
//
//kernel:export
const (
	CharOther      Char = 1 << (letterBits + iota) // not in the alphabet
	CharUpper                                      // a capital
	CharLower                                      // a small letter
	CharHat                                        // has a circumflex
	CharNative                                     // in the alphabet, but not in ASCII
	CharDotless                                    // I, which foreign words use as the capital of i
	CharApostrophe                                 // of any kind
	CharUnclean                                    // a word with it goes through text.AppendClean before it is read
	CharSymbol                                     // a currency sign, which takes no suffix
)

// CharEnds is set in Image.Bytes for the last byte of a letter.
const CharEnds = CharSymbol << 1

// ByteRows gives the row of Image.Bytes to use after a byte: 0, unless it starts
// a letter of two bytes. With the two, plain words are read without decoding.
var ByteRows = [256]uint16{0xc3: 1 << 8, 0xc4: 2 << 8, 0xc5: 3 << 8}

func (m *Image) fillBytes() {
	for i := range m.Bytes {
		row, b := i>>8, i&0xff
		switch {
		case row == 0 && b < 0x80:
			m.Bytes[i] = m.Chars[b] | CharEnds
		case row > 0 && b&0xc0 == 0x80:
			// UTF-8: the lead byte 0xc2+row gives the high bits, and b the low six.
			m.Bytes[i] = m.Chars[(row+2)<<6|b&0x3f] | CharEnds
		case row > 0 || ByteRows[b] == 0:
			m.Bytes[i] = CharOther
		}
	}
}

// Letter describes a letter of the alphabet.
//
//kernel:export
type Letter struct {
	Rune     uint16
	Abstract uint8 // the first letter that is a spelling of the same capital in suffixes
	Twin     uint8 // the other letter of its pair in ASCII typing (c and ç), or itself
	Voiced   uint8 // its voiced form, or itself
	Vowel    uint8 // 1 + its harmony line; 0 for a consonant
	Hard     uint8 // the letter that it softens from before a vowel, or itself
	Wide     uint8 // 1 + the wide vowel that it takes the place of, or 0; only for headwords
}

// Restore returns the letter that a lemma ends in, where the next suffix altered it to l.
func (l Letter) Restore() uint8 {
	if l.Wide != 0 {
		return l.Wide - 1
	}
	return l.Hard
}

// Escape returns the key of a lower-case character outside the alphabet.
func Escape(r rune) [EscapeLen]uint8 {
	r ^= r >> (3 * letterBits) * 0x1d3 // three letters hold 15 bits, so higher ones are hashed in
	return [EscapeLen]uint8{EscapeFirst, EscapeSecond, uint8(r >> (2 * letterBits) & LetterMask), uint8(r >> letterBits & LetterMask), uint8(r & LetterMask)}
}

// AppendKey appends the key of a lower-case word.
func (m *Image) AppendKey(dst []uint8, word string) []uint8 {
	for _, r := range word {
		if r < NumChars && m.Chars[r]&CharOther == 0 {
			dst = append(dst, m.Chars[r].Letter())
		} else {
			escape := Escape(r)
			dst = append(dst, escape[:]...)
		}
	}
	return dst
}

func compileAlphabet(g *grammar.Grammar) (*[NumChars]Char, *[NumLetters]Letter, error) {
	if len(g.Alphabet) != NumLetters {
		return nil, nil, errors.New("sounds.txt: the alphabet must have 32 letters")
	}
	number := func(r rune) int { return slices.Index(g.Alphabet, r) }
	var letters [NumLetters]Letter
	for i, r := range g.Alphabet {
		l := Letter{Rune: uint16(r), Twin: uint8(i), Hard: uint8(number(g.Harden(r)))}
		l.Abstract = uint8(slices.IndexFunc(g.Alphabet, func(o rune) bool { return g.Abstract(o) == g.Abstract(r) }))
		l.Voiced = uint8(number([]rune(g.Voice(string(r)))[0]))
		for ascii, native := range g.ASCII {
			if r == ascii || r == native {
				l.Twin = uint8(number(ascii + native - r))
			}
		}
		if g.IsVowel(r) {
			l.Vowel = 1 + g.SoundOf(string(r), false).Harmony
		}
		if g.Convention == grammar.Headword {
			l.Wide = uint8(1 + number(g.Widen(r)))
		}
		letters[i] = l
	}
	var chars [NumChars]Char
	for r := range rune(NumChars) {
		lower := unicode.TurkishCase.ToLower(r)
		plain := []rune(g.Plain(string(lower)))[0]
		c := Char(lower)<<CharLowerShift | Char(max(number(plain), 0))
		for flag, set := range map[Char]bool{
			CharOther: number(plain) < 0, CharUpper: lower != r, CharLower: unicode.IsLower(r), CharHat: plain != lower,
			CharNative: number(plain) >= 0 && r > unicode.MaxASCII, CharDotless: r == 'I',
			CharApostrophe: text.IsApostrophe(r), CharUnclean: text.IsInvisible(r) || mojibake.Suspect(r),
			CharSymbol: unicode.Is(unicode.Sc, r),
		} {
			if set {
				c |= flag
			}
		}
		chars[r] = c
	}
	return &chars, &letters, nil
}
