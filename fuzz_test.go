package govde_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/govde-nlp/govde"
)

var hardTexts = []string{
	"Kitaplarımızı İzmir'den getirdiler. Dr. Ayşe 1987’de gelmiş miydi?\nCocuklar oynuyo",
	"Ã§ocuklar ýþýklarý Ankaraâ€™ya â€œevlerâ€\u009d evÂ\u00a0evler Ä°zmir ÅŸehir",
	"i\u0307zmir´e go\u0308zu\u0308 kitap\u00adları ﬁlmler \u200dev\u200b \u0307 \ufeffkâğıt\r\n",
	"O'Brien'ın ' 'ya Ankara'' Bakanligi'na TBMM'NİN e-postayı 3.'sü %5'i ₺10",
	"www.örnek.com.tr/a?b=c ali@örnek.com 😀 Москва'da \"a\\b\" \x00\t\xff'da \xc3 \xed\xa0\x80",
	"@ali'nin #kitaplar #İyi_Geceler C# #1 🇹🇷🇦🇿 👩🏽\u200d🔬 1\ufe0f\u20e3ilk",
	"fark ettiler, göz  kapağında\n\n" + strings.Repeat("ev", 70) + "ler",
}

// checkTokens checks that the tokens are in order and slice the text.
func checkTokens(t *testing.T, l *govde.Lemmatizer, text string) []govde.Token {
	t.Helper()
	tokens, end := slices.Collect(l.Tokens(text)), 0
	for _, token := range tokens {
		if token.Start < end || token.End <= token.Start || token.Text != text[token.Start:token.End] || token.POS == "" {
			t.Fatalf("%+v is out of place in %q", token, text)
		}
		end = token.End
	}
	return tokens
}

// checkMorphemes checks that a word has readings, whose morphemes join to it.
func checkMorphemes(t *testing.T, l *govde.Lemmatizer, word string) []govde.Reading {
	t.Helper()
	readings := l.Analyze(word)
	if len(readings) == 0 != (word == "") {
		t.Fatalf("%q has %d readings", word, len(readings))
	}
	for _, r := range readings {
		joined := ""
		for _, m := range r.Morphemes {
			if m.Start != len(joined) || m.Text == "" {
				t.Fatalf("%q: %+v is out of place in %+v", word, m, r)
			}
			joined += m.Text
		}
		if joined != word {
			t.Fatalf("%q: the morphemes of %+v join to %q", word, r, joined)
		}
	}
	return readings
}

func checkLines(t *testing.T, in, out string) {
	t.Helper()
	if got, want := strings.Count(out, "\n"), len(slices.Collect(strings.Lines(in))); got != want {
		t.Fatalf("%d lines give %d: %q gives %q", want, got, in, out)
	}
}

// Every way to lemmatize a text gives the same answer.
func FuzzText(f *testing.F) {
	var all []*govde.Lemmatizer
	for i, option := range []govde.Option{
		govde.WithMode(govde.ModeContext), govde.WithMode(govde.ModeGreedy), govde.WithoutStopWords(), govde.WithCandidates(),
		govde.WithPhrases("fark etmek", "göz kapağı", "a a"),
	} {
		all = append(all, newLemmatizer(f, option, govde.WithThreads(1)))
		for _, text := range hardTexts {
			f.Add(text, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		l := all[int(which)%len(all)]
		tokens := checkTokens(t, l, text)
		if l != all[len(all)-1] { // spans join no phrases
			checkSpans(t, l, text, tokens)
		}
		checkLines(t, text, streamed(t, l, text, govde.StreamOptions{}))
		checkLines(t, text, streamed(t, l, text, govde.StreamOptions{Input: govde.InputTokens}))
		jsonl := streamed(t, l, text, govde.StreamOptions{Format: govde.FormatJSONL})
		checkLines(t, text, jsonl)

		var got []govde.Token
		answers, at := strings.Split(jsonl, "\n"), 0
		for i, line := range slices.Collect(strings.Lines(text)) {
			var answer struct{ Tokens []govde.Token }
			if err := json.Unmarshal([]byte(answers[i]), &answer); err != nil || !utf8.ValidString(answers[i]) {
				t.Fatalf("%q is not JSON: %v", answers[i], err)
			}
			for _, token := range answer.Tokens {
				token.Start, token.End = token.Start+at, token.End+at
				got = append(got, token)
			}
			at += len(line)
		}
		if len(got) != len(tokens) || utf8.ValidString(text) && !reflect.DeepEqual(got, tokens) {
			t.Fatalf("%q:\n jsonl %+v\nTokens %+v", text, got, tokens)
		}
	})
}

func checkSpans(t *testing.T, l *govde.Lemmatizer, text string, tokens []govde.Token) {
	t.Helper()
	spans, err := l.AppendSpans(t.Context(), nil, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, token := range tokens {
		if len(spans) > 0 && int(spans[0].Start) == token.Start {
			if lemma := l.LemmaOf(spans[0].ID, token.Text); int(spans[0].End) != token.End || lemma != token.Lemma {
				t.Fatalf("%q: %+v has the lemma %q, but its token is %+v", text, spans[0], lemma, token)
			}
			spans = spans[1:]
		} else if token.POS != "PUNCT" && token.POS != "SYM" {
			t.Fatalf("%q: %+v has no span", text, token)
		}
	}
	if len(spans) > 0 {
		t.Fatalf("%q: %+v is no token", text, spans[0])
	}
}

// Any string may be given as one word.
func FuzzWord(f *testing.F) {
	for _, word := range strings.Fields(strings.Join(hardTexts, " ")) {
		f.Add(word)
	}
	l := newLemmatizer(f, govde.WithThreads(1))
	f.Fuzz(func(t *testing.T, word string) {
		readings, token := checkMorphemes(t, l, word), l.Word(word)
		if word == "" {
			return
		}
		if r := readings[0]; r.Lemma != token.Lemma || r.Unknown != token.Unknown || r.Guess != token.Guess || r.ASCII != token.ASCII {
			t.Fatalf("%q: the first reading is %+v, but the token %+v", word, r, token)
		}
		if utf8.ValidString(word) && !utf8.ValidString(token.Lemma+fmt.Sprint(readings)) {
			t.Fatalf("%q is cut inside a character: %#v", word, readings)
		}
		var batch govde.Batch
		batch.Add(word)
		if ids, err := l.AppendIDs(t.Context(), nil, batch); err != nil || l.LemmaOf(ids[0], word) != token.Lemma {
			t.Fatalf("%q has the lemma %q, but the numbers %v (%v)", word, token.Lemma, ids, err)
		}
	})
}

func FuzzSpeller(f *testing.F) {
	for _, word := range strings.Fields(strings.Join(hardTexts[:4], " ") + " kitapı yanlız herşey ankaraya YAPCAM") {
		f.Add(word)
	}
	s := newSpeller(f)
	f.Fuzz(func(t *testing.T, word string) {
		suggestions := s.Suggest(word, 3)
		for i, suggestion := range suggestions {
			if i >= 3 || suggestion == word || slices.Index(suggestions, suggestion) != i ||
				slices.ContainsFunc(strings.Split(suggestion, " "), func(w string) bool { return !s.Correct(w) }) {
				t.Fatalf("%q gives %q, of which %q is wrong or repeated", word, suggestions, suggestion)
			}
		}
		if fixed := s.Fix(word); fixed != word && (s.Correct(word) || !slices.Contains(suggestions, fixed)) {
			t.Fatalf("%q is fixed to %q, and its suggestions are %q", word, fixed, suggestions)
		}
	})
}
