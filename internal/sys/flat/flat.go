// Package flat is the container of govde's binary files: a header, then
// sections of little-endian records that are used in place.
//
//	offset  size
//	0       8     magic
//	8       4     format version
//	12      4     length of the file
//	16      4     CRC-32C of everything after this field
//	20      4     number of sections
//	24      8 × n offset and length of each section; offsets are multiples of 16
package flat

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"unsafe"

	"github.com/govde-nlp/govde/internal/sys/mem/hugepage"
)

const (
	checkedFrom = 20
	alignment   = 16
)

// TableOffset is where the offsets and the lengths of the sections are.
//
//kernel:export
const TableOffset = 24

var le = binary.LittleEndian

// Format describes one kind of file.
type Format struct {
	Name     string // for error messages
	Magic    string // 8 bytes
	Version  uint32
	Sections int
}

// File is an open file.
type File struct {
	Bytes []byte
	name  string
}

// Is reports whether data starts as a file of this format does.
func (f Format) Is(data []byte) bool {
	return len(data) >= len(f.Magic) && string(data[:len(f.Magic)]) == f.Magic
}

// Pack returns the file that holds the sections.
func (f Format) Pack(sections ...[]byte) ([]byte, error) {
	size := TableOffset + 8*len(sections)
	for _, s := range sections {
		size += len(s) + alignment
	}
	if int64(size) > math.MaxUint32 {
		return nil, fmt.Errorf("the %s would exceed 4 GiB", f.Name)
	}
	b := hugepage.Make[byte](size)[:TableOffset+8*len(sections)]
	for i, s := range sections {
		b = b[:(len(b)+alignment-1)/alignment*alignment]
		le.PutUint32(b[TableOffset+8*i:], uint32(len(b)))
		le.PutUint32(b[TableOffset+8*i+4:], uint32(len(s)))
		b = append(b, s...)
	}
	copy(b, f.Magic)
	le.PutUint32(b[8:], f.Version)
	le.PutUint32(b[12:], uint32(len(b)))
	le.PutUint32(b[20:], uint32(len(sections)))
	le.PutUint32(b[16:], checksum(b))
	return b, nil
}

func checksum(b []byte) uint32 {
	return crc32.Checksum(b[checkedFrom:], crc32.MakeTable(crc32.Castagnoli))
}

// Open checks the header, but not the checksum.
func (f Format) Open(data []byte) (*File, error) {
	switch {
	case binary.NativeEndian.Uint16([]byte{1, 0}) != 1:
		return nil, fmt.Errorf("a %s needs a little-endian processor", f.Name)
	case !f.Is(data):
		return nil, fmt.Errorf("not a govde %s", f.Name)
	case len(data) < TableOffset:
		return nil, fmt.Errorf("the %s is truncated inside its header", f.Name)
	case le.Uint32(data[8:]) > f.Version:
		return nil, fmt.Errorf("the %s has format version %d, and this govde reads up to %d; upgrade govde", f.Name, le.Uint32(data[8:]), f.Version)
	case int64(le.Uint32(data[12:])) > int64(len(data)):
		return nil, fmt.Errorf("the %s is truncated: %d of %d bytes are there", f.Name, len(data), le.Uint32(data[12:]))
	case le.Uint32(data[8:]) == 0 || int64(le.Uint32(data[12:])) != int64(len(data)) ||
		le.Uint32(data[20:]) != uint32(f.Sections) || len(data) < TableOffset+8*f.Sections:
		return nil, fmt.Errorf("the %s is damaged: its header does not fit its contents", f.Name)
	}
	if uintptr(unsafe.Pointer(&data[0]))%4 != 0 {
		aligned := Bytes(make([]uint32, len(data)/4+1))
		data = aligned[:copy(aligned, data)]
	}
	file := &File{data, f.Name}
	for i := range f.Sections {
		if offset, size := file.Extent(i); offset%alignment != 0 || int64(offset)+int64(size) > int64(len(data)) {
			return nil, fmt.Errorf("the %s is damaged: section %d lies outside it", f.Name, i)
		}
	}
	return file, nil
}

// Checksum returns the checksum that the header states.
func (f *File) Checksum() uint32 { return le.Uint32(f.Bytes[16:]) }

// Verify compares the contents with the checksum.
func (f *File) Verify() error {
	if checksum(f.Bytes) != f.Checksum() {
		return fmt.Errorf("the %s is damaged: its checksum does not match", f.name)
	}
	return nil
}

// Extent returns a section's offset and length in bytes.
func (f *File) Extent(section int) (offset, size uint32) {
	entry := f.Bytes[TableOffset+8*section:]
	return le.Uint32(entry), le.Uint32(entry[4:])
}

// Section returns a section's bytes.
func (f *File) Section(section int) []byte {
	offset, size := f.Extent(section)
	return f.Bytes[offset : offset+size : offset+size]
}

// View returns a section as records, which must hold no pointers and no
// field wider than 4 bytes.
func View[T any](f *File, section int) []T { return Records[T](f.Section(section)) }

// Records returns suitably aligned bytes as records without pointers.
func Records[T any](b []byte) []T {
	var record T
	n := len(b) / int(unsafe.Sizeof(record))
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&b[0])), n)
}

// Bytes returns the memory of records without pointers or implicit padding.
func Bytes[T any](records []T) []byte {
	var record T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(record)))
}
