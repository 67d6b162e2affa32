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

// knownFailures names the hard cases that govde gets wrong, as "word in sentence".
var knownFailures = []string{}

// The cases are model-labelled. Each row is a sentence, a word in it, its lemma
// and the kind of difficulty.
func TestHardCases(t *testing.T) {
	var rows []string
	for _, name := range []string{"testdata/lemmas.tsv", "testdata/headwords.tsv"} {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, strings.Split(string(bytes.TrimSpace(file)), "\n")[1:]...)
	}
	l := newLemmatizer(t)
	var failed []string
	for _, row := range rows {
		f := strings.Split(strings.TrimSpace(row), "\t")
		sentence, word, want, kind := f[0], f[1], f[2], f[3]
		var got string
		for token := range l.Tokens(sentence) {
			if token.Text == word {
				got = token.Lemma
				break
			}
		}
		if got == want {
			continue
		}
		name := word + " in " + sentence
		failed = append(failed, name)
		if !slices.Contains(knownFailures, name) {
			t.Errorf("%q (%s) gives %q, want %q", name, kind, got, want)
		}
	}
	for _, name := range knownFailures {
		if !slices.Contains(failed, name) {
			t.Errorf("%q no longer fails; remove it from knownFailures", name)
		}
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
