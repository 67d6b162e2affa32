package lexicon

import (
	"strings"
	"testing"
)

func mustParse(t *testing.T, src string) []Entry {
	t.Helper()
	entries, err := Parse("roots", src)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestParseAndFormat(t *testing.T) {
	entries := mustParse(t, "# a comment\r\n\r\nkök,ak ADJ,NOUN voicing # another\r\nayakkabı NOUN base=ayakkap")
	Sort(entries)
	const want = "ak NOUN,ADJ voicing\nayakkabı NOUN base=ayakkap\nkök NOUN,ADJ voicing\n"
	if got := Format(entries); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if e := entries[2]; e.Value("base") != "ayakkap" || e.Value("from") != "" || e.Has("base") {
		t.Errorf("the flags of %v are misread", e)
	}
}

func TestParseReportsEveryError(t *testing.T) {
	_, err := Parse("roots", "ev\nev NOUN\nev NAME\nev,,el NOUN\nev NOUN,\n")
	for _, want := range []string{
		`roots:1: "ev" has no part of speech`,
		`roots:3: unknown part of speech "NAME"`,
		`roots:4: "ev,,el" has an empty headword`,
		`roots:5: unknown part of speech ""`,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCorrect(t *testing.T) {
	roots := mustParse(t, "at NOUN,VERB\nev NOUN\n")
	for _, c := range []struct{ src, want, err string }{
		{src: "el NOUN", want: "at NOUN,VERB\nel NOUN\nev NOUN\n"},
		{src: "at NOUN voicing", want: "at NOUN voicing\nat VERB\nev NOUN\n"},
		{src: "- at", want: "ev NOUN\n"},
		{src: "- at VERB", want: "at NOUN\nev NOUN\n"},
		{src: "- at,ev\nat ADJ", want: "at ADJ\n"},
		{src: "- el", err: `fixes:1: there is no root "el" to remove`},
		{src: "\n- ev VERB", err: `fixes:2: there is no root "ev VERB" to remove`},
		{src: "- ev NAME", err: "fixes:1: unknown part of speech"},
		{src: "el", err: `fixes:1: "el" has no part of speech`},
	} {
		entries, err := Correct(roots, "fixes", c.src)
		if c.err != "" {
			if err == nil || !strings.Contains(err.Error(), c.err) {
				t.Errorf("%q: got %v, want %s", c.src, err, c.err)
			}
		} else if got := Format(entries); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.src, got, err, c.want)
		}
	}
}

func TestPOSNames(t *testing.T) {
	for pos := range NumPOS {
		if got := ParsePOS(pos.String()); got != pos {
			t.Errorf("%q is parsed as %d, not %d", pos, got, pos)
		}
	}
}
