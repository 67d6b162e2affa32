package grammar

import (
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// A toy language, so that these tests do not change with Turkish.
const (
	toySounds = `class vowel a e
harmony a A=a
harmony e A=e
voicing p=b
`
	toySuffixes = `suffix Pl plural Number=Plur
suffix Dat dative _
start NOUN * Noun
compound Noun Noun
name Noun
guess Noun
state Noun
  end
  Pl lAr Noun cost:1
  Dat (y)A End
state End
  end
`
)

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: got %v, want %s", input, err, want)
	}
}

func TestSoundErrors(t *testing.T) {
	for src, want := range map[string]string{
		"":                           `the first class must be "vowel"`,
		"class l l\n" + toySounds:    `the first class must be "vowel"`,
		"class vowel a":              "a harmony line is needed",
		toySounds + "rhyme a":        `sounds.txt:5: unknown or incomplete rule "rhyme"`,
		toySounds + "soften K k":     `sounds.txt:5: unknown or incomplete rule "soften"`,
		toySounds + "assimilate D d": `sounds.txt:5: unknown or incomplete rule "assimilate"`,
		toySounds + "class b b\nclass c c\nclass d d\nclass f f\nclass g g\nclass h h\nclass j j": "at most seven classes",
	} {
		_, err := Parse(src, toySuffixes, Headword)
		wantError(t, src, err, want)
	}
}

func TestSuffixErrors(t *testing.T) {
	for line, want := range map[string]string{
		"Pl lAr Nowhere":         `suffixes.txt:13: there is no state "Nowhere"`,
		"Gen An End":             `"Gen" is neither a complete rule nor a declared suffix`,
		"Pl lAr":                 `"Pl" is neither a complete rule nor a declared suffix`,
		"Pl lXr End":             "no sound rule gives a meaning to 'X'",
		"Pl lAr End cost:4":      "a cost is a number from 0 to 3",
		"Pl lAr End cost:x":      "a cost is a number from 0 to 3",
		"Pl lAr End after:nasal": `there is no class "nasal"`,
		"Pl lAr End twice":       `unknown option "twice"`,
		"start THING * Noun":     `unknown part of speech "THING"`,
		"state Noun":             `state "Noun" is defined twice`,
		"- End":                  "lead to each other without a letter",
		"Pl 0 End":               "lead to each other without a letter",
	} {
		_, err := Parse(toySounds, toySuffixes+line, Headword)
		wantError(t, line, err, want)
	}
	_, err := Parse(toySounds, "", Headword)
	wantError(t, "", err, "a name line, a guess line and a compound line are needed")
}

func toy(t *testing.T) *Grammar {
	t.Helper()
	g, err := Parse(toySounds, toySuffixes, Headword)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFlagErrors(t *testing.T) {
	g := toy(t)
	for flag, want := range map[string]string{
		"voiced":      `kap: unknown flag "voiced"`,
		"base=":       `kap: unknown flag "base="`,
		"colour=red":  `kap: unknown flag "colour=red"`,
		"kab>Nowhere": `kap: there is no state "Nowhere"`,
	} {
		_, err := g.Stems(lexicon.Entry{Lemma: "kap", POS: lexicon.Noun, Flags: []string{flag}})
		wantError(t, flag, err, want)
	}
}

func TestSplit(t *testing.T) {
	g := toy(t)
	for _, c := range []struct{ flags, word, want string }{
		{"", "kaplara", "kap-lar-a"},
		{"", "kapler", ""},
		{"voicing", "kaba", "kab-a"},
		{"voicing", "kapa", ""},
		{"voicing", "kab", ""},
		{"voicing either", "kapa", "kap-a"},
		{"double", "kappa", "kapp-a"},
		{"sounds=kape", "kapye", "kap-ye"},
		{"kep>Noun", "kepe", "kep-e"},
		{"kep>Noun", "kapa", ""},
		{"+kep>Noun", "kapa", "kap-a"},
		{"", "kaplarlarlar", "kap-lar-lar-lar"},
		{"", "kaplarlarlarlar", ""}, // dearer than MaxCost
	} {
		stems, err := g.Stems(lexicon.Entry{Lemma: "kap", POS: lexicon.Noun, Flags: strings.Fields(c.flags)})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range stems {
			if rest, ok := strings.CutPrefix(c.word, s.Text); ok {
				g.Split(s.Start, rest, func(chain []Morpheme, _ Tag) bool {
					parts := s.Text
					for _, m := range chain {
						parts += "-" + m.Text
					}
					got = append(got, parts)
					return true
				})
			}
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s with flags %q: got %q, want %q", c.word, c.flags, got, c.want)
		}
	}
}
