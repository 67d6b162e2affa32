package spell

import (
	"slices"
	"strings"
)

// What it takes to be sure of a correction.
const (
	lead         cost = 15  // over the next one
	editLead     cost = 20  // likewise, if letters change
	commonRoot   cost = 100 // one word in 20,000 has it
	functionWord cost = 70  // one in 1,000
	likelyForm   cost = 190 // of a form that is not listed
	longWord          = 7   // letters; a shorter word has too many neighbours
	longRoot          = 4
)

// isSure reports whether the first correction is nearly certain. Its rival is not only
// the second: the typed word may be a name, a loan or a term that the dictionary lacks.
func (s *search) isSure(found []candidate) bool {
	c := found[0]
	ahead := wideMargin
	if len(found) > 1 {
		ahead = found[1].score - c.score
	}
	switch {
	case ahead < lead || c.edits > 1:
		return false
	case s.hasApostrophe && (c.apostrophe == 0 || c.apostrophe != s.apostropheAt):
		// The apostrophe marks the end of a name that the dictionary may lack.
		return false
	case c.pair != onePart:
		return s.isSurePair(c)
	case c.name && (!s.capitalized || c.apostrophe != s.apostropheAt) && (c.rootCost > commonRoot || c.stemEnd < longRoot):
		return false
	case s.lacksOnlyMarks(c):
		return s.isSureMarks(c)
	case s.capitalized || c.name:
		return false
	case c.edits == 0 && !s.undoubles(c):
		return c.rootCost <= commonRoot && len(s.typed) > longRoot || s.isStretched()
	}
	return ahead >= editLead && s.isSureEdit(c) && !slices.ContainsFunc(found, func(o candidate) bool { return o.pair == leaningPair })
}

// isSureMarks trusts diacritics less in a short word, which may be English, and in a
// capitalized one, which may be a name.
func (s *search) isSureMarks(c candidate) bool {
	switch {
	case len(s.typed) > longRoot:
		return c.listed || !s.capitalized
	case s.capitalized || len(s.typed) < 3:
		return c.wordCost <= functionWord
	case len(s.typed) == 3:
		return c.wordCost <= commonRoot
	}
	return c.listed
}

// isSurePair trusts a space only beside a word that leans on the other, since any two
// words may make a compound.
func (s *search) isSurePair(c candidate) bool {
	if c.pair != leaningPair || !c.listed || len(s.typed) <= longRoot {
		return false
	}
	first, _, _ := strings.Cut(c.key, string(rune(wordBreak)))
	if s.capitalized {
		// Her and bir start few names, but many end in de or mi.
		return s.determiners[first] && len(first) > 2 && c.wordCost <= leaning+commonRoot
	}
	// A second word with suffixes, as in geliyor musun, is no accident after a long one.
	inflected := c.stemEnd < len(c.key)
	return c.wordCost <= leaning+commonRoot || inflected && len(first) >= longWord
}

// isSureEdit trusts a change of letters only in a long word that running text does not
// have, and whose root is common, or else long and typed right.
func (s *search) isSureEdit(c candidate) bool {
	_, attested := s.listed(s.typed)
	intact := s.sharedStart(c)
	// A letter at either end may be a word, a prefix or a foreign ending.
	if attested || len(s.typed) < longWord || intact == 0 || intact == len(c.key) {
		return false
	}
	if intact >= c.stemEnd && c.stemEnd >= longRoot {
		return c.listed || c.rootCost <= commonRoot && c.wordCost <= likelyForm
	}
	return c.listed && c.rootCost <= commonRoot
}

// sharedStart returns how many letters a correction starts with as typed, but for marks.
func (s *search) sharedStart(c candidate) (n int) {
	for n < min(len(s.typed), len(c.key)) && s.positions[n].same.has(c.key[n]) {
		n++
	}
	return n
}

// marksOnly reports whether a correction has the typed letters but for their diacritics.
func (s *search) marksOnly(c candidate) bool {
	return len(c.key) == len(s.typed) && s.sharedStart(c) == len(s.typed)
}

// lacksOnlyMarks reports whether a correction only adds diacritics to the typed letters.
func (s *search) lacksOnlyMarks(c candidate) bool {
	return s.marksOnly(c) && slices.EqualFunc(s.typed, []uint8(c.key), func(typed, meant uint8) bool { return s.substitute[typed][meant] <= missingMark })
}

// undoubles reports whether a correction starts by making a double letter single.
// That is as weighty as an edit: beraat is not berat.
func (s *search) undoubles(c candidate) bool {
	return s.positions[s.sharedStart(c)].stretchEnd != 0 && !s.isStretched()
}

// isStretched reports whether a letter is typed three times running.
func (s *search) isStretched() bool {
	for i, at := range s.positions {
		if at.stretchEnd > i+1 {
			return len(s.typed) > longRoot
		}
	}
	return false
}
