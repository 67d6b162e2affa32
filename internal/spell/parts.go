package spell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/analysis/rank"
)

const (
	openers = `"“‘'«([`
	closers = `"”»)]`
)

// correctInParts judges what the lexicon cannot read as one word: a number with its
// suffixes, a quoted word with its suffixes, and words that hyphens join.
func (s *Speller) correctInParts(word string) bool {
	if len(word) > rank.MaxBytes {
		return false
	}
	if number, rest := cutNumber(word); number != "" {
		const longestUnit = 3
		_, mark, suffixes := cutApostrophe(rest)
		plausible := mark != "" && s.areSuffixes(suffixes) || mark == "" && utf8.RuneCountInString(rest) <= longestUnit
		return plausible && s.afterNumber(number, rest).text == ""
	}
	if at := strings.LastIndexAny(word, closers); at > 0 {
		_, size := utf8.DecodeRuneInString(word[at:])
		quoted, suffixes := strings.TrimLeft(word[:at], openers), strings.TrimLeft(word[at+size:], "'’")
		// What is quoted with a capital is a title, and may be anything.
		return suffixes != "" && s.areSuffixes(suffixes) && (isCapitalized(quoted) || s.Correct(quoted))
	}
	if quoted := strings.TrimLeft(word, openers); quoted != word {
		name, mark, suffixes := cutApostrophe(quoted)
		return mark != "" && s.correctInParts(name+`"`+suffixes)
	}
	parts := strings.Split(word, "-")
	isWrong := func(part string) bool { return utf8.RuneCountInString(part) < 2 || !s.Correct(part) }
	return len(parts) > 1 && !slices.ContainsFunc(parts, isWrong)
}

// areSuffixes reports whether letters can follow a name, in any harmony.
func (s *Speller) areSuffixes(letters string) bool {
	if strings.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	end := s.language.Walk(s.language.Name, s.language.AppendKey(nil, lower(letters)))
	return end != 0 && s.language.Payload(end) != 0
}
