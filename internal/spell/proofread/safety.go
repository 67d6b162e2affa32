package proofread

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// safe reports whether the correction of token i leads all others, keeps every
// word, and is not of a sort that often goes wrong.
func (e *evidence) safe(i int) bool {
	t := &e.tokens[i]
	if !t.best.Sure && !e.vouchedFor(i) || t.suffix != "" || t.losesWord() {
		return false
	}
	switch t.change {
	case diacritics:
		return e.safeMarks(i)
	case edit:
		return t.safeEdit()
	case spaceAdded:
		return t.safeSplit()
	case capitalAdded:
		// A short name is often a common noun too: mersin.
		const short = 6
		return hasApostrophe(t.text) || t.letters() > short
	case apostropheAdded:
		// These start derivations, which take no apostrophe.
		return !strings.Contains(t.best.Text, "'c") && !strings.Contains(t.best.Text, "'ç")
	}
	return true
}

// vouchedFor reports whether the text settles a correction that the speller, which
// sees one word, doubts only because that word may be a name or a term.
func (e *evidence) vouchedFor(i int) bool {
	const long, veryLong = 7, 11
	t := &e.tokens[i]
	if !t.best.Leads || t.shape != lower || hasApostrophe(t.text) {
		return false
	}
	switch t.change {
	case diacritics:
		return e.inASCII(i) || e.confirmed(t) && t.letters() >= long
	case edit, spaceAdded:
		return t.letters() >= veryLong || t.letters() >= long && (looksTurkish(t) || e.confirmed(t))
	}
	return false
}

func (e *evidence) safeMarks(i int) bool {
	const short, mayBeName = 5, 15
	t := &e.tokens[i]
	unit := t.letters() <= short && !looksTurkish(t) && e.afterNumber(i)
	name := t.letters() <= short && t.shape != lower && e.uses(t) > 1 && t.best.TypoCost > 0
	needed := 0
	if t.shape != lower && t.best.TypoCost > 0 && !e.confirmed(t) {
		needed = mayBeName
	}
	return e.inASCII(i) || t.marksSlack() >= needed && !unit && !name
}

// safeEdit asks more of a replaced letter, since that is how one word differs from
// another: alkenin, ülkenin. A letter that is missing, extra or swapped seldom makes a word.
func (t *token) safeEdit() bool {
	const replacedLetter, long = 15, 9
	typed, meant := []rune(skeleton(t.text)), []rune(skeleton(t.best.Text))
	if t.gainsCapital() || len(typed) > len(meant)+1 && !t.stretched() {
		return false
	}
	if strings.Contains(t.text, "aa") && !strings.Contains(t.best.Text, "aa") && !t.stretched() {
		return false // loans from Arabic differ by it: beraat, berat
	}
	shortASCII := len(typed) < long && !looksTurkish(t)
	if shortASCII && !t.stretched() && string(slices.Compact(slices.Clone(typed))) == string(meant) {
		return false // the double letter may be where a suffix starts: bendden
	}
	sameStart := typed[0] == meant[0]
	slices.Sort(typed)
	slices.Sort(meant)
	if len(typed) == len(meant) && !slices.Equal(typed, meant) {
		return sameStart && !shortASCII && t.slack() >= replacedLetter
	}
	return true
}

var (
	// doubtfulClitic may as well be a misspelt suffix: trafikde, kristalda, adındanki.
	doubtfulClitic = regexp.MustCompile(`[^aeıioöuü] d[ae]$|[aen] ki$`)
	afterAblative  = regexp.MustCompile(`[dt][ae]n d[ae]$`)
)

// safeSplit is wary because many terms and surnames fall into two words by chance:
// heraldik, paranormal, Güzelgöz.
func (t *token) safeSplit() bool {
	const functionWord, commonPair = 3, 145
	meant := t.best.Text
	first, _, _ := strings.Cut(meant, " ")
	switch {
	case doubtfulClitic.MatchString(meant) && !afterAblative.MatchString(meant):
		return false
	case t.shape != lower && utf8.RuneCountInString(first) > functionWord:
		return false
	case strings.ReplaceAll(meant, " ", "") != t.text:
		onlyMarks := utf8.RuneCountInString(meant) == utf8.RuneCountInString(t.text)+1
		return t.best.WordCost <= common && (looksTurkish(t) || onlyMarks)
	}
	return looksTurkish(t) || t.best.WordCost <= commonPair || t.best.TypoCost < leastEdit
}

// losesWord reports whether a correction cuts off letters that may be a word: okadar is not kadar.
func (t *token) losesWord() bool {
	typed, meant := fold(t.text), fold(t.best.Text)
	if t.stretched() || len(meant) >= len(typed) {
		return false
	}
	rest, cutAtEnd := strings.CutPrefix(typed, meant)
	return strings.HasSuffix(typed, meant) || cutAtEnd && (rest == "o" || utf8.RuneCountInString(rest) > 1)
}
