package decode

import (
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"
)

// splitStrays is a UTF-16 encoding whose decoder never sees two low surrogates in a
// row. x/text would give one U+FFFD for both, and move every later offset in the line.
type splitStrays struct {
	encoding.Encoding
	transform.NopResetter
	highByte int // its place in a code unit
}

func (s splitStrays) NewDecoder() *encoding.Decoder { return &encoding.Decoder{Transformer: s} }

func (s splitStrays) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	decoder := s.Encoding.NewDecoder()
	isLow := func(unit int) bool { return src[unit+s.highByte]&0xfc == 0xdc }
	for i := 2; i+1 < len(src); i += 2 {
		if isLow(i) && isLow(i-2) {
			nDst, nSrc, _ = decoder.Transform(dst, src[:i], true)
			return nDst, nSrc, transform.ErrShortDst // asks to be called again with the rest
		}
	}
	return decoder.Transform(dst, src, atEOF)
}
