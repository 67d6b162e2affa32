package sentence

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/text"
)

// A token is one of the tokenizer's. The zero token stands for the end of a paragraph.
type token struct {
	text  []byte
	end   int
	first rune
	glued bool // no white space comes before it
}

func (t token) exists() bool  { return len(t.text) > 0 }
func (t token) isWord() bool  { return unicode.IsLetter(t.first) || t.isDigit() }
func (t token) isDigit() bool { return unicode.IsDigit(t.first) }
func (t token) isLower() bool { return unicode.IsLower(t.first) }
func (t token) isUpper() bool { return unicode.IsUpper(t.first) }

// A cursor reads the tokens of one paragraph.
type cursor struct {
	text   []byte
	breaks Breaks

	end       int   // of the last token taken
	next      token // the one after it, if it has been read
	exhausted bool  // the end of the text was seen, so more text could change the result
}

func (c *cursor) peek() token {
	if !c.next.exists() {
		c.next = c.tokenFrom(c.end)
	}
	return c.next
}

func (c *cursor) take() token {
	t := c.peek()
	c.end, c.next = t.end, token{}
	return t
}

// tokenFrom returns the first token that starts at or after from.
func (c *cursor) tokenFrom(from int) token {
	broken := c.breaks != Paragraphs // the next line break ends the paragraph
	for i := from; i < len(c.text); {
		r, size := utf8.DecodeRune(c.text[i:])
		if r == '\u2029' || r == '\n' && broken {
			return token{}
		}
		broken = broken || r == '\n'
		if n := tokenLen(c.text[i:]); n > 0 {
			return token{text: c.text[i : i+n], end: i + n, first: r, glued: i == from}
		}
		i += size
	}
	c.exhausted = true
	return token{}
}

// tokenLen is text.TokenLen, but a line break is no token.
func tokenLen(b []byte) int {
	if b[0] == ' ' || b[0] == '\n' {
		return 0
	}
	return text.TokenLen(b)
}

// skipSpace returns the start of the first token. Unless atEOF, it stops before a last
// character that may be incomplete.
func skipSpace(b []byte, atEOF bool) int {
	const enough = 4 * utf8.UTFMax // for one character, even a garbled one
	i := 0
	for i < len(b) {
		head := b[i:min(i+enough, len(b))]
		certain := atEOF || len(head) == enough || bytes.ContainsAny(head, " \t\n")
		if !certain || tokenLen(head) > 0 {
			break
		}
		_, size := utf8.DecodeRune(head)
		i += size
	}
	return i
}
