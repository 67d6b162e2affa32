package govde_test

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/govde-nlp/govde"
)

// newWords returns a line of words that no other number gives. They overflow the
// small cache that a lemmatizer starts with.
func newWords(number int) string {
	var line strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&line, "%d'%s ", number*1500+i, []string{"de", "ler", "nin"}[i%3])
	}
	return line.String() + "Yüzünü kitaplarımızdan çevirdi.\n"
}

type call func(l *govde.Lemmatizer, line string) any

// publicCalls has every way to ask a lemmatizer about a line.
func publicCalls(t *testing.T, senses *govde.Senses) map[string]call {
	t.Helper()
	stream := func(l *govde.Lemmatizer, in string, options govde.StreamOptions) any {
		var out strings.Builder
		if err := l.Stream(t.Context(), &out, strings.NewReader(in), options); err != nil {
			t.Error(err)
		}
		return out.String()
	}
	return map[string]call{
		"Tokens": func(l *govde.Lemmatizer, line string) any { return slices.Collect(l.Tokens(line)) },
		"Stream": func(l *govde.Lemmatizer, line string) any {
			return stream(l, line, govde.StreamOptions{Format: govde.FormatJSONL})
		},
		"Stream of a treebank": func(l *govde.Lemmatizer, line string) any {
			var rows strings.Builder
			for i, word := range strings.Fields(line) {
				fmt.Fprintf(&rows, "%d\t%s\t_\t_\t_\t_\t_\t_\t_\t_\n", i+1, word)
			}
			return stream(l, rows.String()+"\n", govde.StreamOptions{Input: govde.InputCoNLLU})
		},
		"AppendSpans": func(l *govde.Lemmatizer, line string) any {
			spans, err := l.AppendSpans(t.Context(), nil, []byte(line))
			if err != nil {
				t.Error(err)
			}
			return spans
		},
		"AppendIDs and LemmaOf": func(l *govde.Lemmatizer, line string) any {
			var batch govde.Batch
			words := strings.Fields(line)
			for _, word := range words {
				batch.Add(word)
			}
			ids, err := l.AppendIDs(t.Context(), nil, batch)
			if err != nil {
				t.Error(err)
			}
			for i, id := range ids {
				words[i] = l.LemmaOf(id, words[i])
			}
			return words
		},
		"the calls for one word": func(l *govde.Lemmatizer, line string) any {
			word, _, _ := strings.Cut(line, " ")
			return []any{l.Lemma(word), l.Word(word), l.Analyze(word), l.Define(senses, "yüzünü", word+" yastık"), l.Fingerprint()}
		},
	}
}

// A huge token makes a stream drop the shared cache, and new words make the other
// calls renew it. Each must still answer as a lemmatizer of its own does.
func TestAllCallsShareALemmatizerAcrossCacheRenewals(t *testing.T) {
	const rounds, droppers = 2, 2
	senses, err := govde.OpenSenses("internal/senses/testdata/small.tsv")
	if err != nil {
		t.Fatal(err)
	}
	shared, alone := newLemmatizer(t, govde.WithThreads(2)), newLemmatizer(t, govde.WithThreads(1))
	hugeToken := strings.Repeat("a", 4<<20)

	type trial struct {
		name, line string
		call       call
		want       any
	}
	var trials []trial
	for name, call := range publicCalls(t, senses) {
		for range rounds {
			line := newWords(len(trials))
			trials = append(trials, trial{name, line, call, call(alone, line)})
		}
	}

	var dropping atomic.Int32
	dropping.Store(droppers)
	var group sync.WaitGroup
	for range droppers {
		group.Go(func() {
			defer dropping.Add(-1)
			for range rounds {
				if err := shared.Stream(t.Context(), io.Discard, strings.NewReader(hugeToken), govde.StreamOptions{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for own := range slices.Chunk(trials, rounds) {
		group.Go(func() {
			for i := 0; i < rounds || dropping.Load() > 0; i++ {
				trial := own[i%rounds]
				if !reflect.DeepEqual(trial.call(shared, trial.line), trial.want) {
					t.Errorf("%s answers differently when the lemmatizer is shared", trial.name)
					return
				}
			}
		})
	}
	group.Wait()
}
