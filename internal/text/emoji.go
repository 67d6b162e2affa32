package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// The characters that build emoji sequences, from Unicode's UTS #51.
//
//kernel:export
const (
	joiner        = 0x200D
	keycap        = 0x20E3
	emojiStyle    = 0xFE0F
	firstRegional = 0x1F1E6
	lastRegional  = 0x1F1FF
	firstTone     = 0x1F3FB
	lastTone      = 0x1F3FF
	firstFlagTag  = 0xE0020
	lastFlagTag   = 0xE007F
)

// scanSymbol returns the end of the symbol at start. Like a grapheme cluster of UAX #29,
// it is a pair of regional indicators or joined pictographs, with their marks and tones.
func scanSymbol(b []byte, start int) int {
	first := runeAt(b, start)
	_, size := classAt(b, start)
	end := start + size
	if isRegional(first) && isRegional(runeAt(b, end)) {
		end += size
	}
	for last := first; ; {
		c, size := classAt(b, end)
		r := runeAt(b, end)
		extends := c == mark || c == invisible || firstTone <= r && r <= lastTone
		joined := last == joiner && c == symbol && isPictograph(first) && isPictograph(r)
		if !extends && !joined {
			return end
		}
		end, last = end+size, r
	}
}

// keycapLen returns the length of the keycap emoji at i, or 0.
func keycapLen(b []byte, i int) int {
	if c := b[i]; !isASCIIDigit(c) && c != '#' && c != '*' {
		return 0
	}
	end := skipEmojiStyle(b, i+1)
	if runeAt(b, end) != keycap {
		return 0
	}
	return end + utf8.RuneLen(keycap) - i
}

// skipEmojiStyle returns the end of the selector at i that asks for an emoji, if any.
func skipEmojiStyle(b []byte, i int) int {
	if bytes.HasPrefix(b[i:], []byte(string(rune(emojiStyle)))) {
		return i + utf8.RuneLen(emojiStyle)
	}
	return i
}

// buildsEmoji reports whether the invisible character at word[i] is part of an emoji.
func buildsEmoji(word []byte, i int) bool {
	r, size := utf8.DecodeRune(word[i:])
	inner := firstFlagTag <= r && r <= lastFlagTag || r == joiner && isPictograph(runeAt(word, i+size))
	return inner && isPictograph(runeAt(word, 0))
}

func isRegional(r rune) bool { return firstRegional <= r && r <= lastRegional }

// isPictograph reports whether r is Extended_Pictographic. Package unicode lacks that
// property, but only such a character lets a joiner bind an emoji to it.
func isPictograph(r rune) bool {
	var room [3 * utf8.UTFMax]byte
	probe := append(utf8.AppendRune(room[:0], r), "\u200d😀"...)
	clusters := graphemes.FromBytes(probe)
	return clusters.Next() && clusters.End() == len(probe)
}

func runeAt(b []byte, i int) rune {
	r, _ := utf8.DecodeRune(b[i:])
	return r
}
