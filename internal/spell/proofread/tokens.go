package proofread

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/spell"
	"github.com/govde-nlp/govde/internal/text"
	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// A token is a word of running text, at the bytes [start, end) of its part.
type token struct {
	start, end int
	text       string
	suffix     string // what follows it beyond a closing quote or bracket
	shape      shape
	opens      bool // it starts a sentence, so its capital says nothing
	linked     bool // only a space, a hyphen or an ampersand parts it from the token before
	hyphenated bool
	quoted     bool // it stands alone between quotes or brackets, or before a prime

	unknown   bool
	plainStem bool             // it has an apostrophe after a word that is correct as it is
	best      spell.Correction // of an unknown word; Text is empty if there is none
	change    change
}

type shape uint8

const (
	lower shape = iota
	capitalized
	upper
	symbolic // an initial, an abbreviation, a number or camelCase
)

// closers may stand between a word and its suffix.
const closers = "\"'”’»›)]*_`>"

// tokenize returns the words in prose, which is source without its markup.
func tokenize(source, prose []byte) (tokens []token) {
	var code bool
	fieldEnd := 0
	for _, s := range text.AppendSpans(nil, prose) {
		start, end := int(s.Start), int(s.End)
		if start >= fieldEnd {
			// What stands between two spaces is code or prose as a whole.
			fieldEnd = start + max(text.FieldLen(prose[start:]), 1)
			code = isCode(prose[start:fieldEnd])
		}
		if code || s.Kind != text.Word && s.Kind != text.Number {
			continue
		}
		t := token{start: start, end: end, text: string(prose[start:end]), opens: true}
		t.shape = shapeOf(mojibake.Mend(prose[start:end]))
		var previous *token
		if len(tokens) > 0 {
			previous = &tokens[len(tokens)-1]
		}
		if t.shape != capitalized && followsCloser(source[:start]) {
			if previous != nil && len(bytes.Trim(source[previous.end:start], closers)) == 0 {
				previous.suffix = t.text
			}
			continue
		}
		if previous != nil {
			gap := string(source[previous.end:start])
			t.opens = strings.ContainsAny(gap, ".!?…:\n\"“‘«|")
			t.linked = gap == " " || gap == "-" || gap == " & "
		}
		before, _ := utf8.DecodeLastRune(source[:start])
		after, _ := utf8.DecodeRune(source[end:])
		t.hyphenated = unicode.Is(unicode.Pd, before) || unicode.Is(unicode.Pd, after)
		t.quoted = strings.ContainsRune("\"'“‘«([*_", before) && strings.ContainsRune(closers, after) || text.IsApostrophe(after)
		tokens = append(tokens, t)
	}
	return tokens
}

// followsCloser reports whether a text ends in quotes or brackets that close something.
func followsCloser(before []byte) bool {
	inside := bytes.TrimRight(before, closers)
	if len(inside) == len(before) || len(inside) == 0 {
		return false
	}
	if tag := bytes.LastIndexByte(inside, '<'); tag >= 0 && bytes.HasSuffix(before, []byte(">")) {
		return bytes.HasPrefix(inside[tag:], []byte("</"))
	}
	last, _ := utf8.DecodeLastRune(inside)
	return !unicode.IsSpace(last) && !strings.ContainsRune("([“‘«:,", last)
}

// isCode knows paths, options, tags, identifiers, calls and mentions.
func isCode(field []byte) bool {
	if bytes.ContainsAny(field, "_=\\<>{}$@#&|~^") || bytes.HasPrefix(field, []byte("--")) || bytes.Contains(field, []byte("()")) {
		return true
	}
	if field[0] == '/' || bytes.Count(field, []byte("/")) > 1 {
		return true
	}
	for i := 0; i+1 < len(field); i++ {
		if next, _ := utf8.DecodeRune(field[i+1:]); field[i] == '.' && unicode.IsLower(next) && (i == 0 || field[i-1] != '.') {
			return true
		}
	}
	return false
}

// shapeOf goes by the letters before any apostrophe.
func shapeOf(word []byte) shape {
	capitals, letters, last := 0, 0, 'A'
	for _, r := range stemOf(string(word)) {
		if unicode.IsDigit(r) || r == '.' || unicode.IsUpper(r) && unicode.IsLower(last) || unicode.IsLower(r) && capitals > 1 {
			return symbolic
		} else if unicode.IsUpper(r) {
			capitals++
		}
		letters, last = letters+1, r
	}
	const longestAbbreviation = 4
	switch {
	case letters <= 1 || capitals == letters && letters <= longestAbbreviation:
		return symbolic
	case capitals == letters:
		return upper
	case capitals > 0:
		return capitalized
	}
	return lower
}

// stemOf returns a word up to its apostrophe.
func stemOf(word string) string {
	if i := strings.IndexFunc(word, text.IsApostrophe); i >= 0 {
		return word[:i]
	}
	return word
}

func hasApostrophe(word string) bool { return strings.ContainsFunc(word, text.IsApostrophe) }

func fold(word string) string { return string(text.AppendFolded(nil, []byte(word))) }

// checkable leaves out the symbolic tokens that have no suffix to get wrong.
func (t *token) checkable() bool {
	if t.shape != symbolic {
		return true
	}
	first, _ := utf8.DecodeRuneInString(t.text)
	last, _ := utf8.DecodeLastRuneInString(t.text)
	return unicode.IsDigit(first) && unicode.IsLetter(last)
}
