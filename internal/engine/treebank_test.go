package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/govde-nlp/govde/internal/bench/sample"
	"github.com/govde-nlp/govde/internal/device"
	"github.com/govde-nlp/govde/internal/device/devicetest"
	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/text"
)

func row(id any, form string) string {
	return fmt.Sprintf("%v\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", id, form)
}

// asTreebank makes a sentence of each line; it is several chunks long.
func asTreebank(seed uint64) (treebank, tokens string) {
	var b, lines strings.Builder
	for line := range strings.Lines(sample.Messy(seed, 1500)) {
		forms := strings.Fields(line)
		for i, form := range forms {
			b.WriteString(row(i+1, form))
		}
		b.WriteString("\n")
		lines.WriteString(strings.Join(forms, " ") + "\n")
	}
	return b.String(), lines.String()
}

func fill(t *testing.T, e *Engine, in string) string {
	t.Helper()
	var out bytes.Buffer
	if err := e.FillCoNLLU(context.Background(), &out, strings.NewReader(in)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// column returns a column of each row, in a form that capitals do not change.
func column(rows string, n int) string {
	plain := strings.NewReplacer("â", "a", "î", "i", "û", "u", "ı", "i")
	var b strings.Builder
	for line := range strings.Lines(rows) {
		if f := strings.Split(line, "\t"); len(f) > n {
			b.WriteString(plain.Replace(string(text.AppendLower(nil, []byte(f[n])))) + "\n")
		}
	}
	return b.String()
}

func TestTreebankGetsTheLemmasOfItsTokens(t *testing.T) {
	treebank, tokens := asTreebank(8)
	want := column(run(t, newEngine(t, Config{Convention: grammar.Treebank}), tokens, StreamConfig{Format: TSV, Fields: true}), 1)
	for _, threads := range []int{1, 3} {
		checkSame(t, fmt.Sprint(threads, " threads"), column(fill(t, newEngine(t, Config{Threads: threads}), treebank), 2), want)
	}
}

func TestDevicesFillTreebanksAlike(t *testing.T) {
	treebank, _ := asTreebank(9)
	devicetest.Run(t, func(t *testing.T, d device.Device) {
		checkSame(t, "lemmas", fill(t, newEngine(t, Config{Device: d}), treebank), fill(t, newEngine(t, Config{}), treebank))
	})
}

func TestPartsOfMultiwordTokens(t *testing.T) {
	e := newEngine(t, Config{})
	for _, c := range []struct{ token, first, part, lemma string }{
		{"hastaydım", "hasta", "ydım", "i"}, {"hastaydı", "hasta", "idi", "i"}, {"öğretmenim", "öğretmen", "im", "i"},
		{"Ali'ydi", "Ali", "'ydi", "i"}, {"Ali'ydi", "Ali'", "ydi", "i"}, {"YOKTUR", "YOK", "TUR", "i"},
		{"evdekiler", "evde", "kiler", "ki"}, {"dünkü", "dün", "kü", "ki"}, {"tuzlu", "tuz", "lu", "li"},
		{"geliyormusun", "geliyor", "musun", "mi"}, {"arabamı", "araba", "mı", "mi"},
		{"birşeyler", "bir", "şeyler", "şey"}, {"gelenlerden", "gelen", "lerden", "ler"},
	} {
		out := fill(t, e, row("1-2", c.token)+row(1, c.first)+row(2, c.part))
		if got := strings.Fields(column(out, 2)); got[0] != "_" || got[2] != c.lemma {
			t.Errorf("%v gives %v", c, got)
		}
	}
}

func TestMalformedTreebankIsWrittenUpToItsFault(t *testing.T) {
	treebank, _ := asTreebank(10)
	e := newEngine(t, Config{Threads: 3})
	var out bytes.Buffer
	err := e.FillCoNLLU(context.Background(), &out, strings.NewReader(treebank+"1\tev\n\n"+treebank))
	if fault, ok := errors.AsType[*conllu.Error](err); !ok || fault.Line != strings.Count(treebank, "\n")+1 {
		t.Errorf("the error is %v", err)
	}
	checkSame(t, "output", out.String(), fill(t, e, treebank))
}

func TestTreebankIsAnsweredAsItComesUntilCancelled(t *testing.T) {
	e := newEngine(t, Config{})
	in, feed := io.Pipe()
	answers, out := io.Pipe()
	defer feed.Close()
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- e.FillCoNLLU(ctx, out, in) }()
	_, writeErr := io.WriteString(feed, row(1, "kitaplar")+"\n# the next one begins\n")
	answer := make([]byte, 100)
	n, readErr := answers.Read(answer)
	if got := column(string(answer[:n]), 2); got != "kitap\n" {
		t.Errorf("got %q, %v, %v", got, writeErr, readErr)
	}
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
