package pyworker

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"unicode/utf8"
	"unsafe"

	"github.com/govde-nlp/govde/internal/engine"
)

// maxPart is the most bytes in a request's text, and in its numbers and lengths.
const maxPart = 256 << 20

// A frame is a request or an answer. On the wire, where every number has 32 bits
// in the machine's byte order, it is
//
//	kind, count of numbers, count of strings, bytes of text
//	the numbers
//	each string's length in characters
//	the text: all strings in UTF-8, with nothing between them
//
// Lengths count characters so that Python encodes and decodes a batch in one
// call. As in Python, a surrogate is a character; it takes three bytes.
type frame struct {
	kind    kind
	numbers []uint32
	strings []string
}

var order = binary.NativeEndian

var errLargeAnswer = errors.New("an answer holds 4 GiB or more")

// readFrame returns io.EOF only between frames. The frame's strings are the bytes of
// body, so they hold only until it is used again.
func readFrame(r io.Reader, body *bytes.Buffer) (frame, error) {
	var header [16]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return frame{}, err
	}
	field := func(i int) int64 { return int64(order.Uint32(header[4*i:])) }
	numbers, strings, size := field(1), field(2), field(3)
	if 4*(numbers+strings) > maxPart || size > maxPart {
		return frame{}, fmt.Errorf("a request is larger than %d MiB", maxPart>>20)
	}

	// The buffer grows as bytes arrive, so a false header costs little memory.
	body.Reset()
	total := 4*(numbers+strings) + size
	body.Grow(int(min(total, 4<<20)) + bytes.MinRead)
	if _, err := io.CopyN(body, r, total); errors.Is(err, io.EOF) {
		return frame{}, io.ErrUnexpectedEOF
	} else if err != nil {
		return frame{}, err
	}

	f := frame{kind(field(0)), make([]uint32, numbers), make([]string, strings)}
	for i := range f.numbers {
		f.numbers[i] = order.Uint32(body.Next(4))
	}
	lengths := body.Next(4 * len(f.strings))
	text := unsafe.String(unsafe.SliceData(body.Bytes()), body.Len())
	for i := range f.strings {
		end, ok := skip(text, order.Uint32(lengths[4*i:]))
		if !ok {
			return frame{}, errors.New("a request has less text than its lengths say")
		}
		f.strings[i], text = text[:end], text[end:]
	}
	if text != "" {
		return frame{}, errors.New("a request has more text than its lengths say")
	}
	return f, nil
}

// appendFrame appends f as it goes on the wire.
func appendFrame(dst []byte, f frame) ([]byte, error) {
	if f.kind == kindPickle {
		return appendPickle(dst, f.strings[0])
	}
	start := len(dst)
	for _, n := range []uint32{uint32(f.kind), uint32(len(f.numbers)), uint32(len(f.strings)), 0} {
		dst = order.AppendUint32(dst, n)
	}
	for _, n := range f.numbers {
		dst = order.AppendUint32(dst, n)
	}
	lengths := len(dst)
	dst = append(dst, make([]byte, 4*len(f.strings))...)
	text := len(dst)
	for i, s := range f.strings {
		s = decodable(s)
		dst = append(dst, s...)
		order.PutUint32(dst[lengths+4*i:], characters(s))
	}
	if int64(len(dst)-text) > math.MaxUint32 {
		return nil, errLargeAnswer
	}
	order.PutUint32(dst[start+12:], uint32(len(dst)-text))
	return dst, nil
}

func appendPickle(dst []byte, pickle string) ([]byte, error) {
	if int64(len(pickle)) > math.MaxUint32 {
		return nil, errLargeAnswer
	}
	for _, n := range []uint32{uint32(kindPickle), 0, 0, uint32(len(pickle))} {
		dst = order.AppendUint32(dst, n)
	}
	return append(dst, pickle...), nil
}

// skip returns the size in bytes of the first n characters of s, if it has as many.
func skip(s string, n uint32) (size int, ok bool) {
	// Eight bytes at a time: a byte 10xxxxxx continues a character.
	const highBits = 0x8080808080808080
	for ; n >= 8 && size+8 <= len(s); size += 8 {
		x := order.Uint64(engine.Bytes(s[size:]))
		n -= uint32(8 - bits.OnesCount64(x&^(x<<1)&highBits))
	}
	for i := size; i < len(s); i++ {
		if utf8.RuneStart(s[i]) {
			if n == 0 {
				return i, true
			}
			n--
		}
	}
	return len(s), n == 0
}

// characters is Python's len. It differs from utf8.RuneCountInString on surrogates.
func characters(s string) (n uint32) {
	for i := range len(s) {
		if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}

// decodable keeps surrogates, and turns any other invalid byte into U+FFFD.
func decodable(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var b []byte
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 && !utf8.RuneStart(s[2]) {
			b, s = append(b, s[:3]...), s[3:]
		} else {
			b, s = utf8.AppendRune(b, r), s[size:]
		}
	}
	return string(b)
}
