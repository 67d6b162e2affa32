package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"pgregory.net/rapid"
)

const scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"

var emoji = []string{
	"😀", "🇹🇷", scotland, "👍🏽", "👨\u200d👩\u200d👧", "👩🏽\u200d🔬", "🏳\ufe0f\u200d🌈", "❤\ufe0f\u200d🔥", "🏃\u200d♀\ufe0f",
	"1\ufe0f\u20e3", "#\ufe0f\u20e3", "*\u20e3", "©\ufe0f",
}

func TestEmojiAreWholeAndKept(t *testing.T) {
	for _, e := range emoji {
		if got, want := show(AppendSpans, "ev"+e+e+"de"), "ev "+e+" "+e+" de"; got != want {
			t.Errorf("got %+q, want %+q", got, want)
		}
		if kind := KindOf([]byte(e)); kind != Symbol || IsPunctuation(kind, []byte(e)) {
			t.Errorf("%+q is a %v, or is left out", e, kind)
		}
		if got := string(AppendFolded(nil, []byte(e))); got != e {
			t.Errorf("%+q is folded to %+q", e, got)
		}
	}
}

func TestEmojiAreGraphemeClusters(t *testing.T) {
	pieces := append([]string{"🇹", "🏽", "+", "₺", "😀\u200d", "+\u200d"}, emoji...)
	rapid.Check(t, func(t *rapid.T) {
		s := "😀" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 20, 100).Draw(t, "pieces"), "")
		var clusters []string
		for g := graphemes.FromString(s); g.Next(); {
			clusters = append(clusters, g.Value())
		}
		if got, want := show(AppendSpans, s), strings.Join(clusters, " "); got != want {
			t.Fatalf("got %+q, want %+q", got, want)
		}
	})
}

func TestParts(t *testing.T) {
	parts := func(dst []Span, b []byte) []Span { return Parts(AppendSpans(dst, b), b) }
	for _, c := range [][2]string{
		{"ev #covid-19 @ali_veli'nin a@b.com/#c", "ev # covid-19 @ ali _ veli'nin a@b.com/#c"},
		{"🇹🇷 👩🏽\u200d🔬 1\ufe0f\u20e3" + scotland, "🇹 🇷 👩 🏽 🔬 1\ufe0f\u20e3 🏴"},
		{"1\ufe0f\u20e3ilk", "1\ufe0f\u20e3ilk"},
	} {
		if got := show(parts, c[0]); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
	if b := []byte(sample); !slices.Equal(parts(nil, b), AppendSpans(nil, b)) {
		t.Error("plain text is split otherwise")
	}
}
