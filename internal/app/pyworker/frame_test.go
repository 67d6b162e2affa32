package pyworker

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const surrogate = "\xed\xa0\x80"

func wire(t testing.TB, frames ...frame) (b []byte) {
	t.Helper()
	for _, f := range frames {
		var err error
		if b, err = appendFrame(b, f); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func raw(text string, numbers ...uint32) (b []byte) {
	for _, n := range numbers {
		b = order.AppendUint32(b, n)
	}
	return append(b, text...)
}

func equal(a, b frame) bool {
	return a.kind == b.kind && slices.Equal(a.numbers, b.numbers) && slices.Equal(a.strings, b.strings)
}

func TestFrameLayout(t *testing.T) {
	f := frame{kindIndex, []uint32{7}, []string{"ş😀", "", surrogate + "\x00\n"}}
	want := raw("ş😀"+surrogate+"\x00\n", uint32(kindIndex), 1, 3, 11, 7, 2, 0, 3)
	if got := wire(t, f); !bytes.Equal(got, want) {
		t.Errorf("wrote %q, want %q", got, want)
	}
	if got, err := readFrame(iotest.OneByteReader(bytes.NewReader(want)), new(bytes.Buffer)); err != nil || !equal(got, f) {
		t.Errorf("read %v, %v; want %v", got, err, f)
	}
	for cut := 1; cut < len(want); cut++ {
		if _, err := readFrame(bytes.NewReader(want[:cut]), new(bytes.Buffer)); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: %v", cut, err)
		}
	}
}

func TestInvalidBytesAreNotSent(t *testing.T) {
	got, err := readFrame(bytes.NewReader(wire(t, frame{strings: []string{"\x80a" + surrogate + "\xed\xa0"}})), new(bytes.Buffer))
	if want := []string{"\ufffda" + surrogate + "\ufffd\ufffd"}; err != nil || !slices.Equal(got.strings, want) {
		t.Errorf("got %q, %v; want %q", got.strings, err, want)
	}
}

var malformed = []struct {
	wire []byte
	want string
}{
	{raw("", 2, 0, 0, maxPart+1), "larger than 256 MiB"},
	{raw("", 2, 1<<31, 1<<31, 0), "larger than 256 MiB"},
	{raw("şu", 2, 0, 1, 3, 3), "less text"},
	{raw("şu", 2, 0, 1, 3, 1), "more text"},
}

func TestMalformedFrames(t *testing.T) {
	for _, c := range malformed {
		if _, err := readFrame(bytes.NewReader(c.wire), new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.wire, err, c.want)
		}
	}
}

// FuzzReadFrame checks that a frame takes its own bytes and no more, and is written back as it came.
func FuzzReadFrame(f *testing.F) {
	f.Add(wire(f, frame{}))
	f.Add(wire(f, frame{kindNearest, []uint32{0, 5, 2}, []string{"ağaç", "", surrogate}}, frame{}))
	f.Add(raw("\x80a\xff", 2, 0, 2, 3, 1, 1))
	for _, c := range malformed {
		f.Add(c.wire)
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		r := bytes.NewReader(b)
		got, err := readFrame(r, new(bytes.Buffer))
		if err != nil {
			if errors.Is(err, io.EOF) != (len(b) == 0) {
				t.Fatalf("%d bytes: %v", len(b), err)
			}
			return
		}
		taken, text := b[:len(b)-r.Len()], strings.Join(got.strings, "")
		if want := 16 + 4*(len(got.numbers)+len(got.strings)) + len(text); len(taken) != want {
			t.Fatalf("took %d bytes for a frame of %d", len(taken), want)
		}
		if again := wire(t, got); decodable(text) == text && !bytes.Equal(again, taken) {
			t.Fatalf("read %q, wrote %q", taken, again)
		}
	})
}
