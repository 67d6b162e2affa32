package grammar

import (
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// toyHeadwords follows toySuffixes.
const toyHeadwords = `derive Ness noun NOUN _
derive Make verb VERB _
derive Caus voice VERB _
headword stay Ness,Make
headword stay Caus after Make
headword voices Caus
headword heads Pl
headword start ADJ * End
start ADJ * Base
state Base
  -    Noun
  Ness lAk Base
  Make lA  Base
  Caus t   Base
  headword Dat nA End
`

func TestHeadwordRules(t *testing.T) {
	for _, c := range []struct{ rest, headword, treebank string }{
		{"lak", "Ness>NOUN/3+Ness", "Ness>NOUN+Ness"},
		{"laklar", "Ness>NOUN/3+Pl", "Ness>NOUN+Pl"},
		{"t", "Caus>VERB~1+Caus", "Caus>VERB+Caus"},
		{"lat", "Caus>VERB/3+Caus", "Make>VERB+Caus"},
		{"lakt", "Ness>VERB/3+Caus", "Ness>VERB+Caus"},
		{"tlak", "Ness>NOUN/4+Ness", "Caus>NOUN+Ness"},
		{"laklaklaklaklak", "", "Ness>NOUN+Ness"}, // longer than MaxCut
		{"na", "+Dat", ""},
	} {
		for convention, want := range map[Convention]string{Headword: c.headword, Treebank: c.treebank} {
			g := toyIn(t, convention)
			stems, err := g.Stems(lexicon.Entry{Lemma: "kap", POS: lexicon.Noun})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			g.Split(Start{g.State("Base"), stems[0].Sound}, c.rest, func(_ []Morpheme, tag Tag) bool {
				got = append(got, tag.Name())
				return true
			})
			if !slices.Equal(got, strings.Fields(want)) {
				t.Errorf("kap-%s in %v: got %q, want %q", c.rest, convention, got, want)
			}
		}
	}
}

func toyIn(t *testing.T, c Convention) *Grammar {
	t.Helper()
	g, err := Parse(toySounds, toySuffixes+toyHeadwords, c)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestHeadwordLinesHoldOnlyThere(t *testing.T) {
	for c, start := range map[Convention]string{Headword: "End", Treebank: "Base"} {
		g := toyIn(t, c)
		stems, err := g.Stems(lexicon.Entry{Lemma: "kap", POS: lexicon.Adj})
		if err != nil || stems[0].State.Name != start {
			t.Errorf("%v: an adjective has the stems %v (%v)", c, stems, err)
		}
		if want := c == Headword; g.suffixes["Caus"].Voice != want || g.suffixes["Pl"].Heads != want || g.suffixes["Ness"].Voice {
			t.Errorf("%v: the voices or the heads are wrong", c)
		}
	}
}

func TestHeadwordRuleErrors(t *testing.T) {
	for _, line := range []string{"headword", "headword stay", "headword stay Gen", "headword stay Pl after Gen", "headword stay Pl before Dat", "headword voices Gen", "headword heads Gen"} {
		_, err := Parse(toySounds, toySuffixes+line, Headword)
		wantError(t, line, err, "suffixes.txt:13: ")
	}
}
