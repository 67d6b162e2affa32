package senses

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/sys/flat/flattest"
)

// use looks every headword up in every way. What is found must be in the file.
func use(t *testing.T, s *Set) {
	t.Helper()
	chooser := NewChooser(s, spaces{})
	for _, word := range append(s.Phrases(), "dil", "lisan", "") {
		matches := s.Find(spaces{}, word)
		chooser.Sort(matches, word, "üç "+word+" bilir")
		for _, m := range matches {
			if !bytes.Contains(s.Bytes(), []byte(m.Headword)) || !bytes.Contains(s.Bytes(), []byte(m.Text)) {
				t.Fatalf("%q has %+v, which is not in the file", word, m)
			}
		}
		if synonyms := s.Synonyms(word); len(slices.Compact(slices.Sorted(slices.Values(synonyms)))) != len(synonyms) {
			t.Fatalf("%q has a synonym twice: %q", word, synonyms)
		}
	}
}

func FuzzSource(f *testing.F) {
	f.Add(wordnet)
	f.Add(`<?xml version="1.0" encoding="ISO-8859-9"?><d><RECORD id="1" word="Göz  kapağı" orderno="2" meaning="a &amp; b" type="x"/></d>`)
	f.Add("<!DOCTYPE d [<!ENTITY e 'x'>]>\n<RECORD word='&e;'>")
	f.Add("# not\nkâr\tkazanç\tnoun\tKâr etti.|İyi kâr.\tkazanç, fayda\r\nfark etmek\tsezmek\tVERB\n")
	f.Add("ev\n\tanlam\ngel\tanlam\tverb\n\xff\ta\n")
	located := regexp.MustCompile(`^f:(\d+:)? .`)
	f.Fuzz(func(t *testing.T, source string) {
		s, err := Read("f", []byte(source))
		if err != nil {
			for fault := range strings.Lines(err.Error()) {
				if !located.MatchString(fault) || !utf8.ValidString(fault) {
					t.Fatalf("%q does not say where", fault)
				}
			}
			return
		}
		use(t, s)
		for _, h := range s.headwords {
			written := s.str(h.Written)
			if !slices.ContainsFunc(s.Lookup(written), func(x Sense) bool { return x.Headword == written && slices.Contains(x.Words, written) }) {
				t.Fatalf("the headword %q is not found", written)
			}
		}
	})
}

// One sense reads the same in each format.
func FuzzFormatsAgree(f *testing.F) {
	f.Add("Göz  kapağı", " gözü örten <deri> & \"kas\"")
	f.Add("ka\u0302r", "kazanç\u00a0")
	f.Fuzz(func(t *testing.T, word, meaning string) {
		escape := func(s string) string {
			var b strings.Builder
			_ = xml.EscapeText(&b, []byte(s)) // a Builder does not fail
			return b.String()
		}
		w, m := escape(word), escape(meaning)
		tsv, err := Read("f", []byte(word+"\t"+meaning))
		if err != nil || strings.Contains(word, "<") || strings.ContainsAny(word+meaning, "\t\n|") || strings.HasPrefix(strings.TrimSpace(word), `"`) || strings.HasPrefix(strings.TrimSpace(meaning), `"`) || strings.Contains(w+m, "\ufffd") {
			return
		}
		want := tsv.Lookup(tidy(word))
		for _, source := range []string{
			`<RECORD word="` + w + `" meaning="` + m + `"/>`,
			"<SYNSET><SYNONYM><LITERAL>" + w + "</LITERAL></SYNONYM><DEF>" + m + "</DEF></SYNSET>",
		} {
			if got := read(t, source).Lookup(tidy(word)); len(got) != 1 || len(want) != 1 || got[0].Headword != want[0].Headword || got[0].Text != want[0].Text {
				t.Fatalf("%q gives %+v, want %+v", source, got, want)
			}
		}
	})
}

// A compiled file is either refused or safe to use.
func FuzzCompiled(f *testing.F) {
	good, err := Read("f", []byte(wordnet+`<RECORD word="dil dökmek" meaning="kandırmak"/>`))
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte{})
	for section := range sections + 1 {
		f.Add(flattest.Patch(section, 3, 1))
		f.Add(flattest.Patch(section, 7, 0xff))
	}
	f.Fuzz(func(t *testing.T, patches []byte) {
		if s, err := Read("f", flattest.Apply(good.Bytes(), patches)); err == nil {
			use(t, s)
		} else if len(patches) == 0 {
			t.Fatal(err)
		}
	})
}
