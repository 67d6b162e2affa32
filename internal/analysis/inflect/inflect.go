// Package inflect spells a lemma with named suffixes, by the grammar that reads words.
//
// A lemma may stand for several words, so it is first turned into groups of stems, the
// likeliest group first. The first group that allows the suffixes gives the form.
package inflect

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/govde-nlp/govde/internal/lang/automaton"
	"github.com/govde-nlp/govde/internal/lang/grammar"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
	"github.com/govde-nlp/govde/internal/lang/turkish"
	"github.com/govde-nlp/govde/internal/text"
)

// These bound the work of one call.
const (
	maxLemma    = 256 // bytes
	maxSuffixes = 32
)

// rootName is what an analysis calls a word's first morpheme.
const rootName = "Root"

// Inflector is safe to share between goroutines.
type Inflector struct {
	image   *automaton.Image
	grammar *grammar.Grammar
	states  []*grammar.State
	rules   *rules

	// altered holds, by lemma, the stems that are not spelled as it is. Names never need it.
	altered func() map[uint32][]spelling

	spelled sync.Map // what anySpellings has found, by edge
}

// New parses the built-in grammar, for an image that was compiled from it.
func New(image *automaton.Image) (*Inflector, error) {
	g, err := turkish.Grammar(image.Convention())
	if err != nil {
		return nil, err
	}
	in := &Inflector{image: image, grammar: g}
	in.altered = sync.OnceValue(in.findAltered)
	_, states := image.Names()
	for _, name := range states {
		if g.State(name) == nil {
			return nil, fmt.Errorf("the dictionary image has a state %q that the grammar lacks; compile it again", name)
		}
		in.states = append(in.states, g.State(name))
	}
	in.rules, err = parseRules(turkish.Inflection)
	return in, err
}

// request is a call's checked arguments.
type request struct {
	lemma    string
	pos      lexicon.POS // None for any
	suffixes []string
}

func (in *Inflector) parseRequest(lemma string, morphemes []string) (request, error) {
	switch {
	case len(lemma) > maxLemma:
		return request{}, fmt.Errorf("a lemma may have %d bytes, and this has %d", maxLemma, len(lemma))
	case !utf8.ValidString(lemma) || strings.ContainsFunc(lemma, unicode.IsControl):
		return request{}, fmt.Errorf("the lemma %q has a control character, or is not UTF-8", lemma)
	}
	r := request{lemma: strings.TrimSpace(string(text.AppendClean(nil, []byte(lemma))))}
	if r.lemma == "" {
		return r, errors.New("the lemma is empty")
	}
	for _, m := range morphemes {
		r.suffixes = append(r.suffixes, strings.Split(m, "-")...)
	}
	if len(r.suffixes) > 0 {
		r.pos = lexicon.ParsePOS(r.suffixes[0])
	}
	if r.pos != lexicon.None {
		r.suffixes = r.suffixes[1:]
	}
	if len(r.suffixes) > 0 && r.suffixes[0] == rootName {
		r.suffixes = r.suffixes[1:]
	}
	if len(r.suffixes) > maxSuffixes {
		return r, fmt.Errorf("a word may have %d suffixes, and this has %d", maxSuffixes, len(r.suffixes))
	}
	if !strings.ContainsFunc(r.lemma, in.rules.isSaid) && len(r.suffixes) > 0 {
		return r, fmt.Errorf("%q has no letter or digit, whose sound a suffix could follow", r.lemma)
	}
	return r, nil
}

// Inflect returns the standard spelling of a lemma with the named suffixes. A part of
// speech may come before them.
func (in *Inflector) Inflect(lemma string, morphemes []string) (string, error) {
	r, err := in.parseRequest(lemma, morphemes)
	if err != nil {
		return "", err
	}
	var tried []stem
	for group := range in.groups(r) {
		if form, ok := in.best(group, r.suffixes); ok {
			return form.text, nil
		}
		tried = append(tried, group...)
	}
	if len(r.suffixes) == 0 {
		return r.lemma, nil // a headword such as üzeri, whose stems all need a suffix
	}
	return "", in.explain(r, tried)
}

// A Form is a row of a word's table.
type Form struct {
	Text     string
	POS      lexicon.POS // the lemma's
	Suffixes []string
}

// Table returns the forms that inflection.txt lists, each after the given morphemes.
func (in *Inflector) Table(lemma string, morphemes []string) ([]Form, error) {
	r, err := in.parseRequest(lemma, morphemes)
	if err != nil {
		return nil, err
	}
	var tried []stem
	for group := range in.groups(r) {
		if forms := in.table(group, r.suffixes); len(forms) > 0 {
			return forms, nil
		}
		tried = append(tried, group...)
	}
	return nil, in.explain(r, tried)
}

func (in *Inflector) table(group []stem, first []string) []Form {
	var forms []Form
	add := func(suffixes []string) {
		if form, ok := in.best(group, suffixes); ok {
			forms = append(forms, Form{form.text, form.stem.pos, suffixes})
		}
	}
	for _, row := range in.rules.table {
		add(slices.Concat(first, row))
	}
	if len(forms) == 0 {
		add(first)
	}
	return forms
}
