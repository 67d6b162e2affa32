package search

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/govde-nlp/govde/tools/internal/data"
)

// words have a meaning that their root lacks. A document holds one if some word in it
// begins with the query less any -mak or -mek, so that no lemmatizer judges itself.
const words = `öldürmek üretim sorunsuz üretmek değerlendirmek kaldırmak düşürmek bitirmek kaçırmak durdurmak
	sürdürmek yürütmek hatırlatmak uzatmak birleştirmek karıştırmak yetiştirmek bildirmek tanıtmak kapatmak
	işsiz sınırsız haksız yetersiz başarısız gereksiz üretici yatırımcı gazeteci oyuncu tarihsel toplumsal güçlü`

// TestTopHitsHoldTheVeryWord measures what the collection's long queries cannot show.
// The treebank convention has the terms of version 1.
func TestTopHitsHoldTheVeryWord(t *testing.T) {
	if testing.Short() {
		t.Skip("indexes the news twice")
	}
	news, err := filepath.Abs(filepath.Join(data.Dir(t), "retrieval/news"))
	if err != nil {
		t.Fatal(err)
	}
	corpus, err := data.Read(news, "corpus.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for line := range strings.Lines(string(corpus)) {
		var d map[string]any
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		field := func(name string) string {
			s, _ := d[name].(string)
			return s
		}
		texts[field("_id")] = strings.ToLowerSpecial(unicode.TurkishCase, field("title")+" "+field("text"))
	}
	run := func(program string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = "../.."
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v", args, err)
		}
		return string(out)
	}
	govde, held := filepath.Join(t.TempDir(), "govde.exe"), map[string]int{}
	run("go", "build", "-o", govde, "./cmd/govde")
	for _, convention := range []string{"treebank", "headword"} {
		index, hits := t.TempDir(), 0
		run(govde, "index", "--index", index, "--convention", convention, filepath.Join(news, "corpus.jsonl.gz"))
		for word := range strings.FieldsSeq(words) {
			holds := regexp.MustCompile(`(^|\PL)` + strings.TrimSuffix(strings.TrimSuffix(word, "mak"), "mek"))
			for line := range strings.Lines(run(govde, "search", "--index", index, "--format", "trec", word)) {
				hits++
				if holds.MatchString(texts[strings.Fields(line)[2]]) {
					held[convention]++
				}
			}
		}
		t.Logf("%s: %d of %d hits hold the word", convention, held[convention], hits)
	}
	if held["headword"] <= held["treebank"] {
		t.Error("headwords find the very word no more often than roots do")
	}
}
