package server

import (
	"context"

	"github.com/govde-nlp/govde"
)

type sentencesRequest struct {
	Text  *string   `json:"text"`
	Texts []*string `json:"texts"`
}

func (r *sentencesRequest) check(*engines) error {
	return batch{r.Text, r.Texts}.check("text", "texts", anyText)
}

func (r *sentencesRequest) answer(ctx context.Context, _ *engines, dst []byte) ([]byte, error) {
	return batch{r.Text, r.Texts}.answer(ctx, dst, func(dst []byte, text string) ([]byte, error) {
		dst = append(dst, `{"sentences":[`...)
		first := len(dst)
		for s := range govde.Sentences(text) {
			if len(dst) > first {
				dst = append(dst, ',')
			}
			dst = appendString(append(dst, `{"text":`...), s.Text)
			dst = append(appendOffsets(dst, s.Start, s.End), '}')
		}
		return append(dst, "]}"...), nil
	})
}
