package decode

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestEachStraySurrogateIsOneCharacter(t *testing.T) {
	const high, low, a = "\x3d\xd8", "\x00\xde", "a\x00"
	for in, want := range map[string]string{
		low + low + a: "\ufffd\ufffda", high + high + low: "\ufffd😀", high + a + low: "\ufffda\ufffd", a + high: "a\ufffd", high + "a": "\ufffd\ufffd",
	} {
		got, err := io.ReadAll(utf16LE.codec.NewDecoder().Reader(iotest.OneByteReader(strings.NewReader(in))))
		if string(got) != want || err != nil {
			t.Errorf("%q gives %q (%v), want %q", in, got, err, want)
		}
	}
}
