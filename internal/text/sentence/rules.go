package sentence

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/govde-nlp/govde/internal/text"
)

const (
	// maxAside is the most bytes between brackets that keep the sentence around them from ending.
	maxAside = 100

	// maxMarks is how many marks may stand between a sentence's end and the next word.
	maxMarks = 4
)

// state is what the rules remember of the sentence so far.
type state struct {
	last, beforeLast token
	words            int
	lowerCase        bool // its first word is, so its writer may use no capitals
	quoted           bool // a quotation mark is open
	bracketed        bool // a bracket is open
	asideEnd         int  // by where it must close to be an aside; 0 if it starts the sentence
}

// endsAt reports whether the sentence ends at t, which was just taken. It takes the
// marks that belong with a stop, too.
func (s *state) endsAt(c *cursor, t token) bool {
	before, earlier := s.last, s.beforeLast
	s.note(t)
	switch {
	case t.isWord():
		abbreviated := t.text[len(t.text)-1] == '.'
		return abbreviated && s.words > 1 && opensSentence(c.peek()) && !s.inAside(c)
	case !isStop(t.first):
		return false
	}
	e := s.takeEnding(c, t)
	if s.words == 0 || s.inAside(c) || isOpeningBracket(before.first) { // as in (!) and (...)
		return false
	}
	next := nextWord(c)
	switch {
	case strings.ContainsRune(",;:", c.peek().first), isQuotative(next):
		return false
	case c.peek().glued && !capitalized.Match(next.text):
		return false // a file's name, or a suffix after a quotation
	case e.fullStop && !e.closed && t.glued && mayTakeFullStop(before, earlier):
		return s.words > 1 && opensSentence(next)
	case !next.isLower():
		return true
	case e.closed, e.ellipsis:
		return false
	case e.fullStop:
		// Many writers use no capitals. But after a name or a number, the lower case
		// more likely shows an abbreviation or an ordinal.
		isName := before.isUpper() && s.words > 1
		return !isName && !isNumeral(before)
	}
	return s.lowerCase
}

func (s *state) note(t token) {
	switch {
	case t.isWord():
		if s.words == 0 {
			s.lowerCase = t.isLower()
		}
		s.words++
	case isOpeningBracket(t.first):
		s.bracketed = true
		isFace := t.glued && s.last.first == ':'
		if s.words > 0 && !isFace {
			s.asideEnd = t.end + maxAside
		}
	case isClosingBracket(t.first):
		s.bracketed, s.asideEnd = false, 0
	case isQuote(t.first) && (!t.glued || t.first != s.last.first): // '' is one mark
		s.quoted = !s.quoted
	}
	s.beforeLast, s.last = s.last, t
}

// inAside reports whether the cursor is in brackets that close soon.
func (s *state) inAside(c *cursor) bool {
	for t := c.peek(); t.exists() && t.end <= s.asideEnd; t = c.tokenFrom(t.end) {
		if isClosingBracket(t.first) {
			return true
		}
	}
	return false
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
		case isStop(t.first) && (t.glued || len(t.text) == 1 && !c.tokenFrom(t.end).glued):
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
		return isClosingBracket(t.first) && (t.glued || s.bracketed)
	}
	after := c.tokenFrom(t.end)
	if after.glued && after.first == t.first {
		after = c.tokenFrom(after.end)
	}
	if t.glued != after.glued {
		return t.glued
	}
	switch t.first {
	case '“', '«':
		return false
	case '”', '»':
		return true
	}
	return s.quoted || t.glued && !after.isWord()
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
func mayTakeFullStop(t, before token) bool {
	if t.isDigit() {
		return ordinal.Match(t.text) && !beforeCardinals[string(before.text)]
	}
	return t.isWord() && (shortened.Match(t.text) || abbreviations[string(t.text)])
}

func isNumeral(t token) bool {
	return t.isDigit() && !bytes.ContainsFunc(t.text, unicode.IsLetter) || numberWord.Match(t.text)
}

func isStop(r rune) bool           { return strings.ContainsRune(".!?…‼⁇⁈⁉", r) }
func isOpeningBracket(r rune) bool { return r == '(' || r == '[' }
func isClosingBracket(r rune) bool { return r == ')' || r == ']' }

// isQuote counts U+0093 and U+0094, which are Windows quotes read as Latin-1.
func isQuote(r rune) bool {
	return strings.ContainsRune("\"“”„«»‹›\u0093\u0094", r) || text.IsApostrophe(r)
}
