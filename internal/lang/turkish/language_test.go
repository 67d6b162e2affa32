package turkish_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/lang/turkish/source"
)

// example is a form from testdata, with its lemma or, if it is no word, "".
type example struct{ file, form, lemma string }

func examples(t *testing.T) []example {
	t.Helper()
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("testdata has no examples")
	}
	var all []example
	for _, file := range files {
		for n, f := range lexicon.Lines(read(t, file)) {
			lemma, ok := strings.CutSuffix(f[0], ":")
			if f[0] == "!" {
				lemma = ""
			} else if !ok || len(f) == 1 {
				t.Fatalf(`%s:%d: a line is "lemma: forms" or "! forms"`, file, n)
			}
			for _, form := range f[1:] {
				all = append(all, example{fmt.Sprintf("%s:%d", file, n), form, lemma})
			}
		}
	}
	return all
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func newReader(t *testing.T) *rank.Reader {
	t.Helper()
	image, err := automaton.Open(turkish.Image(grammar.Treebank))
	if err != nil {
		t.Fatal(err)
	}
	return &rank.Reader{Image: image}
}

// lemmas returns the lemmas by which form is a correct spelling. An unknown
// name or number counts if suffixes were found after its apostrophe.
func lemmas(r *rank.Reader, form string) []string {
	var found []string
	for _, m := range r.Matches([]byte(form)) {
		likely := slices.ContainsFunc(r.Tags(&m), func(tag uint32) bool { return r.Image.Tags[tag].Cost < grammar.FarFetched })
		if likely && (m.Flags == 0 || m.Flags == rank.Unknown && m.Node != 0) {
			found = append(found, string(rank.AppendLemma(nil, r.Image, m.ID, []byte(form))))
		}
	}
	return found
}

// language is the text files, with each root under its spellings.
type language struct {
	*grammar.Grammar
	entries []lexicon.Entry
	stems   map[string][]stem
}

type stem struct {
	lexicon.Entry
	grammar.Start
}

var loadOnce = sync.OnceValues(func() (*language, error) {
	g, entries, err := source.Load(".", grammar.Treebank)
	if err != nil {
		return nil, err
	}
	l := &language{g, entries, map[string][]stem{}}
	for _, e := range entries {
		stems, err := g.Stems(e)
		if err != nil {
			return nil, err
		}
		for _, s := range stems {
			l.stems[s.Text] = append(l.stems[s.Text], stem{e, s.Start})
		}
	}
	return l, nil
})

func load(t *testing.T) *language {
	t.Helper()
	l, err := loadOnce()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// split visits the readings of a lower-case form without using the image.
func (l *language) split(form string, visit func(lexicon.Entry, []grammar.Morpheme, grammar.Tag)) {
	plain := l.Plain(form)
	for end := 1; end <= len(plain); end++ {
		for _, s := range l.stems[plain[:end]] {
			if s.Has("strict") && plain == form {
				continue
			}
			l.Split(s.Start, plain[end:], func(chain []grammar.Morpheme, tag grammar.Tag) bool {
				visit(s.Entry, chain, tag)
				return true
			})
		}
	}
}

func TestExamples(t *testing.T) {
	r := newReader(t)
	for _, e := range examples(t) {
		switch got := lemmas(r, e.form); {
		case e.lemma == "" && len(got) > 0:
			t.Errorf("%s: %s is no word, but is read as %v", e.file, e.form, got)
		case e.lemma != "" && !slices.Contains(got, e.lemma):
			t.Errorf("%s: %s is read as %v, not as %s", e.file, e.form, got, e.lemma)
		}
	}
}

func TestEverySuffixHasAnExample(t *testing.T) {
	l, used := load(t), map[string]bool{}
	for _, e := range examples(t) {
		l.split(e.form, func(root lexicon.Entry, chain []grammar.Morpheme, tag grammar.Tag) {
			if root.Lemma == e.lemma && tag.Cost < grammar.FarFetched {
				for _, m := range chain {
					used[m.Suffix.Name] = true
				}
			}
		})
	}
	for n, f := range lexicon.Lines(turkish.Suffixes) {
		if (f[0] == "suffix" || f[0] == "derive") && !used[f[1]] {
			t.Errorf("suffixes.txt:%d: no form in testdata has the suffix %s", n, f[1])
		}
	}
}

func TestImageAgreesWithGrammar(t *testing.T) {
	l, r := load(t), newReader(t)
	names, _ := r.Image.Names()
	// Of the chains that share a reading, only the cheapest matters.
	keep := func(costs map[string]uint8, lemma string, pos lexicon.POS, tag string, cost uint8) {
		reading := fmt.Sprint(lemma, " ", pos, " ", tag)
		if old, ok := costs[reading]; !ok || cost < old {
			costs[reading] = cost
		}
	}
	for _, e := range examples(t) {
		// Capitals and apostrophes are the reader's business, not the grammar's.
		if e.form != strings.ToLower(e.form) || strings.ContainsAny(e.form, "'’") {
			continue
		}
		slow, fast := map[string]uint8{}, map[string]uint8{}
		l.split(e.form, func(root lexicon.Entry, _ []grammar.Morpheme, tag grammar.Tag) {
			keep(slow, root.Lemma, root.POS, tag.Name(), tag.Cost)
		})
		for _, m := range r.Matches([]byte(e.form)) {
			if m.Flags&rank.Unknown == 0 {
				for _, tag := range r.Tags(&m) {
					keep(fast, r.Image.Lemma(uint32(m.ID)), m.POS, names[tag], r.Image.Tags[tag].Cost)
				}
			}
		}
		if !maps.Equal(slow, fast) {
			t.Errorf("%s: the grammar gives %v, the image %v", e.form, slow, fast)
		}
	}
}

func TestImageIsCurrent(t *testing.T) {
	l := load(t)
	// The second run shows that the first left the grammar as it was.
	for run := 1; run <= 2; run++ {
		image, err := automaton.Compile(l.Grammar, l.entries)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(image, turkish.Image(grammar.Treebank)) {
			t.Fatalf("compiling (run %d) does not give turkish.image; run go generate ./internal/lang/turkish", run)
		}
	}
}

// A line that is no lemma drops nothing. That is harmless only where it is a
// form of a lemma that is listed too, as kendisi is of kendi.
func TestStopWordsAreLemmas(t *testing.T) {
	r := newReader(t)
	for _, f := range lexicon.Lines(turkish.StopWords) {
		if _, ok := r.Image.FindLemma(f[0]); !ok {
			t.Errorf("the stop word %s is not a lemma", f[0])
		}
	}
}

// Corrections do not replace each other, so a repeated one doubles its readings.
func TestNoCorrectionIsRepeated(t *testing.T) {
	seen := map[string]int{}
	for n, f := range lexicon.Lines(read(t, "corrections.txt")) {
		if f[0] == "-" {
			continue
		}
		entries, err := lexicon.Parse("corrections.txt", strings.Join(f, " "))
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range entries {
			// A word that is written with either harmony needs an entry for each.
			key := fmt.Sprint(e.Lemma, e.POS, e.Has("front"))
			if first := seen[key]; first != 0 {
				t.Errorf("corrections.txt:%d: %s %s is on line %d too", n, e.Lemma, e.POS, first)
			}
			seen[key] = n
		}
	}
}
