package compare

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/turkish"

	"github.com/govde-nlp/govde/internal/engine"
	"github.com/govde-nlp/govde/internal/search/terms"
)

// maxStems bounds each memo of Snowball's stems. Frequent words soon return to it.
const maxStems = 1 << 18

// Analyzers lists the names of the analyzers.
func Analyzers() []string {
	return []string{"none", "prefix5", "snowball", "greedy", "lemma", "hybrid"}
}

var schemes = map[string]terms.Scheme{
	"none": terms.None, "prefix5": terms.Prefix5, "snowball": terms.None,
	"greedy": terms.Greedy, "lemma": terms.Lemma, "hybrid": terms.Hybrid,
}

// CheckAnalyzers rejects a list with an unknown or repeated name, or without the
// baseline, which may be empty.
func CheckAnalyzers(names []string, baseline string) error {
	want := "want some of " + strings.Join(Analyzers(), ", ")
	for i, name := range names {
		if _, ok := schemes[name]; !ok {
			return fmt.Errorf("there is no analyzer %q; %s", name, want)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the analyzer %q is named twice", name)
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("no analyzer is named; %s", want)
	}
	if baseline != "" && !slices.Contains(names, baseline) {
		return fmt.Errorf("the baseline %q is not among the analyzers", baseline)
	}
	return nil
}

// An analyzer is safe to share between goroutines.
type analyzer struct {
	terms *terms.Analyzer
	stems *sync.Pool // of map[string][]byte; nil but for snowball
}

func newAnalyzer(name string, c engine.Config) (a analyzer, err error) {
	if name == "snowball" {
		a.stems = &sync.Pool{New: func() any { return map[string][]byte{} }}
	}
	a.terms, err = terms.New(schemes[name], c)
	return a, err
}

// each calls visit with the terms of the words that are not stop words.
func (a analyzer) each(text []byte, visit func(term []byte, kind terms.Kind)) {
	var memo map[string][]byte
	if a.stems != nil {
		memo = a.stems.Get().(map[string][]byte)
		defer a.stems.Put(memo)
	}
	a.terms.Each(text, func(t *terms.Term) {
		switch {
		case t.Stop:
		case memo != nil:
			visit(snowball(memo, t.Text), t.Kind)
		default:
			visit(t.Text, t.Kind)
		}
	})
}

func snowball(memo map[string][]byte, word []byte) []byte {
	stem, ok := memo[string(word)]
	if !ok {
		if len(memo) == maxStems {
			clear(memo)
		}
		env := snowballstem.NewEnv(string(word))
		turkish.Stem(env)
		stem = []byte(env.Current())
		memo[string(word)] = stem
	}
	return stem
}
