package flat

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

var format = Format{Name: "table", Magic: "govdetst", Version: 1, Sections: 2}

func packed(t *testing.T) []byte {
	t.Helper()
	data, err := format.Pack([]byte("abc"), Bytes([]uint32{7, 8}))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTripAtAnyAlignment(t *testing.T) {
	for shift := range 4 {
		f, err := format.Open(append(make([]byte, shift), packed(t)...)[shift:])
		if err != nil {
			t.Fatal(err)
		}
		if f.Verify() != nil || string(f.Section(0)) != "abc" || !slices.Equal(View[uint32](f, 1), []uint32{7, 8}) {
			t.Errorf("shifted by %d: %q", shift, f.Bytes)
		}
	}
}

func TestEveryCutAndFlipIsRefused(t *testing.T) {
	data := packed(t)
	for i := range data {
		if _, err := format.Open(data[:i]); err == nil || i >= 8 && !strings.Contains(err.Error(), "truncated") {
			t.Errorf("cut at %d: %v", i, err)
		}
		flipped := bytes.Clone(data)
		flipped[i] ^= 0x41
		if f, err := format.Open(flipped); err == nil && f.Verify() == nil {
			t.Errorf("a changed byte %d goes unnoticed", i)
		}
	}
	data[8] = 2
	if _, err := format.Open(data); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a newer version gives %v", err)
	}
}
