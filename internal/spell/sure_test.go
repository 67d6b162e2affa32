package spell

import (
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/turkish"
)

func builtInSpeller(t *testing.T) *Speller {
	t.Helper()
	image, err := automaton.Open(turkish.Image(grammar.Headword))
	if err != nil {
		t.Fatal(err)
	}
	model, err := rank.OpenModel(turkish.Model(grammar.Headword))
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(image, model)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSureCorrections(t *testing.T) {
	s := builtInSpeller(t)
	for typed, meant := range map[string]string{
		"cok": "çok", "Isvicre": "İsviçre", "ankaraya": "Ankara'ya", "güzeeeel": "güzel", "geliyom": "geliyorum",
		"oyüzden": "o yüzden", "Herşey": "Her şey", "geliyormusun": "geliyor musun",
		"şehiri": "şehri", "bilgisyaar": "bilgisayar", "tarafındna": "tarafından",
	} {
		if c, _ := s.Best(typed); c.Text != meant || !c.Sure {
			t.Errorf("%s gives %+v, want %s for sure", typed, c, meant)
		}
	}
}

func TestPlausibleWordsHaveNoSureCorrection(t *testing.T) {
	s := builtInSpeller(t)
	for _, word := range strings.Fields("beraatına Troya Lost'un and Never Ice gözbilim standardize bakanlığı'nın") {
		if c, _ := s.Best(word); c.Sure {
			t.Errorf("%s gives %+v", word, c)
		}
	}
}

func TestBestGivesItsEvidence(t *testing.T) {
	s := builtInSpeller(t)
	marks, _ := s.Best("cocuk")
	edit, _ := s.Best("pencrre")
	if !marks.MarksOnly || marks.TypoCost != int(missingMark) || edit.MarksOnly || edit.TypoCost != int(nearKey) || marks.WordCost >= edit.WordCost {
		t.Errorf("%+v, %+v", marks, edit)
	}
	if c, ok := s.Best("qxwjvqzxw"); ok {
		t.Errorf("nonsense gives %+v", c)
	}
}
