package engine

import (
	"errors"
	"slices"
	"unsafe"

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

// With features, the output is forty times the input. A piece this small keeps it in the processor's cache.
const taggedPieceSize = 16 << 10

// tagging holds the buffers of tag.
type tagging struct {
	tagger  *tagger.Tagger
	tokens  []tagger.Token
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
	e.cache.tagged = true
	e.cache.size = min(2*e.cache.size, maxEntries) // a word costs several times as much to read again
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
	chosen, best := tagger.Lemma{Option: &r.Option}, tagger.Lemma{Option: &r.Options()[0].Option}
	return tagger.Token{Chosen: chosen, Best: best, Shape: r.shape, Ends: r.marks&endsSentence != 0}
}

// tag replaces each result that has a reading by a copy that knows it.
func (w *Worker) tag(b []byte, spans []text.Span, results []*Result) {
	t, config := &w.tagging, &w.engine.config
	if t.tagger == nil {
		t.tagger, _ = w.engine.NewTagger(w.engine.taggerModel) // openTagger has loaded the language
		t.tagger.IgnoreNeighbours = config.Mode == Word
		if config.Features {
			t.tagger.Render = func(dst []byte, c *tagger.Candidate, word []byte) []byte {
				return appendReading(dst, w.spellOut(c.Inflection, word), word)
			}
		}
	}
	t.chosen = slices.Grow(t.chosen[:0], len(results))[:len(results)]
	t.tokens = slices.Grow(t.tokens[:0], len(results))[:len(results)]
	for i, r := range results {
		token := r.TaggerToken()
		token.Wanted = !r.Punctuation() && (config.Features || r.POS == lexicon.Verb)
		// A result of an earlier generation has no place in this one.
		g := w.cursor.generation
		if at := (uintptr(unsafe.Pointer(r)) - uintptr(unsafe.Pointer(&g.entries[0]))) / unsafe.Sizeof(*r); at < uintptr(len(g.words)) {
			token.Chosen.Kept, token.Best.Kept = &g.words[at], &g.words[int(at)-r.place.index()]
		}
		t.tokens[i] = token
	}
	t.tagger.Begin(b, spans, t.tokens)
	t.tagger.Tag(t.chosen)
	t.copies = slices.Grow(t.copies[:0], len(results))
	for i, c := range t.chosen {
		if c == nil || !config.Features && !c.Negated() {
			continue
		}
		t.copies = append(t.copies, *results[i])
		r := &t.copies[len(t.copies)-1]
		r.place, r.key = placeOf(0, 1), key{a: uint64(i)}
		if config.Features {
			r.POS, r.marks = c.PartOfSpeech(), r.marks|isTagged
		}
		if config.KeepNegation && c.Negated() {
			r.negate()
		}
		results[i] = r
	}
}

// negated reports whether token i of those that Choose was given last is a negated verb.
func (w *Worker) negated(i int) bool {
	return w.tagging.chosen[i] != nil && w.tagging.chosen[i].Negated()
}

// negate marks a copy of a result as a negated verb's.
func (r *Result) negate() { r.size, r.marks = noItem, r.marks|isNegated }

// Reading returns the features and the morphemes of a result that Choose returned last, for
// the token. It is nil unless the engine has Features, and for punctuation, phrases and
// corrected words. It is valid until the next call.
func (w *Worker) Reading(r *Result, token []byte) *morph.Reading {
	if r.marks&isTagged == 0 {
		return nil
	}
	reading := w.spellOut(w.tagging.chosen[r.key.a].Inflection, token)
	reading.Choice = r.Choice
	return reading
}

func (w *Worker) spellOut(inflection *morph.Inflection, token []byte) *morph.Reading {
	reading := &w.tagging.reading
	reading.Features, reading.Morphemes = inflection.Features, inflection.AppendMorphemes(reading.Morphemes[:0], unsafeString(token))
	return reading
}

// appendReadingOf is appendReading for a result, if it has a reading.
func (w *Worker) appendReadingOf(dst []byte, r *Result, token []byte) []byte {
	if r.marks&isTagged == 0 {
		return dst
	}
	if rendered := w.tagging.chosen[r.key.a].Text; rendered != nil {
		return append(dst, rendered...)
	}
	return appendReading(dst, w.Reading(r, token), token)
}
