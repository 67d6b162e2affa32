package sentence

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/text"
)

const (
	// maxAside is how many bytes after an opening bracket no sentence ends, unless it
	// closes. A bracket that is never closed thus does little harm.
	maxAside = 100

	// maxMarks is how many marks may stand between a sentence's end and the next word.
	maxMarks = 4
)

// state is what the rules remember of the sentence so far.
type state struct {
	last      token
	words     int
	lowerCase bool // its first word is, so its writer may use no capitals
	quoted    bool // a quotation mark is open
	asideEnd  int  // where the open bracket stops counting; 0 if there is none
}

// endsAt reports whether the sentence ends at t, which was just taken. It takes the
// marks that belong with a stop, too.
func (s *state) endsAt(c *cursor, t token) bool {
	before := s.last
	s.note(t)
	switch {
	case t.isWord():
		abbreviated := t.text[len(t.text)-1] == '.'
		return abbreviated && s.words > 1 && c.end >= s.asideEnd && opensSentence(c.peek())
	case !isStop(t.first):
		return false
	}
	e := s.takeEnding(c, t)
	if s.words == 0 || c.end < s.asideEnd || isOpeningBracket(before.first) { // as in (!) and (...)
		return false
	}
	next := nextWord(c)
	switch {
	case strings.ContainsRune(",;:", c.peek().first), isQuotative(next):
		return false
	case c.peek().glued && !next.isUpper():
		return false // a file's name, or a suffix after a quotation
	case e.fullStop && !e.closed && t.glued && mayTakeFullStop(before):
		return s.words > 1 && opensSentence(next)
	case e.fullStop && !e.closed && isNumeral(before):
		return !next.isLower()
	case next.isLower():
		return !e.closed && (e.fullStop || s.lowerCase && !e.ellipsis)
	}
	return true
}

func (s *state) note(t token) {
	switch {
	case t.isWord():
		if s.words == 0 {
			s.lowerCase = t.isLower()
		}
		s.words++
	case isOpeningBracket(t.first) && !(t.glued && s.last.first == ':'): // :( is a face
		s.asideEnd = t.end + maxAside
	case isClosingBracket(t.first):
		s.asideEnd = 0
	case isQuote(t.first) && !(t.glued && t.first == s.last.first): // '' is one mark
		s.quoted = !s.quoted
	}
	s.last = t
}

// An ending is a run of stops, with the closing marks and emoji after it.
type ending struct {
	fullStop bool // its only stop is one full stop
	ellipsis bool
	closed   bool // it closes a quotation or a bracket
}

func (s *state) takeEnding(c *cursor, stop token) ending {
	e := ending{fullStop: string(stop.text) == "."}
	e.ellipsis = !e.fullStop && stop.first == '.' || stop.first == '…'
	for t := c.peek(); t.exists() && t.end <= MaxBytes; t = c.peek() {
		switch {
		case isStop(t.first) && (t.glued || len(t.text) == 1):
			e = ending{fullStop: e.closed && t.first == '.', ellipsis: !e.closed && stop.first == '.'}
		case s.closes(c, t):
			e.closed = true
		case !unicode.Is(unicode.So, t.first):
			return e
		}
		s.note(c.take())
	}
	return e
}

// closes reports whether t, after a stop, closes a bracket or a quotation. Most quotation
// marks serve on both sides, so the spaces around them decide.
func (s *state) closes(c *cursor, t token) bool {
	if !isQuote(t.first) {
		return isClosingBracket(t.first)
	}
	after := c.tokenFrom(t.end)
	if after.glued && after.first == t.first {
		after = c.tokenFrom(after.end)
	}
	if t.glued != after.glued {
		return t.glued
	}
	return s.quoted && t.first != '“' && t.first != '«' || t.first == '”' || t.first == '»' || !after.isWord() && t.glued
}

// nextWord returns the word after the cursor, past any dashes and opening marks.
func nextWord(c *cursor) token {
	t := c.peek()
	for range maxMarks {
		if !t.exists() || t.isWord() {
			break
		}
		t = c.tokenFrom(t.end)
	}
	return t
}

// mayTakeFullStop reports whether a full stop after t likely marks an ordinal, an initial
// or an abbreviation that the tokenizer does not list.
func mayTakeFullStop(t token) bool {
	if t.isDigit() {
		return ordinal.Match(t.text)
	}
	return t.isWord() && (shortened.Match(t.text) || abbreviations[string(t.text)])
}

func isNumeral(t token) bool {
	return t.isDigit() && !bytes.ContainsFunc(t.text, unicode.IsLetter)
}

func isStop(r rune) bool           { return strings.ContainsRune(".!?…‼⁇⁈⁉", r) }
func isOpeningBracket(r rune) bool { return r == '(' || r == '[' }
func isClosingBracket(r rune) bool { return r == ')' || r == ']' }

// isQuote counts U+0093 and U+0094, which are Windows quotes read as Latin-1.
func isQuote(r rune) bool {
	return strings.ContainsRune("\"“”„«»‹›\u0093\u0094", r) || text.IsApostrophe(r)
}
