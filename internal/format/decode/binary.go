package decode

import (
	"bytes"
	"math/bits"
	"slices"
)

// sniffed is how much of a file's start tells its kind.
const sniffed = 4 << 10

// A BinaryError says that a file is not text, and what to do about it.
type BinaryError struct{}

func (*BinaryError) Error() string {
	return "this is a workbook, a PDF, a picture, an archive or other binary data, not text; " +
		"save it as CSV or as plain text, or unpack it; if it is text, name its encoding with --encoding"
}

// containers start the formats that can hold plain text, and so have too few control
// codes to be known by them. http.DetectContentType knows only half of these, and
// takes a text that starts with "BM" for a picture.
var containers = []string{
	`{\rtf1`, "%PDF-", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "SQLite format 3\x00", "PAR1\x15", "\x89PNG", "\xff\xd8\xff",
	"PK\x03\x04", gzipMagic, "BZh91AY&SY", "\xfd7zXZ\x00", "\x28\xb5\x2f\xfd", "7z\xbc\xaf\x27\x1c", "Rar!\x1a\x07",
}

// isBinary lets stray control codes be, such as the zeros that pad a fixed-width
// field. Binary data has many kinds of them, or little but zeros.
func isBinary(head []byte) bool {
	const escape = 0x1b
	var kinds uint32 // a bit for each control code
	count := 0
	for _, c := range head {
		if c < ' ' && (c < '\t' || c > '\r') && c != escape {
			kinds |= 1 << c
			count++
		}
	}
	varied := bits.OnesCount32(kinds) >= 4 && 30*count > len(head)
	dense := count >= 256 && 2*count > len(head)
	return varied || dense || slices.ContainsFunc(containers, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}
