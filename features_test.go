package govde_test

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/bench/sample"
)

var asJSONL = govde.StreamOptions{Format: govde.FormatJSONL}

// The cases are model-labelled. Each row is a sentence, a word in it, a feature that
// it has there, and the kind of difficulty.
func TestFeaturesAreThoseOfTheSentence(t *testing.T) {
	file, err := os.ReadFile("testdata/suffixes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, convention := range []govde.Convention{govde.ConventionHeadword, govde.ConventionTreebank} {
		l := newLemmatizer(t, govde.WithFeatures(), govde.WithConvention(convention))
		for _, row := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
			f := strings.Split(row, "\t")
			tokens := slices.Collect(l.Tokens(f[0]))
			got := tokens[slices.IndexFunc(tokens, func(t govde.Token) bool { return t.Text == f[1] })].Features
			if !slices.Contains(strings.Split(got, "|"), f[2]) {
				t.Errorf("%v: %s in %q has %s, want %s", convention, f[1], f[0], got, f[2])
			}
		}
	}
}

func TestFeaturesChangeNoLemma(t *testing.T) {
	in := sample.Messy(8, 300)
	want := slices.Collect(newLemmatizer(t).Tokens(in))
	for i, got := range slices.Collect(newLemmatizer(t, govde.WithFeatures()).Tokens(in)) {
		if got.Lemma != want[i].Lemma {
			t.Fatalf("%s gives %s with features, and %s without", got.Text, got.Lemma, want[i].Lemma)
		}
	}
}

func TestStreamedFeaturesAreThoseOfTokens(t *testing.T) {
	in := strings.ToValidUTF8(sample.Messy(9, 3000), "?")
	l := newLemmatizer(t, govde.WithFeatures(), govde.WithThreads(4))
	out := streamed(t, l, in, asJSONL)
	if out != streamed(t, newLemmatizer(t, govde.WithFeatures(), govde.WithThreads(1)), in, asJSONL) {
		t.Error("four threads and one give different output")
	}
	records, withFeatures := json.NewDecoder(strings.NewReader(out)), 0
	for line := range strings.Lines(in) {
		var got struct{ Tokens []govde.Token }
		if err := records.Decode(&got); err != nil {
			t.Fatal(err)
		}
		for i, want := range slices.Collect(l.Tokens(line)) {
			if !reflect.DeepEqual(got.Tokens[i], want) {
				t.Fatalf("the stream has %+v, and Tokens %+v", got.Tokens[i], want)
			}
			withFeatures += min(len(want.Features), 1)
		}
	}
	if withFeatures < 1000 {
		t.Errorf("only %d tokens have features", withFeatures)
	}
}

func TestNegation(t *testing.T) {
	l := newLemmatizer(t, govde.WithNegation(), govde.WithoutStopWords())
	for in, want := range map[string]string{
		"Hiç beğenmedim, güzel değil ve açamadım": "hiç beğen_NEG güzel değil aç_NEG",
		"Beğendim, açabildim":                     "beğen aç",
		"Kedi süt içmez, ben içmem":               "kedi süt iç_NEG iç_NEG",
		"Kargo gelmiyor, kutusu yok":              "kargo gel_NEG kutu yok",
		"Çalışmayan saati göndermişler":           "çalış_NEG saat gönder",
		"Denemeden aldım, kullanmadan attım":      "dene_NEG al kullan_NEG at",
		"Sakın alma!":                             "sakın al_NEG",
		"Kitap okumayı severim":                   "kitap oku sev",
		"urun gelmedi, begenmedim":                "ürün gel_NEG beğen_NEG",
	} {
		if got := strings.TrimSpace(streamed(t, l, in, govde.StreamOptions{})); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestGreedyModeHasNoReadings(t *testing.T) {
	for _, option := range []govde.Option{govde.WithFeatures(), govde.WithNegation()} {
		if _, err := govde.New(govde.WithMode(govde.ModeGreedy), option); err == nil || !strings.Contains(err.Error(), "greedy") {
			t.Errorf("got %v, want an error about the greedy mode", err)
		}
	}
}
