// Package conllu reads CoNLL-U treebanks a sentence at a time, keeping every
// byte so that a sentence can be written back with new lemmas, and writes new sentences.
package conllu

import (
	"fmt"
	"strconv"
	"strings"
)

const byteOrderMark = "\ufeff"

// Error is a fault in the format.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Word is a syntactic word: a line whose ID is a whole number.
type Word struct {
	Form, Lemma, UPOS, Feats, Relation string
	lemmaAt, featsAt                   int // offsets in the sentence's text
}

// Token is a surface token, and the words that it is made of.
type Token struct {
	Form  string
	Words []Word
}

// Sentence is a block of lines, up to and including its blank line.
type Sentence struct {
	Tokens []Token
	text   string
}

// Parse returns the chunk's sentences, up to the first *Error.
func (c Chunk) Parse() ([]*Sentence, error) {
	var sentences []*Sentence
	start, end, first, next := 0, 0, c.Line, c.Line
	for line := range strings.Lines(c.Text) {
		end, next = end+len(line), next+1
		if end < len(c.Text) && strings.TrimSpace(line) != "" {
			continue
		}
		s, err := parse(c.Text[start:end], first)
		if err != nil {
			return sentences, err
		}
		sentences, start, first = append(sentences, s), end, next
	}
	return sentences, nil
}

func parse(text string, number int) (*Sentence, error) {
	s := &Sentence{text: text}
	offset, last, rangeEnd, rangeLine := 0, 0, 0, 0
	for line := range strings.Lines(text) {
		offset += len(line)
		line = strings.TrimPrefix(line, byteOrderMark) // joined files have them in the middle too
		start := offset - len(line)
		number++
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		fail := func(format string, args ...any) (*Sentence, error) {
			return nil, &Error{number - 1, fmt.Sprintf(format, args...)}
		}
		f := strings.Split(line, "\t")
		if len(f) != 10 {
			return fail("CoNLL-U has 10 columns separated by tabs, and this line has %d", len(f))
		}
		from, to, kind := splitID(f[0])
		switch {
		case kind == 0:
			return fail("the ID %q is not a number, a range (3-4) or a decimal (3.1)", f[0])
		case kind == '.':
		case from != last+1:
			return fail("the ID %s follows %d; a sentence counts from 1 and ends with a blank line", f[0], last)
		case f[1] == "":
			return fail("FORM is empty")
		case kind == '-' && (to < from || from <= rangeEnd):
			return fail("the range %s is backward or overlaps another", f[0])
		case kind == '-':
			s.Tokens, rangeEnd, rangeLine = append(s.Tokens, Token{Form: f[1]}), to, number-1
		default:
			last = from
			if from > rangeEnd {
				s.Tokens = append(s.Tokens, Token{Form: f[1]})
			}
			t := &s.Tokens[len(s.Tokens)-1]
			lemmaAt := start + len(f[0]) + len(f[1]) + 2
			featsAt := lemmaAt + len(f[2]) + len(f[3]) + len(f[4]) + 3
			t.Words = append(t.Words, Word{f[1], f[2], f[3], f[5], f[7], lemmaAt, featsAt})
		}
	}
	if rangeEnd > last {
		return nil, &Error{rangeLine, fmt.Sprintf("the range ends at %d, but the sentence at %d", rangeEnd, last)}
	}
	return s, nil
}

// splitID returns an ID's numbers and its kind: ' ', '-', '.', or 0 if malformed.
func splitID(id string) (from, to int, kind byte) {
	first, second := id, "0"
	kind = ' '
	if i := strings.IndexAny(id, "-."); i >= 0 {
		first, second, kind = id[:i], id[i+1:], id[i]
	}
	a, errA := strconv.ParseUint(first, 10, 30)
	b, errB := strconv.ParseUint(second, 10, 30)
	if errA != nil || errB != nil {
		return 0, 0, 0
	}
	return int(a), int(b), kind
}
