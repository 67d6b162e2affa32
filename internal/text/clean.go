package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/govde-nlp/govde/internal/text/mojibake"
)

// The ligatures that PDFs keep from their typesetting.
const firstLigature, lastLigature = 'ﬀ', 'ﬆ'

// AppendClean appends a word as it was meant: wrongly decoded letters mended, accents
// composed, ligatures spelled out, apostrophes plain, and no stray dots or invisible
// characters, but for those that build an emoji. dst and word must not overlap.
func AppendClean(dst, word []byte) []byte {
	start, suspect := len(dst), false
	for i, last := 0, rune(0); i < len(word); {
		r, size := mojibake.Rune(word, i)
		mended := size > 0
		if !mended {
			r, size = utf8.DecodeRune(word[i:])
		}
		suspect = suspect || mojibake.Suspect(r)
		switch {
		case IsApostrophe(r):
			dst = append(dst, '\'')
		case IsInvisible(r) && !buildsEmoji(word, i), r == dotAbove && last == 'i':
		case firstLigature <= r && r <= lastLigature:
			dst = append(dst, norm.NFKC.String(string(r))...)
		case mended:
			dst = utf8.AppendRune(dst, r)
		default:
			dst = append(dst, word[i:i+size]...)
		}
		i, last = i+size, r
	}
	if norm.NFC.QuickSpan(dst[start:]) != len(dst)-start {
		dst, suspect = append(dst[:start], norm.NFC.Bytes(bytes.Clone(dst[start:]))...), true
	}
	if suspect {
		mojibake.Letters(dst[start:])
	}
	return dst
}

// AppendFolded is [AppendClean] in lower case.
func AppendFolded(dst, word []byte) []byte {
	if isTidy(word) {
		return AppendLower(dst, word)
	}
	return AppendLower(dst, AppendClean(nil, word))
}

// isTidy reports whether a word is ASCII and Turkish letters, which need no cleaning.
func isTidy(word []byte) bool {
	for _, r := range string(word) {
		if r >= utf8.RuneSelf && r != '’' && (r < 'Ç' || r > 'ş' || mojibake.Suspect(r)) {
			return false
		}
	}
	return true
}
