package morph

import (
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

func TestCapitalize(t *testing.T) {
	for _, c := range [][3]string{
		{"ankara", "Ankara'ya", "Ankara"}, {"abd", "ABD'de", "ABD"}, {"iphone", "iPhone'u", "iPhone"}, {"ankara", "ankaraya", "ankara"},
		{"izmir", "I\u0307zmir'e", "İzmir"}, {"intel", "Intel'in", "Intel"}, {"ığdır", "Iğdır'a", "Iğdır"}, {"o'brien", "O’Brien’ın", "O'Brien"},
	} {
		if got := Capitalize(c[0], c[1], rank.Choice{POS: lexicon.Propn}); got != c[2] {
			t.Errorf("%s gives %s, want %s", c[1], got, c[2])
		}
	}
	if got := Capitalize("kitap", "Kitabı", rank.Choice{POS: lexicon.Noun}); got != "kitap" {
		t.Errorf("a common noun gives %s", got)
	}
}
