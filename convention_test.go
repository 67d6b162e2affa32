package govde_test

import (
	"os"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
)

func open(t *testing.T, options ...govde.Option) *govde.Lemmatizer {
	t.Helper()
	l, err := govde.New(options...)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAChosenConventionWinsOverTheDefaults(t *testing.T) {
	file, err := os.ReadFile("internal/lang/turkish/treebank.model")
	if err != nil {
		t.Fatal(err)
	}
	model := govde.WithModel(file)
	headword, treebank := govde.WithConvention(govde.ConventionHeadword), govde.WithConvention(govde.ConventionTreebank)
	for name, c := range map[string]struct {
		options      []govde.Option
		text, conllu string
	}{
		"default":        {nil, "öldür", "öl"},
		"headword":       {[]govde.Option{headword}, "öldür", "öldür"},
		"treebank":       {[]govde.Option{treebank}, "öl", "öl"},
		"model":          {[]govde.Option{model}, "öl", "öl"},
		"model headword": {[]govde.Option{headword, model}, "öldür", "öldür"},
	} {
		l := open(t, c.options...)
		var out strings.Builder
		in := strings.NewReader("1\töldürdü\t_\t_\t_\t_\t_\t_\t_\t_\n\n")
		if err := l.Stream(t.Context(), &out, in, govde.StreamOptions{Input: govde.InputCoNLLU}); err != nil {
			t.Fatal(err)
		}
		if text, conllu := l.Lemma("öldürdü"), strings.Fields(out.String())[2]; text != c.text || conllu != c.conllu {
			t.Errorf("%s: %s in text, and %s in CoNLL-U", name, text, conllu)
		}
	}
	if _, err := govde.New(govde.WithConvention(0)); err == nil {
		t.Error("the convention 0 is accepted")
	}
}

func TestADictionaryWinsInBothConventions(t *testing.T) {
	d, err := govde.NewDictionary("sorunsuzdu => dert\ngalibi => kazanan\n- öldürmek\n- kitap\nyapılmak\n!gözlüksüzler\nacaip\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []govde.Convention{govde.ConventionHeadword, govde.ConventionTreebank} {
		l := open(t, govde.WithDictionary(d), govde.WithConvention(c))
		for word, want := range map[string]string{
			"sorunsuzdu": "dert", "galibi": "kazanan", "öldürerek": "öl", "yapıldı": "yapıl", "gözlüksüzler": "gözlüksüzler", "acaip": "acaip",
		} {
			if got := l.Lemma(word); got != want {
				t.Errorf("convention %d: %s gives %s, want %s", c, word, got, want)
			}
		}
		if !l.Word("kitap").Unknown {
			t.Errorf("convention %d: kitap is still known", c)
		}
	}
}

// A formed word has no number of its own, and yet is known.
func TestFormedWords(t *testing.T) {
	l := open(t, govde.WithTypoFixing(), govde.WithoutStopWords())
	for word, corrected := range map[string]bool{"gözlüksüzdü": false, "gozluksuzdu": false, "gözlüksüzlerdenn": true, "gözlküsüzler": true} {
		if got := l.Word(word); got.Lemma != "gözlüksüz" || got.Unknown || got.Corrected != corrected {
			t.Errorf("%s gives %+v", word, got)
		}
		spans, err := l.AppendSpans(t.Context(), nil, []byte(word))
		if err != nil || len(spans) != 1 || l.LemmaOf(spans[0].ID, word) != "gözlüksüz" {
			t.Errorf("%s gives the spans %v (%v)", word, spans, err)
		}
	}
}

func TestBothConventionsDropTheSameStopWords(t *testing.T) {
	for _, c := range []govde.Convention{govde.ConventionHeadword, govde.ConventionTreebank} {
		for token := range open(t, govde.WithConvention(c), govde.WithoutStopWords()).Tokens("ve burada şurada orada nerede nereden nereye") {
			t.Errorf("convention %d keeps %s", c, token.Text)
		}
	}
}
