package server

import (
	"context"
	"net/http"

	"github.com/govde-nlp/govde"
)

type inflectRequest struct {
	Lemma     *string   `json:"lemma"`
	Lemmas    []*string `json:"lemmas"`
	Morphemes []*string `json:"morphemes"`
	Table     bool      `json:"table"`
}

func (r *inflectRequest) check(*engines) error {
	if len(r.Morphemes) > maxMorphemes {
		return badRequest(`"morphemes" has more than %d items`, maxMorphemes)
	}
	for i, name := range r.Morphemes {
		if err := aWord.check("morphemes", name); err != nil {
			return badRequest("item %d of %v", i, err)
		}
	}
	return batch{r.Lemma, r.Lemmas}.check("lemma", "lemmas", aWord)
}

func (r *inflectRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	morphemes := batch{many: r.Morphemes}.strings()
	return batch{r.Lemma, r.Lemmas}.answer(ctx, dst, func(dst []byte, lemma string) (_ []byte, err error) {
		answer := struct {
			Lemma       string             `json:"lemma"`
			Form        string             `json:"form,omitempty"`
			Inflections []govde.Inflection `json:"inflections,omitzero"`
		}{Lemma: lemma}
		if r.Table {
			answer.Inflections, err = e.usual.Inflections(lemma, morphemes...)
		} else {
			answer.Form, err = e.usual.Inflect(lemma, morphemes...)
		}
		if err != nil {
			return nil, refuse(http.StatusUnprocessableEntity, "%v", err)
		}
		return appendJSON(dst, answer)
	})
}
