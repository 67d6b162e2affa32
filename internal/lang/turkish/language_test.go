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

func newReader(t *testing.T, c grammar.Convention) *rank.Reader {
	t.Helper()
	image, err := automaton.Open(turkish.Image(c))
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
		for _, tag := range r.Tags(&m) {
			if r.Image.Tags[tag].Cost < grammar.FarFetched && (m.Flags == 0 || m.Flags == rank.Unknown && m.Node != 0) {
				found = append(found, string(rank.AppendLemma(nil, r.Image, r.LemmaID(&m, tag), []byte(form))))
			}
		}
	}
	return slices.Compact(found)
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

var loadOnce = map[grammar.Convention]func() (*language, error){
	grammar.Headword: sync.OnceValues(func() (*language, error) { return loadLanguage(grammar.Headword) }),
	grammar.Treebank: sync.OnceValues(func() (*language, error) { return loadLanguage(grammar.Treebank) }),
}

// inBoth runs a check in each convention.
func inBoth(t *testing.T, check func(*testing.T, grammar.Convention)) {
	for _, c := range []grammar.Convention{grammar.Headword, grammar.Treebank} {
		t.Run(c.String(), func(t *testing.T) { check(t, c) })
	}
}

func loadLanguage(c grammar.Convention) (*language, error) {
	g, entries, err := source.Load(".", c)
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
}

func load(t *testing.T, c grammar.Convention) *language {
	t.Helper()
	l, err := loadOnce[c]()
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// headword returns the lemma that a root leads to, which is another if it is a misspelling.
func headword(e lexicon.Entry) string {
	for _, flag := range e.Flags {
		if right, ok := strings.CutPrefix(flag, "for="); ok {
			return right
		}
	}
	return e.Lemma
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

func TestExamples(t *testing.T) { inBoth(t, checkExamples) }

func checkExamples(t *testing.T, c grammar.Convention) {
	r := newReader(t, c)
	headwords := map[string]string{}
	for _, f := range lexicon.Lines(read(t, "testdata/headwords.tsv")) {
		headwords[f[0]] = f[1]
	}
	for _, e := range examples(t) {
		if lemma, ok := headwords[e.form]; ok && c == grammar.Headword {
			e.lemma = lemma
		}
		switch got := lemmas(r, e.form); {
		case e.lemma == "" && len(got) > 0:
			t.Errorf("%s: %s is no word, but is read as %v", e.file, e.form, got)
		case e.lemma != "" && !slices.Contains(got, e.lemma):
			t.Errorf("%s: %s is read as %v, not as %s", e.file, e.form, got, e.lemma)
		}
	}
}

func TestEverySuffixHasAnExample(t *testing.T) { inBoth(t, checkEverySuffixHasAnExample) }

func checkEverySuffixHasAnExample(t *testing.T, c grammar.Convention) {
	l, used := load(t, c), map[string]bool{}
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

func TestImageAgreesWithGrammar(t *testing.T) { inBoth(t, checkImageAgreesWithGrammar) }

func checkImageAgreesWithGrammar(t *testing.T, c grammar.Convention) {
	l, r := load(t, c), newReader(t, c)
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
			keep(slow, headword(root), root.POS, tag.Name(), tag.Cost)
		})
		for _, m := range r.Matches([]byte(e.form)) {
			if m.Flags&rank.Unknown == 0 {
				for _, tag := range r.Tags(&m) {
					keep(fast, r.Image.Lemma(uint32(m.ID)), m.POS, names[tag], r.Image.Tags[tag].Cost)
				}
			}
		}
		if c == grammar.Headword && len(fast) > 0 { // the reader drops those that take a headword apart
			maps.DeleteFunc(slow, func(reading string, _ uint8) bool {
				_, kept := fast[reading]
				return !kept && strings.Contains(reading, ">")
			})
		}
		if !maps.Equal(slow, fast) {
			t.Errorf("%s: the grammar gives %v, the image %v", e.form, slow, fast)
		}
	}
}

func TestImageIsCurrent(t *testing.T) { inBoth(t, checkImageIsCurrent) }

func checkImageIsCurrent(t *testing.T, c grammar.Convention) {
	l := load(t, c)
	// The second run shows that the first left the grammar as it was.
	for run := 1; run <= 2; run++ {
		image, err := automaton.Compile(l.Grammar, l.entries)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(image, turkish.Image(c)) {
			t.Fatalf("compiling (run %d) does not give %v.image; run go generate ./internal/lang/turkish", run, c)
		}
	}
}

// A line that is no lemma drops nothing. That is harmless only where it is a
// form of a lemma that is listed too, as kendisi is of kendi.
func TestStopWordsAreLemmas(t *testing.T) {
	r := newReader(t, grammar.Treebank)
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
