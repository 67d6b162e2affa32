package decode

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestHold(t *testing.T) {
	for _, size := range []int{0, 1, 4 << 10, 3*blockSize + 5} {
		text := strings.Repeat("abcde", size)[:size]
		h, err := Hold(iotest.HalfReader(strings.NewReader(text)), size)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(h); string(got) != text || err != nil {
			t.Errorf("%d bytes come back as %d (%v)", size, len(got), err)
		}
		if _, err := Hold(strings.NewReader(text+"a"), size); !errors.Is(err, ErrTooLarge) {
			t.Errorf("a byte above %d gives %v", size, err)
		}
	}
	if _, err := Hold(iotest.ErrReader(errTruncated), 1); !errors.Is(err, errTruncated) {
		t.Errorf("a failed read gives %v", err)
	}
}

func TestCell(t *testing.T) {
	for in, want := range map[string]string{
		` a `: "a", `"a, b"`: "a, b", `"a ""b"""`: `a "b"`, `"a" ya da "b"`: `"a" ya da "b"`, `"`: `"`, `""`: "", `"a" dedi`: `"a" dedi`,
	} {
		if got := Cell(in); got != want {
			t.Errorf("%s gives %s, want %s", in, got, want)
		}
	}
}
