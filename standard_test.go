package govde_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func TestSpellingCases(t *testing.T) {
	var knownFailures []string // the typed words of rows that are still wrong
	file, err := os.ReadFile("testdata/spelling.tsv")
	if err != nil {
		t.Fatal(err)
	}
	s := newSpeller(t)
	for _, row := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
		f := strings.Split(row, "\t")
		typed, want, kind := f[0], f[1], f[2]
		got := "ok"
		if !s.Correct(typed) {
			got = strings.Join(s.Suggest(typed, 1), "")
		}
		if known := slices.Contains(knownFailures, typed); (got == want) == known {
			t.Errorf("%s: %s gives %q, want %q; known failure: %v", kind, typed, got, want, known)
		}
	}
}

func TestRulesFixOtherForms(t *testing.T) {
	s := newSpeller(t)
	for typed, want := range map[string]string{
		"gardolabı": "gardırobu", "meyvası": "meyvesi", "Şöförün": "Şoförün", "TERKETTİ": "TERK ETTİ", "farkedilmez": "fark edilmez",
		"çevirilme": "çevrilme", "şehire": "şehre", "kayıtı": "kaydı", "burdaki": "buradaki", "doğumgününde": "doğum gününde",
		"Kemal'a": "Kemal'e", "İSTANBUL'DE": "İSTANBUL'DA", "Ali’a": "Ali’ye", "ABD'da": "ABD'de", "Türkler'in": "Türklerin",
		"3'ncü": "3'üncü", "1990'li": "1990'lı", "5inci": "5'inci", "%5'de": "%5'te",
	} {
		if got := s.Fix(typed); got != want {
			t.Errorf("%s is fixed to %q, want %q", typed, got, want)
		}
	}
}

func TestRulesLeaveGoodWordsAlone(t *testing.T) {
	s := newSpeller(t)
	const good = `tarifede çeviriler yokmuş travmaya restoranda varoluşçu hayalet asılma omuza şehirde hissetti kayboldu üstesinden
		Google'da Shakespeare'in Şevval'e Gökalp'in Kocaeli'nde Ahmet'le Bakanlığı'na 10cm 5m 2'nci 14.00'te ‘Kuyu’nun Devri"nden`
	for _, word := range strings.Fields(good) {
		if !s.Correct(word) {
			t.Errorf("%s is flagged, and gives %q", word, s.Suggest(word, 1))
		}
	}
}

func TestCommonMistakesAreReportedButNotFixed(t *testing.T) {
	s := newSpeller(t)
	for _, word := range strings.Fields("doğalgaz yurtdışında işbirliğini ağıza Orda 14.00'da") {
		if s.Correct(word) || s.Fix(word) != word {
			t.Errorf("%s: correct is %v, and it is fixed to %q", word, s.Correct(word), s.Fix(word))
		}
	}
}

func TestEveryListedMistakeLeadsToCorrectWords(t *testing.T) {
	s := newSpeller(t)
	for line, f := range lexicon.Lines(turkish.StandardWords) {
		rule, verb, _ := strings.Cut(f[0], "+")
		if rule != "wrong" && rule != "apart" {
			continue
		}
		for _, entry := range f[1:] {
			wrong, _, _ := strings.Cut(strings.TrimRight(entry, ".?"), "=")
			wrong = strings.ReplaceAll(wrong, "_", "") + verb
			first := strings.Join(s.Suggest(wrong, 1), "")
			if s.Correct(wrong) || slices.ContainsFunc(strings.Split(first, " "), func(w string) bool { return !s.Correct(w) }) {
				t.Errorf("words.txt:%d: %s is accepted, or gives the wrong %q", line, wrong, first)
			}
		}
	}
}
