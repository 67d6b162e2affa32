// Package flattest damages flat files for fuzzers. A fuzzer that changed the
// file itself would never get past its checksum.
package flattest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

const patchSize = 5

var le = binary.LittleEndian

// Patch encodes one change for [Apply]: add is added to the byte of a section
// that has back bytes after it. Counting from the end reaches a user's part of a
// table with small numbers. The section after the last is the header.
func Patch(section int, back uint32, add byte) []byte {
	return []byte{byte(section), byte(back), byte(back >> 8), byte(back >> 16), add}
}

// Apply returns a copy of a sound file with the patches applied, and a checksum
// that fits. Any bytes are a list of patches, since numbers wrap around.
func Apply(file, patches []byte) []byte {
	out, sections := bytes.Clone(file), le.Uint32(file[20:])
	for ; len(patches) >= patchSize; patches = patches[patchSize:] {
		offset, size := uint32(0), 24+8*sections
		if section := uint32(patches[0]) % (sections + 1); section < sections {
			offset, size = le.Uint32(file[24+8*section:]), le.Uint32(file[28+8*section:])
		}
		if back := le.Uint32(patches) >> 8; size > 0 {
			out[offset+size-1-back%size] += patches[4]
		}
	}
	le.PutUint32(out[16:], crc32.Checksum(out[20:], crc32.MakeTable(crc32.Castagnoli)))
	return out
}
