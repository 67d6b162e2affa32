package index

import (
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/search/terms"
)

// quotes open and close a phrase. One that is left open runs to the query's end.
const quotes = `"“”„«»`

// A phrase is Main terms that follow each other. One term is a phrase too.
type phrase []string

type query struct {
	text     string
	words    []word // all of them
	terms    []weighted
	required []phrase
	widened  []widening
}

type word struct {
	Span
	terms  []weighted // the Main one first
	stop   bool
	quoted bool
}

func (w word) lemma() string { return w.terms[0].text }

type weighted struct {
	text   string
	weight float64
}

// A widening is the synonyms of one lemma.
type widening struct {
	lemma    string
	synonyms []phrase
}

func parse(a *terms.Analyzer, text string, synonyms func(string) []string) *query {
	q := &query{text: text}
	start, quoted := 0, false
	for i, r := range text + `"` {
		if !strings.ContainsRune(quotes, r) {
			continue
		}
		words := readWords(a, text[start:i])
		if quoted && len(words) > 0 {
			q.required = append(q.required, phraseOf(words))
		}
		for _, w := range words {
			w.Start, w.End, w.quoted = w.Start+start, w.End+start, quoted
			q.words = append(q.words, w)
		}
		start, quoted = i+len(string(r)), !quoted
	}

	onlyStops := !slices.ContainsFunc(q.words, func(w word) bool { return w.quoted || !w.stop })
	places, widened := map[string]int{}, map[string]bool{}
	for _, w := range q.words {
		if w.stop && !w.quoted && !onlyStops {
			continue
		}
		for _, t := range w.terms {
			if i, ok := places[t.text]; ok {
				q.terms[i].weight += t.weight
			} else {
				places[t.text], q.terms = len(q.terms), append(q.terms, t)
			}
		}
		if synonyms != nil && !w.stop && !w.quoted && !widened[w.lemma()] {
			widened[w.lemma()] = true
			q.widen(a, w.lemma(), synonyms(w.lemma()))
		}
	}
	return q
}

func (q *query) widen(a *terms.Analyzer, lemma string, synonyms []string) {
	w := widening{lemma: lemma}
	for _, synonym := range synonyms {
		words := readWords(a, synonym)
		if !slices.ContainsFunc(words, func(w word) bool { return !w.stop }) {
			continue
		}
		p := phraseOf(words)
		if len(p) == 1 && !strings.Contains(synonym, " ") {
			p[0] = synonym // a lemma already, which a second reading might shorten
		}
		if len(p) > 1 || p[0] != lemma {
			w.synonyms = append(w.synonyms, p)
		}
	}
	if len(w.synonyms) > 0 {
		q.widened = append(q.widened, w)
	}
}

// readWords gives a stop word only its Main term, as the index does.
func readWords(a *terms.Analyzer, text string) (words []word) {
	a.Each([]byte(text), func(t *terms.Term) {
		if t.Kind == terms.Main {
			words = append(words, word{Span: Span{t.Start, t.End}, stop: t.Stop})
		} else if t.Stop {
			return
		}
		w := &words[len(words)-1]
		w.terms = append(w.terms, weighted{string(t.Text), a.Weight(t.Kind)})
	})
	return words
}

func phraseOf(words []word) phrase {
	p := make(phrase, len(words))
	for i, w := range words {
		p[i] = w.lemma()
	}
	return p
}
