package engine

import (
	"slices"
	"sort"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/phrase"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/text"
)

// openPhrases gathers the dictionary's phrases and the configuration's. An entry
// without a space, such as wi-fi, is a word to its user and is always joined.
func (e *Engine) openPhrases() {
	phrases := slices.DeleteFunc(phrase.Parse(e.Image.Phrases), func(p phrase.Phrase) bool {
		return !e.config.JoinPhrases && strings.Contains(p.Text, " ")
	})
	for _, headword := range e.config.Phrases {
		phrases = append(phrases, phrase.Of(headword))
	}
	e.phrases = phrase.NewFinder(phrases, e.Image, e.language)
	e.phraseResults = make([]Result, len(phrases))
	for i, p := range phrases {
		r := &e.phraseResults[i]
		r.ID, r.POS = rank.ID(i), p.POS
		r.size = noItem
		r.marks = isPhrase
		r.place = placeOf(0, 1)
	}
}

// joining holds the buffers of FindPhrases and Joined.
type joining struct {
	found   []phrase.Found
	spans   []text.Span
	results []*Result
}

// FindPhrases notes the phrases among spans, for Joined.
func (w *Worker) FindPhrases(b []byte, spans []text.Span) {
	if w.engine.phrases != nil {
		w.joining.found = w.engine.phrases.Find(w.joining.found[:0], &w.readers.Readers[0], b, spans)
	}
}

// Joined returns the tokens from spans[from] on that results describes, with each
// phrase as one token in the place of its first.
func (w *Worker) Joined(spans []text.Span, from int, results []*Result) ([]text.Span, []*Result) {
	j := &w.joining
	found := j.found[sort.Search(len(j.found), func(i int) bool { return j.found[i].To > from }):]
	if len(found) == 0 || found[0].From >= from+len(results) {
		return spans[from : from+len(results)], results
	}
	j.spans, j.results = j.spans[:0], j.results[:0]
	for i, r := range results {
		s := spans[from+i]
		if len(found) > 0 && found[0].To <= from+i {
			found = found[1:]
		}
		if len(found) > 0 && found[0].From == from+i {
			s.End, s.Kind, r = spans[found[0].To-1].End, text.Word, &w.engine.phraseResults[found[0].Phrase]
			if last := found[0].To - 1; w.engine.config.KeepNegation && w.negated(last) {
				negated := *r
				negated.negate()
				r = &negated
			}
		} else if len(found) > 0 && found[0].From < from+i {
			continue
		}
		j.spans, j.results = append(j.spans, s), append(j.results, r)
	}
	return j.spans, j.results
}

// replace changes each from in b to another byte.
func replace(b []byte, from, to byte) {
	for i := range b {
		if b[i] == from {
			b[i] = to
		}
	}
}
