package decode

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// utf16Codec gives one U+FFFD for each stray surrogate. The decoder of x/text may
// give one for two, which would move every later offset in the line.
type utf16Codec struct {
	encoding.Encoding
	transform.NopResetter
	order binary.ByteOrder
}

func newUTF16(e unicode.Endianness, order binary.ByteOrder, mark string) *Encoding {
	return &Encoding{&utf16Codec{Encoding: unicode.UTF16(e, unicode.IgnoreBOM), order: order}, mark, 2, 4}
}

func (c *utf16Codec) NewDecoder() *encoding.Decoder { return &encoding.Decoder{Transformer: c} }

func (c *utf16Codec) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		rest := src[nSrc:]
		r, size := utf8.RuneError, min(len(rest), 2)
		if size == 2 {
			r = rune(c.order.Uint16(rest))
		}
		opensPair := 0xd800 <= r && r < 0xdc00
		if !atEOF && (size < 2 || opensPair && len(rest) < 4) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		if opensPair && len(rest) >= 4 {
			if r = utf16.DecodeRune(r, rune(c.order.Uint16(rest[2:]))); r != utf8.RuneError {
				size = 4
			}
		} else if utf16.IsSurrogate(r) {
			r = utf8.RuneError
		}
		if nDst+utf8.RuneLen(r) > len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		nDst, nSrc = nDst+utf8.EncodeRune(dst[nDst:], r), nSrc+size
	}
	return nDst, nSrc, nil
}
