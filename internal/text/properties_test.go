package text

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// TestMain fixes the seed, so that a run can be repeated; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var splitters = map[string]func([]Span, []byte) []Span{"spans": AppendSpans, "fields": AppendFields}

var fragments = []string{
	"a", "A", "I", "ş", "kitap", "Dr", "www", "com", ".com", "://", "1", "42", " ", " ", " ", "\n", "\r", "\u00a0",
	".", ".", ",", ":", "/", "-", "_", "+", "@", "(", ")", "'", "’", "\u0092", "%", "×", "ė", "😀", "я",
	"#", "#", "*", "🇹", "🇷", "🏽", "\u200d", "\ufe0f", "\u20e3", "\U000e0067", "©", "❤",
	"Ã", "Â", "Ä", "â", "§", "±", "»", "–", "€", "™", "Ã§", "â€™", "Â\u00a0", "\ufffd", "ﬁ",
	"\u0307", "\u00ad", "\xff", "\xc3", "\x97", "\x80", "\xe2\x80", strings.Repeat("uzun", 15), strings.Repeat("ab.", 20),
}

func TestProperties(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom(fragments), 50, 400).Draw(t, "parts")
		checkProperties(t, []byte(strings.Join(parts, "")))
	})
}

func FuzzProperties(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(strings.Join(fragments, "")))
	for _, tokens := range wholeTokens {
		f.Add([]byte(strings.Join(tokens, " ")))
	}
	f.Fuzz(func(t *testing.T, b []byte) { checkProperties(t, b[:min(len(b), 2000)]) })
}

func checkProperties(t rapid.TB, b []byte) {
	if want, _ := appendByRules(nil, b, 0, len(b)); !slices.Equal(AppendSpans(nil, b), want) {
		t.Fatalf("%q: the fast path departs from the rules", b)
	}
	if want, _ := appendFieldsIn(nil, b, 0, len(b)); !slices.Equal(AppendFields(nil, b), want) {
		t.Fatalf("%q: the fast path departs from the plain fields", b)
	}
	for name, split := range splitters {
		spans := split(nil, b)
		end := 0
		for i, s := range spans {
			if int(s.Start) < end || s.End <= s.Start || Boundary(b, int(s.End)) != int(s.End) {
				t.Fatalf("%s of %q: bad span %v", name, b, s)
			}
			checkGap(t, b[end:s.Start])
			end = int(s.End)
			if got := KindOf(b[s.Start:s.End]); got != s.Kind {
				t.Fatalf("%s: %q is a %v, but alone a %v", name, b[s.Start:s.End], s.Kind, got)
			}
			// Both the look-behind and the look-ahead are taken away.
			alone := split(nil, b[s.Start:min(len(b), end+Lookahead)])[0]
			if alone != (Span{0, s.End - s.Start, s.Kind}) {
				t.Fatalf("%s of %q: token %d is %v, but after a restart %v", name, b, i, s, alone)
			}
		}
		checkGap(t, b[end:])
	}

	got := AppendLower(nil, b)
	if utf8.Valid(b) && !utf8.Valid(got) {
		t.Fatalf("lowering %q gives invalid %q", b, got)
	}
	if want := appendLowerAny(nil, b); !bytes.Equal(got, want) {
		t.Fatalf("lowering %q: the fast path gives %q, want %q", b, got, want)
	}
}

func checkGap(t rapid.TB, gap []byte) {
	for i := 0; i < len(gap); {
		c, size := classAt(gap, i)
		if i += size; c != space && c != invisible {
			t.Fatalf("%q is in no token", gap[i-size:i])
		}
	}
}
