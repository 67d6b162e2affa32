package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/govde-nlp/govde/internal/analysis/morph"
	"github.com/govde-nlp/govde/internal/format/conllu"
	"github.com/govde-nlp/govde/internal/lang/lexicon"
)

// annotate returns the CoNLL-U columns of a token: only the lemma, unless the engine has Features.
func (w *Worker) annotate(r *Result, form string) conllu.Annotation {
	a := conllu.Annotation{Lemma: morph.Capitalize(w.Lemma(r, form), form, r.Choice)}
	if !w.engine.config.Features {
		return a
	}
	a.UPOS = cmp.Or(r.POS.String(), "X")
	if reading := w.Reading(r, Bytes(form)); reading != nil {
		a.Feats = reading.Features
	}
	return a
}

// annotateWords appends an annotation for each word of a treebank's token; the first has the token's.
func (w *Worker) annotateWords(dst []conllu.Annotation, t conllu.Token, r *Result) ([]conllu.Annotation, error) {
	first := len(dst)
	dst = append(dst, w.annotate(r, t.Form))
	if len(t.Words) == 1 {
		return dst, nil
	}
	language, err := w.engine.language()
	if err != nil {
		return nil, err
	}
	var parts []string
	for _, word := range t.Words[1:] {
		parts = append(parts, word.Form)
	}
	for _, lemma := range language.PartLemmas(&w.readers.Readers[0], t.Form, parts) {
		dst = append(dst, conllu.Annotation{Lemma: lemma})
	}
	if w.engine.config.Features {
		reading := w.Reading(r, Bytes(t.Form))
		plural := reading != nil && slices.ContainsFunc(reading.Morphemes, func(m morph.Morpheme) bool { return m.Name == "Pl" })
		tagParts(&dst[first], dst[first+1:], r.POS, plural)
	}
	return dst, nil
}

// tagParts tags what a treebank splits off a word. The copula and the question particle
// are auxiliaries, and the last of them takes the features that make a predicate: in
// hasta + ydım, the tense and the person are not the adjective's.
func tagParts(host *conllu.Annotation, parts []conllu.Annotation, pos lexicon.POS, plural bool) {
	var auxiliary *conllu.Annotation
	for i := range parts {
		parts[i].UPOS = "PART"
		if parts[i].Lemma == "i" || parts[i].Lemma == "mi" {
			auxiliary = &parts[i]
			auxiliary.UPOS = lexicon.Aux.String()
		}
	}
	if auxiliary == nil {
		return
	}
	var own, predicate []string
	for feature := range strings.SplitSeq(host.Feats, "|") {
		name, _, _ := strings.Cut(feature, "=")
		ofPredicate := slices.Contains(predicateFeatures, name)
		if ofPredicate {
			predicate = append(predicate, feature)
		}
		if !ofPredicate || pos == lexicon.Verb {
			own = append(own, feature)
		}
	}
	// The host's own number and person were hidden by the predicate's.
	if pos != lexicon.Verb && strings.Contains(host.Feats, "Case=") {
		number := "Number=Sing"
		if plural {
			number = "Number=Plur"
		}
		own = append(own, number, "Person=3")
		slices.SortFunc(own, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	}
	host.Feats, auxiliary.Feats = strings.Join(own, "|"), strings.Join(predicate, "|")
}

var predicateFeatures = []string{"Aspect", "Evident", "Mood", "Number", "Person", "Tense"}
