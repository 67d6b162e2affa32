package server

import (
	"context"

	"github.com/govde-nlp/govde"
)

type analyzeRequest struct {
	Word  *string   `json:"word"`
	Words []*string `json:"words"`
}

func (r *analyzeRequest) check(*engines) error {
	return batch{r.Word, r.Words}.check("word", "words", aWord)
}

func (r *analyzeRequest) answer(ctx context.Context, e *engines, dst []byte) ([]byte, error) {
	return batch{r.Word, r.Words}.answer(ctx, dst, func(dst []byte, word string) ([]byte, error) {
		return appendJSON(dst, struct {
			Word     string          `json:"word"`
			Readings []govde.Reading `json:"readings"`
		}{word, e.usual.Analyze(word)})
	})
}
