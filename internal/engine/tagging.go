package engine

import (
	"errors"
	"slices"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/analysis/rank"
	"github.com/govde-nlp/govde/internal/analysis/tagger"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

var errGreedyTags = errors.New("the greedy walk finds no suffixes, so it has no features and no negation; use the mode context or word")

// negationMark ends the lemma of a negated verb.
const negationMark = "_NEG"

// tagging holds the buffers of tag.
type tagging struct {
	tagger  *tagger.Tagger
	chosen  []*tagger.Candidate
	copies  []Result // the cache's results are shared, so a tagged one is a copy
	reading morph.Reading
}

// tags reports whether results go through the tagger, which runs on the processor only.
func (e *Engine) tags() bool { return e.taggerModel != nil }

func (e *Engine) openTagger() (err error) {
	if !e.config.Features && !e.config.KeepNegation {
		return nil
	}
	if e.config.Mode == Greedy {
		return errGreedyTags
	}
	if _, err := e.language(); err != nil {
		return err
	}
	e.taggerModel, err = rank.OpenModel(turkish.Tagger)
	return err
}

// NewTagger returns a tagger for the engine's language, with a model.
func (e *Engine) NewTagger(model *rank.Model) (*tagger.Tagger, error) {
	language, err := e.language()
	if err != nil {
		return nil, err
	}
	return tagger.New(language, rank.Reader{Image: e.Image, ASCII: !e.config.NoASCII}, model), nil
}

// TaggerToken returns what the tagger needs to know of a result.
func (r *Result) TaggerToken() tagger.Token {
	return tagger.Token{Chosen: &r.Option, Best: &r.Options()[0].Option, Shape: r.shape, Ends: r.marks&endsSentence != 0}
}

// tag replaces each result that has a reading by a copy that knows it.
func (w *Worker) tag(b []byte, spans []text.Span, results []*Result) {
	t, config := &w.tagging, &w.engine.config
	if t.tagger == nil {
		t.tagger, _ = w.engine.NewTagger(w.engine.taggerModel) // openTagger has loaded the language
		t.tagger.IgnoreNeighbours = config.Mode == Word
	}
	t.chosen = slices.Grow(t.chosen[:0], len(results))[:len(results)]
	t.tagger.Begin(b, spans, func(i int) tagger.Token { return results[i].TaggerToken() })
	t.tagger.Tag(t.chosen, func(i int) bool {
		return !results[i].Punctuation() && (config.Features || results[i].POS == lexicon.Verb)
	})
	t.copies = slices.Grow(t.copies[:0], len(results))
	for i, c := range t.chosen {
		if c == nil || !config.Features && !c.Negated() {
			continue
		}
		t.copies = append(t.copies, *results[i])
		r := &t.copies[len(t.copies)-1]
		r.place, r.key = placeOf(0, 1), key{a: uint64(i)}
		if config.Features {
			r.POS, r.marks = c.POS, r.marks|isTagged
		}
		if config.KeepNegation && c.Negated() {
			r.negate()
		}
		results[i] = r
	}
}

// negate marks a copy of a result as a negated verb's.
func (r *Result) negate() { r.size, r.marks = noItem, r.marks|isNegated }

// inflection returns that of a result that Choose returned last, or nil.
func (w *Worker) inflection(r *Result) *morph.Inflection {
	if r.marks&isTagged == 0 {
		return nil
	}
	return w.tagging.chosen[r.key.a].Inflection
}

// Reading returns the features and the morphemes of a result that Choose returned last, for
// the token. It is nil unless the engine has Features, and for punctuation, phrases and
// corrected words. It is valid until the next call.
func (w *Worker) Reading(r *Result, token []byte) *morph.Reading {
	inflection, reading := w.inflection(r), &w.tagging.reading
	if inflection == nil {
		return nil
	}
	reading.Choice, reading.Features = r.Choice, inflection.Features
	reading.Morphemes = inflection.AppendMorphemes(reading.Morphemes[:0], unsafeString(token))
	return reading
}
