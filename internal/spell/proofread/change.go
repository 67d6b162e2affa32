package proofread

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// A change is the kind of difference between a word and its correction. Each kind
// is mistaken for a name or a term in its own way, so each has its own limits.
type change uint8

const (
	noChange        change = iota // the speller has no correction
	decoding                      // ýþýk
	byRule                        // Ankara'de: a rule of the standard forbids it
	capitalAdded                  // ankara
	apostropheAdded               // Ankarada
	apostropheMoved               // Messi'nin, which is not Mess'inin; or one is taken out
	diacritics                    // gorusme
	spaceAdded                    // geliyormusun
	edit                          // bilgisyar
)

// unmarked takes out the differences that cost the search nothing.
var unmarked = strings.NewReplacer("I", "i", "İ", "i", "î", "i", "Î", "i", "â", "a", "Â", "a", "û", "u", "Û", "u")

func skeleton(word string) string { return strings.ReplaceAll(fold(unmarked.Replace(word)), "'", "") }

func changeOf(t *token) change {
	typed, meant := t.text, t.best.Text
	sameApostrophes := hasApostrophe(typed) == hasApostrophe(meant)
	switch {
	case meant == "":
		return noChange
	case t.best.ByRule && mojibake.In([]byte(typed)):
		return decoding
	case t.best.ByRule:
		return byRule
	case strings.Contains(meant, " "):
		return spaceAdded
	case !t.best.MarksOnly:
		return edit
	case !sameApostrophes && hasApostrophe(meant):
		return apostropheAdded
	case !sameApostrophes || utf8.RuneCountInString(stemOf(meant)) != t.letters():
		return apostropheMoved
	case t.gainsCapital() && t.plainStem:
		return apostropheMoved // dolar'ı may as well be doları
	case t.gainsCapital():
		return capitalAdded
	}
	return diacritics
}

// letters counts those of the stem.
func (t *token) letters() int { return utf8.RuneCountInString(stemOf(fold(t.text))) }

func (t *token) gainsCapital() bool {
	first, _ := utf8.DecodeRuneInString(t.best.Text)
	return t.shape == lower && unicode.IsUpper(first)
}
