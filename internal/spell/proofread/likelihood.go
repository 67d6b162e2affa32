package proofread

import (
	"strings"
	"unicode/utf8"
)

// stretched reports whether a letter stands three times in a row, as in no word.
func (t *token) stretched() bool {
	letters := []rune(t.text)
	for i := 2; i < len(letters); i++ {
		if letters[i] == letters[i-1] && letters[i] == letters[i-2] {
			return true
		}
	}
	return false
}

// Limits on the cost of a corrected word, in the units of spell.Correction.
const (
	everyday = 100 // about one word in 20,000
	common   = 125
	listed   = 160
	attested = 170 // a bare root that no count has seen costs more
)

// leastEdit is the cost of the likeliest slip that changes the letters.
const leastEdit = 40

// slack says by how much a correction is likelier than a word that the dictionary
// lacks. Every letter makes it less likely that such a word lies near a known one by chance.
func (t *token) slack() int {
	const (
		unknownWord = 98
		perLetter   = 8
		mostLetters = 15
		notForeign  = 15
	)
	typo := t.best.TypoCost
	if t.change == edit && !t.stretched() {
		typo = max(typo, leastEdit) // the search makes a double letter cheap, but terms are full of them
	}
	if looksTurkish(t) && t.shape == lower {
		typo -= notForeign
	}
	return unknownWord + perLetter*min(t.letters(), mostLetters) - typo - t.best.WordCost
}

// likelySlip reports whether a correction explains a word well, seen by itself.
func (t *token) likelySlip() bool {
	const short, long, spaceAndEdit = 4, 9, 60
	cost := t.best.WordCost
	switch t.change {
	case decoding, byRule:
		return true
	case capitalAdded:
		return hasApostrophe(t.text) && cost <= common || t.letters() > short+1 && cost <= everyday
	case apostropheAdded:
		// One letter after a name more often makes another name: Philippe, Omara.
		suffix := strings.TrimPrefix(t.best.Text, stemOf(t.best.Text)+"'")
		return t.letters() > short+2 && cost <= common && utf8.RuneCountInString(suffix) > 1
	case diacritics:
		if t.letters() <= short {
			return cost <= everyday+10
		}
		if t.losesMarks() {
			return cost <= common
		}
		return cost <= attested || t.letters() >= long
	case spaceAdded:
		return t.letters() > short && cost <= listed && t.best.TypoCost < spaceAndEdit
	case edit:
		return (t.letters() > short || t.stretched()) && t.slack() >= 0
	}
	return false
}

// losesMarks reports whether a correction takes a diacritic away, which is seldom typed by accident.
func (t *token) losesMarks() bool {
	typed, meant := []rune(fold(unmarked.Replace(t.text))), []rune(fold(t.best.Text))
	for i := range min(len(typed), len(meant)) {
		if typed[i] >= utf8.RuneSelf && meant[i] < utf8.RuneSelf {
			return true
		}
	}
	return false
}

// marksSlack is slack for a correction of diacritics. Foreign words have none, so a
// word in ASCII that lacks only one is the likeliest to be right as it is.
func (t *token) marksSlack() int {
	const (
		unknownWord = 60
		perLetter   = 12
		oneMark     = 6
		doubt       = 22
	)
	slack := unknownWord + perLetter*t.letters() - t.best.WordCost
	if t.losesMarks() || t.best.TypoCost <= oneMark && !looksTurkish(t) {
		return slack - doubt
	}
	return slack + t.best.TypoCost - oneMark
}
