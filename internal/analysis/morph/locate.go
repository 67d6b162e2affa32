package morph

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// RootName is the name of a word's first morpheme.
const RootName = "Root"

// Morpheme is the bytes [Start, End) of a word.
type Morpheme struct {
	Name       string
	Start, End int
}

// locate cuts a word, as it was typed, into its root and those suffixes that
// have letters. It counts letters from the end, since each letter of a suffix is
// one letter of the word whatever its case, its accents or its respelling. An
// apostrophe goes with the suffix after it.
func locate(word string, suffixes []grammar.Morpheme) []Morpheme {
	var morphemes []Morpheme
	end := len(word)
	for _, s := range slices.Backward(suffixes) {
		if s.Text == "" {
			continue
		}
		start := end
		for letters := utf8.RuneCountInString(s.Text); letters > 0 && start > 0; {
			r, size := lastRune(word[:start])
			start -= size
			if !unicode.IsMark(r) && !text.IsInvisible(r) && !text.IsApostrophe(r) {
				letters--
			}
		}
		if r, size := lastRune(word[:start]); text.IsApostrophe(r) {
			start -= size
		}
		morphemes, end = append(morphemes, Morpheme{s.Suffix.Name, start, end}), start
	}
	morphemes = append(morphemes, Morpheme{RootName, 0, end})
	slices.Reverse(morphemes)
	return morphemes
}

// lastRune takes a garbled character for the one that was meant.
func lastRune(s string) (rune, int) {
	const longest = 8
	tail := []byte(s[max(len(s)-longest-1, 0):])
	for i := range tail {
		if r, size := mojibake.Rune(tail, i); i+size == len(tail) {
			return r, size
		}
	}
	return utf8.DecodeLastRuneInString(s)
}
