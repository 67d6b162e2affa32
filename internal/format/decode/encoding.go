package decode

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// An Encoding is a way to store text.
type Encoding struct {
	codec     encoding.Encoding // nil for UTF-8
	mark      string
	unit, far int // the bytes of a character, and of one beyond U+FFFF
}

var (
	utf8Encoding = &Encoding{mark: Mark}
	utf16LE      = &Encoding{splitStrays{Encoding: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), highByte: 1}, "\xff\xfe", 2, 4}
	utf16BE      = &Encoding{splitStrays{Encoding: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), highByte: 0}, "\xfe\xff", 2, 4}
	utf16Either  = new(Encoding)
	utf32LE      = &Encoding{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "\xff\xfe\x00\x00", 4, 4}
	utf32BE      = &Encoding{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "\x00\x00\xfe\xff", 4, 4}

	// ISO-8859-9 differs only in having control codes where this has punctuation.
	turkishWindows = singleByte(charmap.Windows1254)
)

func singleByte(c encoding.Encoding) *Encoding { return &Encoding{codec: c, unit: 1, far: 1} }

var plainName = strings.NewReplacer("-", "", "_", "", " ", "", "ibm code page", "cp", "windows code page", "cp", "windows", "cp")

// Lookup returns the encoding with a name, or nil for "auto".
func Lookup(name string) (*Encoding, error) {
	plain := plainName.Replace(strings.ToLower(name))
	if e, ok := map[string]*Encoding{
		"auto": nil, "utf8": utf8Encoding, "utf16": utf16Either, "utf16le": utf16LE, "utf16be": utf16BE, "utf32le": utf32LE, "utf32be": utf32BE,
		"iso88599": turkishWindows, "latin5": turkishWindows, "latin1": singleByte(charmap.ISO8859_1),
	}[plain]; ok {
		return e, nil
	}
	for _, c := range charmap.All {
		if plainName.Replace(strings.ToLower(fmt.Sprint(c))) == plain {
			return singleByte(c), nil
		}
	}
	return nil, fmt.Errorf("want auto, utf-8, utf-16, utf-16le, utf-16be, windows-1254, iso-8859-9 or another single-byte encoding, not %q", name)
}

func (e *Encoding) width(b []byte) (n int) {
	if e.codec == nil {
		return len(b)
	}
	for _, c := range b {
		if c >= 0xf0 {
			n += e.far
		} else if utf8.RuneStart(c) {
			n += e.unit
		}
	}
	return n
}

// findMark returns the encoding whose byte-order mark starts head, or nil.
func findMark(head []byte) *Encoding {
	// A line's end in a wide encoding has a zero, so without one the mark is two stray bytes.
	narrow := bytes.IndexByte(head, '\n') >= 0 && bytes.IndexByte(head, 0) < 0 && utf8.Valid(head[min(2, len(head)):])
	for _, e := range []*Encoding{utf8Encoding, utf32LE, utf32BE, utf16LE, utf16BE} {
		if bytes.HasPrefix(head, []byte(e.mark)) && (e.codec == nil || !narrow) {
			return e
		}
	}
	return nil
}

// findWide knows Latin text in UTF-16 by the high half of its characters, which is 0 or 1.
func findWide(head []byte) *Encoding {
	var low [2]int
	for i, c := range head {
		if c <= 1 {
			low[i%2]++
		}
	}
	const leastCharacters = 3
	for i, e := range []*Encoding{utf16BE, utf16LE} {
		if n := len(head) / 2; n >= leastCharacters && 10*low[i] >= 7*n && 20*low[1-i] <= n && bytes.IndexByte(head, 0) >= 0 {
			return e
		}
	}
	return nil
}

// looksLikeUTF8 weighs a line's valid sequences against its invalid bytes. before precedes it.
func looksLikeUTF8(before byte, line []byte) bool {
	if len(line) == longestLook {
		line = line[:len(line)-utf8.UTFMax]
		for len(line) > 0 && !utf8.RuneStart(line[len(line)-1]) {
			line = line[:len(line)-1]
		}
		line = line[:max(len(line)-1, 0)]
	}
	balance, invalid := 0, false
	for i := 0; i < len(line); {
		_, size := utf8.DecodeRune(line[i:])
		// ODTÜ’de in Windows-1254 happens to be valid UTF-8, with a Syriac letter in it.
		accident := size == 2 && 'A' <= before && before <= 'Z' &&
			strings.IndexByte("\xc7\xd0\xd6\xdc\xdd\xde", line[i]) >= 0 && strings.IndexByte("\x85\x91\x92\x93\x94", line[i+1]) >= 0
		if accident || size == 1 && line[i] >= utf8.RuneSelf {
			balance, invalid = balance-1, true
		} else if size > 1 {
			balance++
		}
		i += size
		before = line[i-1]
	}
	return !invalid || balance > 0
}
