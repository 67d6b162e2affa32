package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// appendByRules appends the tokens that start in b[i:limit], and returns where
// to go on from.
func appendByRules(dst []Span, b []byte, i, limit int) ([]Span, int) {
	for i < limit {
		c, size := classAt(b, i)
		end := i + size
		var kind Kind
		switch c {
		case space, invisible:
			i = end
			continue
		case newline:
			kind = Newline
		case apostrophe, punct:
			end, kind = scanPunct(b, i, end)
		case symbol:
			end, kind = clip(b, i, scanSymbol(window(b, i), i)), Symbol
		default:
			end, kind = scanWord(window(b, i), i)
			end = clip(b, i, end)
			if kind == Word && c == digit && isNumber(b[i:end]) {
				kind = Number
			}
		}
		dst = append(dst, span(i, end, kind))
		i = end
	}
	return dst, i
}

// scanPunct returns the end of the token that starts with the mark b[start:i].
func scanPunct(b []byte, start, i int) (int, Kind) {
	if bytes.HasPrefix(b[start:], []byte("...")) {
		return start + len("..."), Punct
	}
	if startsTag(b[start]) {
		if end := scanTag(window(b, start), start); end > 0 {
			return clip(b, start, end), URL
		}
	}
	return skipEmojiStyle(b, i), Punct
}

// window hides what cannot matter to the token at start, so that an endless
// token is not scanned anew after each cut.
func window(b []byte, start int) []byte {
	return b[:start+min(len(b)-start, MaxToken+Lookahead)]
}

// scanWord returns the end of the word or address at start: runs of letters and
// digits, and the characters that join them.
func scanWord(b []byte, start int) (int, Kind) {
	i := skipRun(b, start)
	if byteAt(b, i) == ' ' {
		return i, Word
	}
	if end := scanAddress(b, start, i); end > 0 {
		return skipSuffix(b, end), URL
	}
	if byteAt(b, i) == '.' {
		if end := scanAbbreviation(b, start, i); end > 0 {
			return skipSuffix(b, end), Word
		}
	}
	for joins(b, start, i) {
		_, size := classAt(b, i)
		i = skipRun(b, i+size)
	}
	return i, Word
}

// mayJoin reports whether any rule carries a run of letters over the
// punctuation c, apostrophes aside.
func mayJoin(c byte) bool {
	return c == '.' || c == '-' || c == ':' || c == '_' || c == '+' || c == '@'
}

// joins reports whether the character at i binds b[start:i] to what follows.
func joins(b []byte, start, i int) bool {
	if isInnerApostrophe(b, i) {
		return true
	}
	switch byteAt(b, i) {
	case '.', ',', ':', '/':
		return isASCIIDigit(b[i-1]) && isASCIIDigit(byteAt(b, i+1)) && keycapLen(b, i+1) == 0
	case '-':
		// A hyphen between two whole words parts them; a number or a lone
		// letter means little without its other half.
		return is(b, i+1, digit) || loneLetter(b, i+1) > 0 ||
			loneLetter(b, start) == i && is(b, i+1, letter)
	}
	return false
}

// scanAbbreviation returns the end of a listed abbreviation or of initials
// (T.C., A.Ş), or 0. The first run is b[start:dot].
func scanAbbreviation(b []byte, start, dot int) int {
	end := 0
	if abbreviations.has(b[start:dot]) {
		end = dot + 1
	}
	if loneLetter(b, start) != dot {
		return end
	}
	for byteAt(b, dot) == '.' {
		next := loneLetter(b, dot+1)
		if next == 0 {
			break
		}
		dot, end = next, next
		if byteAt(b, dot) == '.' {
			end++
		}
	}
	return end
}

// loneLetter returns the end of the run at i if it is one letter, else 0. The
// letter may carry one mark, so that decomposed text splits the same way.
func loneLetter(b []byte, i int) int {
	c, size := classAt(b, i)
	if c != letter {
		return 0
	}
	i += size
	c, size = classAt(b, i)
	if c == mark {
		i += size
		c, _ = classAt(b, i)
	}
	if c <= invisible {
		return 0
	}
	return i
}

// skipRun returns the end of the letters, digits and marks at i.
func skipRun(b []byte, i int) int {
	for i < len(b) {
		// Whole characters only: a lead byte is judged with its second byte.
		if c := b[i]; stop[c] == 0 && stop[byteAt(b, i+1)] == 0 && !mojibake.Leads(b, i) || c < utf8.RuneSelf && latinClass[c] <= digit && byteAt(b, i+1) < utf8.RuneSelf {
			i++
			continue
		}
		c, size := classAt(b, i)
		if c > invisible {
			break
		}
		i += size
	}
	return i
}

// skipSuffix returns the end of the apostrophe and letters at i, if any.
func skipSuffix(b []byte, i int) int {
	if !isInnerApostrophe(b, i) {
		return i
	}
	_, size := classAt(b, i)
	return skipRun(b, i+size)
}

// isInnerApostrophe reports whether an apostrophe and a letter stand at i.
func isInnerApostrophe(b []byte, i int) bool {
	c, size := classAt(b, i)
	return c == apostrophe && is(b, i+size, letter)
}

func skipMarks(b []byte, i int) int {
	for {
		c, size := classAt(b, i)
		if c != mark && c != invisible {
			return i
		}
		i += size
	}
}

// isNumber reports whether token starts with a digit and has no letter before
// its apostrophe.
func isNumber(token []byte) bool {
	for i := 0; i < len(token); {
		c, size := classAt(token, i)
		if c == letter {
			return false
		}
		if c == apostrophe {
			break
		}
		i += size
	}
	return is(token, 0, digit)
}

func isASCIIDigit(c byte) bool { return c-'0' <= 9 }
