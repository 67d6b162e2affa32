package govde_test

import (
	"slices"
	"testing"

	"github.com/govde-nlp/govde"
)

func TestSocialText(t *testing.T) {
	const tweet = "@Ali_42'nin #kitaplar #kitpalar #İzmir’de 🇹🇷👩🏽\u200d🔬#\ufe0f\u20e3"
	want := []string{"@ali_42", "#kitaplar", "#kitpalar", "#izmir", "🇹🇷", "👩🏽\u200d🔬", "#\ufe0f\u20e3"}
	for _, mode := range []govde.Mode{govde.ModeContext, govde.ModeWord, govde.ModeGreedy} {
		l, err := govde.New(govde.WithMode(mode))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for token := range l.Tokens(tweet) {
			got = append(got, token.Lemma)
			if token.Unknown || token.Guess {
				t.Errorf("mode %v: %+v is flagged", mode, token)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("mode %v: got %q, want %q", mode, got, want)
		}
	}
}
