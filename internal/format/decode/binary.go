package decode

import (
	"bytes"
	"math/bits"
)

// sniffed is how much of a file's start tells its kind.
const sniffed = 4 << 10

// A BinaryError says that a file is not text, and what to do about it.
type BinaryError struct{ kind, mend string }

func (e *BinaryError) Error() string { return "this is " + e.kind + ", not text; " + e.mend }

const (
	saveAs = "save it as CSV or as plain text"
	unpack = "unpack it first (only gzip is read as it is)"
)

var signatures = map[string]BinaryError{
	"PK\x03\x04":                       {"a workbook, a document or a zip archive", saveAs + ", or unpack it"},
	"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": {"an Excel workbook or a Word document", saveAs},
	`{\rtf1`:                           {"an RTF document", "save it as plain text"},
	"%PDF-":                            {"a PDF", "extract its text first, with pdftotext for one"},
	"SQLite format 3\x00":              {"an SQLite database", "export its table as CSV"},
	"PAR1\x15":                         {"a Parquet file", "export it as CSV or JSON Lines"},
	"BZh91AY&SY":                       {"a bzip2 archive", unpack},
	"\xfd7zXZ\x00":                     {"an xz archive", unpack},
	"\x28\xb5\x2f\xfd":                 {"a zstd archive", unpack},
	"7z\xbc\xaf\x27\x1c":               {"a 7z archive", unpack},
	"Rar!\x1a\x07":                     {"a RAR archive", unpack},
	gzipMagic:                          {"gzip inside gzip", "gunzip it once"},
	"\x89PNG":                          {"a picture", "run OCR on it first"},
	"\xff\xd8\xff":                     {"a picture", "run OCR on it first"},
}

// refuseBinary lets stray control codes be, such as the zeros that pad a fixed-width
// field. Binary data has many kinds of them, or little but zeros.
func refuseBinary(head []byte) error {
	for signature, err := range signatures {
		if bytes.HasPrefix(head, []byte(signature)) {
			return &err
		}
	}
	var kinds uint32
	count := 0
	for _, c := range head {
		if c < ' ' && (c < '\t' || c > '\r') && c != 0x1b {
			kinds, count = kinds|1<<c, count+1
		}
	}
	if bits.OnesCount32(kinds) >= 4 && 30*count > len(head) || count >= 256 && 2*count > len(head) {
		return &BinaryError{"binary data", "give a text file, or if it is one, name its encoding with --encoding"}
	}
	return nil
}
