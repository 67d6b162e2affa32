package main

import (
	"strings"
	"testing"

	"github.com/govde-nlp/govde"
	"github.com/govde-nlp/govde/tools/internal/data"
)

func TestSentenceEnds(t *testing.T) {
	file, err := data.Read(data.Dir(t), "lemmas/measure/imst-dev.conllu")
	if err != nil {
		t.Fatal(err)
	}
	var joined strings.Builder
	ends := map[int]bool{}
	for line := range strings.Lines(string(file)) {
		sentence, isText := strings.CutPrefix(line, "# text = ")
		if isText {
			joined.WriteString(" " + strings.TrimSpace(sentence))
			ends[joined.Len()] = true
		}
	}
	found, right := 0, 0
	for s := range govde.Sentences(joined.String()) {
		found++
		if ends[s.End] {
			right++
		}
	}
	f1 := 200 * float64(right) / float64(found+len(ends))
	t.Logf("F1 %.2f: %d right of %d found, and %d sentences", f1, right, found, len(ends))
	atLeast(t, "F1 of sentence ends", f1, 98)
}
