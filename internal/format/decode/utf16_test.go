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
		for _, r := range []io.Reader{strings.NewReader(in), iotest.OneByteReader(strings.NewReader(in))} {
			got, err := io.ReadAll(utf16LE.codec.NewDecoder().Reader(r))
			if string(got) != want || err != nil {
				t.Errorf("%q gives %q (%v), want %q", in, got, err, want)
			}
		}
	}
}
