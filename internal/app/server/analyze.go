package server

import (
	"cmp"
	"context"

	"github.com/govde-nlp/govde"
)

type analyzeRequest struct {
	Word       *string   `json:"word"`
	Words      []*string `json:"words"`
	Convention *string   `json:"convention"`
}

func (r *analyzeRequest) check(*engines) error {
	return cmp.Or(checkConvention(r.Convention), batch{r.Word, r.Words}.check("word", "words", aWord))
}

func (r *analyzeRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	lemmatizer, err := e.lemmatizers.get(e.options.in(r.Convention))
	if err != nil {
		return nil, err
	}
	return batch{r.Word, r.Words}.answer(ctx, dst, func(dst []byte, word string) ([]byte, error) {
		return appendJSON(dst, struct {
			Word     string          `json:"word"`
			Readings []govde.Reading `json:"readings"`
		}{word, lemmatizer.Analyze(word)})
	})
}
