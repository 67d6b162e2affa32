package normalize

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/automaton"
)

// maxLetters bounds the words that are looked into, and gives each letter a bit of a mask.
const maxLetters = 64

// space stands between words in a key, and apostrophe before a name's suffixes.
const (
	space      = automaton.NumLetters
	apostrophe = automaton.NumLetters + 1
)

// alphabet turns words into the image's keys, which are held in strings, and back.
type alphabet struct {
	image   *automaton.Image
	plain   [apostrophe + 1]uint8 // the letter that an ASCII keyboard has for each
	runes   [apostrophe + 1]rune
	dotless uint8
	softG   string // the key of ğ, and of the g that is typed for it
}

func newAlphabet(image *automaton.Image) *alphabet {
	a := &alphabet{image: image, dotless: image.Chars['ı'].Letter()}
	for i, l := range image.Letters {
		a.plain[i], a.runes[i] = uint8(i), rune(l.Rune)
		if l.Rune >= utf8.RuneSelf {
			a.plain[i] = l.Twin
		}
	}
	a.plain[space], a.runes[space] = space, ' '
	a.plain[apostrophe], a.runes[apostrophe] = apostrophe, '\''
	a.softG, _ = a.keyOf("ğg")
	return a
}

// A word is a run of letters as it was typed.
type word struct {
	text     string
	key      string
	capitals uint64
	eitherI  uint64 // the letters typed as I, which the key holds as ı
	native   bool   // it has a letter that ASCII lacks
}

func (w *word) lower() bool { return w.capitals == 0 }

func (w *word) upper() bool { return len(w.key) > 1 && w.capitals == 1<<len(w.key)-1 }

const longestInitials = 4

// initials reports whether the word may be an abbreviation.
func (w *word) initials() bool {
	return w.upper() && utf8.RuneCountInString(w.text) <= longestInitials
}

// mixed reports whether the word has capitals inside, as iPhone has.
func (w *word) mixed() bool { return w.capitals > 1 && !w.upper() }

// parse fails if the text has anything but letters of the alphabet. Of a letter
// that is stretched it keeps three.
func (a *alphabet) parse(text string) (w word, ok bool) {
	var buffer [maxLetters]uint8
	key := buffer[:0]
	for _, r := range text {
		if r >= automaton.NumChars || a.image.Chars[r]&automaton.CharOther != 0 || len(key) == maxLetters-1 {
			return word{}, false
		}
		c, n := a.image.Chars[r], len(key)
		if n >= stretch && key[n-1] == c.Letter() && key[n-2] == c.Letter() && key[n-3] == c.Letter() {
			continue
		}
		if c&automaton.CharUpper != 0 {
			w.capitals |= 1 << n
		}
		if r == 'I' {
			w.eitherI |= 1 << n
		}
		w.native = w.native || r >= utf8.RuneSelf
		key = append(key, c.Letter())
	}
	w.text, w.key = text, string(key)
	return w, len(key) > 0
}

// keyOf returns the key of lower-case words, with their spaces and apostrophes.
func (a *alphabet) keyOf(text string) (_ string, ok bool) {
	var buffer [maxLetters]uint8
	key := buffer[:0]
	for _, r := range text {
		switch {
		case r == ' ':
			key = append(key, space)
		case r == '\'':
			key = append(key, apostrophe)
		case r < automaton.NumChars && a.image.Chars[r]&automaton.CharOther == 0:
			key = append(key, a.image.Chars[r].Letter())
		default:
			return "", false
		}
	}
	return string(key), true
}

// appendPlain appends a key as an ASCII keyboard gives it, without apostrophes.
func (a *alphabet) appendPlain(dst []uint8, key string) []uint8 {
	for _, letter := range []byte(key) {
		if letter != apostrophe {
			dst = append(dst, a.plain[letter])
		}
	}
	return dst
}

// loose returns the mask of the letters that may have been typed for their twins.
func (a *alphabet) loose(key string) (mask uint64) {
	for i, letter := range []byte(key) {
		if a.plain[letter] == letter && a.twin(letter) != letter {
			mask |= 1 << i
		}
	}
	return mask
}

// dotlessIn returns the mask of each ı in a key.
func (a *alphabet) dotlessIn(key string) (mask uint64) {
	for i, letter := range []byte(key) {
		if letter == a.dotless {
			mask |= 1 << i
		}
	}
	return mask
}

func (a *alphabet) twin(letter uint8) uint8 {
	if letter >= space {
		return letter
	}
	return a.image.Letters[letter].Twin
}

func (a *alphabet) isVowel(letter uint8) bool {
	return letter < space && a.image.Letters[letter].Vowel != 0
}

// lastVowel returns the last vowel of a key, or 0.
func (a *alphabet) lastVowel(key string) rune {
	for i := len(key) - 1; i >= 0; i-- {
		if a.isVowel(key[i]) {
			return a.runes[key[i]]
		}
	}
	return 0
}

// spell writes a key in the letter case of the word that it replaces. While the
// two run alike, it keeps the typed characters, and so their circumflexes.
func (a *alphabet) spell(key string, w *word) string {
	if key == w.key && utf8.RuneCountInString(w.text) == len(key) {
		return w.text
	}
	var out strings.Builder
	out.Grow(2 * len(key))
	typed, at := w.text, 0
	for _, letter := range []byte(key) {
		r := a.runes[letter]
		if letter >= space {
			out.WriteRune(r)
			continue
		}
		if w.upper() || w.capitals>>at&1 != 0 {
			r = unicode.TurkishCase.ToUpper(r)
		}
		old, size := utf8.DecodeRuneInString(typed)
		if size > 0 && a.image.Chars[old].Letter() == letter {
			r = old
		}
		out.WriteRune(r)
		typed, at = typed[size:], at+1
	}
	return out.String()
}
