package govde_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/bench/sample"
)

func ExampleSpeller() {
	s, _ := govde.NewSpeller()
	fmt.Println(s.Correct("kitaplarımızdan"), s.Correct("kitaplarımzdan"))
	fmt.Println(s.Suggest("kitaplarımzdan", 1), s.Fix("geliyormusun"))
	// Output:
	// true false
	// [kitaplarımızdan] geliyor musun
}

func newSpeller(t testing.TB, options ...govde.Option) *govde.Speller {
	t.Helper()
	s, err := govde.NewSpeller(options...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestCorrect(t *testing.T) {
	s := newSpeller(t)
	for _, word := range strings.Fields("bende Ankara Ankara'ya ANKARA'YA Ankaralıya IŞIKLAR Intel kağıdı kâğıdı km'de Bakanlığı'na evdekilerden") {
		if !s.Correct(word) {
			t.Errorf("%s is flagged", word)
		}
	}
	for _, word := range strings.Fields("kitapı saatlar geliyer cocuklar SEHIRDE ankaraya Ankaraya ev'de influencerlarımızdan Betyaakov Москва") {
		if s.Correct(word) {
			t.Errorf("%s is accepted", word)
		}
	}
}

func TestFirstSuggestion(t *testing.T) {
	s := newSpeller(t)
	for typed, meant := range map[string]string{
		"kitaplarımızdn": "kitaplarımızdan", "gorusturulecegi": "görüştürüleceği", "bilgisyaar": "bilgisayar", "pencrre": "pencere",
		"güzeeeeeel": "güzel", "herşey": "her şey", "geliyormusun": "geliyor musun", "yalnızdegil": "yalnız değil",
		"ankaraya": "Ankara'ya", "izmirden": "İzmir'den", "ankara'ya": "Ankara'ya", "istanbul": "İstanbul", "ev'de": "evde",
		"geliyom": "geliyorum", "yapcam": "yapacağım", "bekliycem": "bekleyeceğim", "okuyodu": "okuyordu", "bişey": "bir şey",
		"Isiklar": "Işıklar", "ILGINC": "İLGİNÇ", "SEHIRDE": "ŞEHİRDE", "İnsanlarn": "İnsanların",
	} {
		if got := s.Suggest(typed, 5); len(got) == 0 || got[0] != meant {
			t.Errorf("%s gives %q, want %s first", typed, got, meant)
		}
	}
}

func TestNoSuggestionsForNonsense(t *testing.T) {
	s := newSpeller(t)
	for _, word := range []string{"", "qxwjvqzxw", "Москва", "\xff\xfe", strings.Repeat("kinin", 2000), strings.Repeat("a", 10_000)} {
		if got := s.Suggest(word, 5); len(got) > 0 || s.Fix(word) != word {
			t.Errorf("%.20q gives %q", word, got)
		}
	}
}

func TestSuggestionsAreCorrectAndDistinct(t *testing.T) {
	s := newSpeller(t)
	for _, word := range strings.Fields(sample.Messy(6, 25)) {
		suggestions := s.Suggest(word, 5)
		for i, suggestion := range suggestions {
			if slices.Index(suggestions, suggestion) != i || slices.ContainsFunc(strings.Fields(suggestion), func(w string) bool { return !s.Correct(w) }) {
				t.Errorf("%q gives %q, of which %q is wrong or repeated", word, suggestions, suggestion)
			}
		}
	}
}
