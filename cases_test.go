package govde_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/internal/bench/sample"
)

// The cases are model-labelled. Each row is a sentence, a word in it, its lemma
// and the kind of difficulty.
func TestHardCases(t *testing.T) {
	file, err := os.ReadFile("testdata/lemmas.tsv")
	if err != nil {
		t.Fatal(err)
	}
	l, right, all := newLemmatizer(t), 0, 0
	for _, row := range strings.Split(string(bytes.TrimSpace(file)), "\n")[1:] {
		f := strings.Split(strings.TrimSpace(row), "\t")
		var got string
		for token := range l.Tokens(f[0]) {
			if token.Text == f[1] {
				got = token.Lemma
				break
			}
		}
		if all++; got == f[2] {
			right++
		} else {
			t.Logf("%s: %s gives %q, not %s, in %q", f[3], f[1], got, f[2], f[0])
		}
	}
	if all == 0 || 100*right < 95*all {
		t.Errorf("%d of %d cases are right, below 95%%", right, all)
	}
}

func TestLinesAreIndependent(t *testing.T) {
	lines := slices.Collect(strings.Lines(sample.Messy(6, 150) + "yeşil\nalan\nBileti\nalan\nyolcu\n"))
	l, options := newLemmatizer(t), govde.StreamOptions{Format: govde.FormatTSV}
	alone := map[string]string{}
	for _, line := range lines {
		alone[line] = streamed(t, newLemmatizer(t), line, options)
	}
	// The second pass has other neighbours, and finds the cache filled by the first.
	for pass := range 2 {
		var want strings.Builder
		for _, line := range lines {
			want.WriteString(alone[line])
		}
		if streamed(t, l, strings.Join(lines, ""), options) != want.String() {
			t.Errorf("pass %d: the lines give other results together than alone", pass)
		}
		slices.Reverse(lines)
	}
}

func TestEndlessSuffixesAreAnswered(t *testing.T) {
	l := newLemmatizer(t, govde.WithCandidates())
	for _, word := range []string{strings.Repeat("kinin", 1000), "evde" + strings.Repeat("kinin", 1000), "evde" + strings.Repeat("kinin", 17)} {
		tokens, readings := slices.Collect(l.Tokens("bu "+word+" geldi")), l.Analyze(word)
		if len(tokens) != 3 || tokens[1].Lemma == "" || len(readings) == 0 {
			t.Errorf("%.20s… (%d bytes) gives %d tokens and %d readings", word, len(word), len(tokens), len(readings))
		}
	}
}
