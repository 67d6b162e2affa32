package govde_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/bench/sample"
)

func morphemes(r govde.Reading) string {
	var texts []string
	for _, m := range r.Morphemes {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, "-")
}

// Which reading is best is the model's business; these need only be there.
func TestReadings(t *testing.T) {
	const noun, verb = "Number=Sing|Person=3", "Aspect=Perf|Mood=Ind|Polarity=Pos"
	l := newLemmatizer(t)
	for _, c := range []struct{ morphemes, lemma, pos, features string }{
		{"kitab-ım-da", "kitap", "NOUN", "Case=Loc|Number=Sing|Number[psor]=Sing|Person=3|Person[psor]=1"},
		{"ev-i-nde", "ev", "NOUN", "Case=Loc|Number=Sing|Number[psor]=Sing|Person=3|Person[psor]=3"},
		{"ev-in-de", "ev", "NOUN", "Case=Loc|Number=Sing|Number[psor]=Sing|Person=3|Person[psor]=2"},
		{"IŞIK-LAR-DAN", "ışık", "NOUN", "Case=Abl|Number=Plur|Person=3"},
		{"Ankara-’ya", "ankara", "PROPN", "Case=Dat|" + noun},
		{"O'Brien-'ın", "o'brien", "PROPN", "Case=Gen|" + noun},
		{"Bakanlig-i-'na", "bakanlık", "NOUN", "Case=Dat|Number=Sing|Number[psor]=Sing|Person=3|Person[psor]=3"},
		{"go\u0308z-u\u0308", "göz", "NOUN", "Case=Acc|" + noun},
		{"cocuk-lar-in", "çocuk", "NOUN", "Case=Gen|Number=Plur|Person=3"},
		{"xyzfluencer-lar-dan", "xyzfluencer", "NOUN", "Case=Abl|Number=Plur|Person=3"},
		{"1987-'de", "1987", "NUM", "Case=Loc|Number=Sing|NumType=Card|Person=3"},
		{"güzel", "güzel", "ADJ", ""},
		{"ev-de-ki", "ev", "NOUN", "Case=Loc|" + noun},
		{"ev-de-ki-ler", "ev", "NOUN", "Case=Nom|Number=Plur|Person=3"},
		{"biz-ler-e", "biz", "PRON", "Case=Dat|Number=Plur|Person=1|PronType=Prs"},
		{"ev-de-ydi-m", "ev", "NOUN", "Aspect=Perf|Case=Loc|Mood=Ind|Number=Sing|Person=1|Tense=Past"},
		{"gel-en", "gel", "VERB", verb + "|Tense=Pres|VerbForm=Part"},
		{"gel-en-e", "gel", "VERB", "Aspect=Perf|Case=Dat|Mood=Ind|Polarity=Pos|Tense=Pres|VerbForm=Part"},
		{"gel-miş-ti", "gel", "VERB", "Aspect=Perf|Mood=Ind|" + noun + "|Polarity=Pos|Tense=Pqp"},
		{"yap-tır-ıl-a-ma-dı", "yap", "VERB", "Aspect=Perf|Mood=Pot|" + noun + "|Polarity=Neg|Tense=Past|Voice=CauPass"},
	} {
		readings := l.Analyze(strings.ReplaceAll(c.morphemes, "-", ""))
		if !slices.ContainsFunc(readings, func(r govde.Reading) bool {
			return morphemes(r) == c.morphemes && r.Lemma == c.lemma && r.POS == c.pos && r.Features == c.features
		}) {
			t.Errorf("%v is not among %v", c, readings)
		}
	}
	if got := l.Analyze(""); got != nil {
		t.Errorf("the empty word has the readings %v", got)
	}
}

func TestReadingsFitTheirWord(t *testing.T) {
	l := newLemmatizer(t, govde.WithCandidates())
	for _, word := range strings.Fields(sample.Messy(7, 100) + " Ankara' ' 'ya Bakanligi' Milletler'e kitap\u00adları \u0307 \xff'da") {
		readings, token := l.Analyze(word), l.Word(word)
		if r := readings[0]; r.Lemma != token.Lemma || r.POS != token.POS || r.Unknown != token.Unknown || r.Guess != token.Guess || r.ASCII != token.ASCII {
			t.Errorf("%q: the first reading is %v, but the token %v", word, r, token)
		}
		seen, lemmas := map[string]bool{}, []string{}
		for _, r := range readings {
			at := 0
			for _, m := range r.Morphemes {
				if m.Start != at || m.Text == "" || m.Text != word[m.Start:m.End] {
					t.Errorf("%q: %v is out of place in %v", word, m, r)
				}
				at = m.End
			}
			if key := fmt.Sprint(r); at != len(word) || seen[key] || r.Guess && len(r.Morphemes) == 1 {
				t.Errorf("%q: %v is incomplete or repeated", word, r)
			} else {
				seen[key] = true
			}
			if !slices.Contains(lemmas, r.Lemma) {
				lemmas = append(lemmas, r.Lemma)
			}
		}
		if !slices.Equal(token.Candidates, lemmas[1:]) {
			t.Errorf("%q has the candidates %q, but the lemmas %q", word, token.Candidates, lemmas)
		}
	}
}

func TestCandidatesOnRequest(t *testing.T) {
	const line = "Bileti alan yolcu koyun aldı."
	l := newLemmatizer(t, govde.WithCandidates())
	var got struct{ Tokens []govde.Token }
	if err := json.Unmarshal([]byte(streamed(t, l, line, govde.StreamOptions{Format: govde.FormatJSONL})), &got); err != nil {
		t.Fatal(err)
	}
	if want := slices.Collect(l.Tokens(line)); !reflect.DeepEqual(got.Tokens, want) || len(want[1].Candidates) == 0 {
		t.Errorf("jsonl  %v\nTokens %v", got.Tokens, want)
	}
	if got := newLemmatizer(t).Word("alan").Candidates; got != nil {
		t.Errorf("the candidates %q were not asked for", got)
	}
}
